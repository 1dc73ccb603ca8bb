import type { JSX } from "preact";
import { spell } from "../engine/calls";
import type { Description } from "../engine/types";
import type { Play } from "../state/usePlay";
import type { Search } from "../state/useSearch";
import { Icon, IconButton } from "../ui/Icon";
import { counted } from "../words";
import { Padlock } from "./Padlock";
import { Steps } from "./Steps";

interface Props {
  description: Description;
  search: Search;
  play: Play;
}

function progress({ made, left }: Play, total?: number | null): string {
  if (left === 0)
    return `Open in ${counted(made, "turn")}${made === total ? ", the fewest possible" : ""}`;
  const rest =
    left === undefined
      ? ""
      : left === null
        ? ", no way from here"
        : `, ${counted(left, "turn")} left`;
  return `${counted(made, "turn")} made${rest}`;
}

function Transport({ play, last }: { play: Play; last: number }): JSX.Element {
  const { at, made, isAstray, isPlaying, seek } = play;
  const hasMore = at < last && !isAstray;
  return (
    <div class="transport" role="group" aria-label="Playback">
      <IconButton icon="first" label="Go to the start" onClick={made > 0 && (() => seek(0))} />
      <IconButton icon="left" label="One turn back" onClick={made > 0 && play.back} />
      <IconButton
        class="primary"
        icon={isPlaying ? "pause" : "play"}
        label={isPlaying ? "Pause" : "Play"}
        onClick={last > 0 && play.toggle}
      />
      <IconButton icon="right" label="One turn forward" onClick={hasMore && (() => seek(at + 1))} />
      <IconButton
        icon="last"
        label="Go to the end"
        onClick={last > 0 && (at < last || isAstray) && (() => seek(last))}
      />
      <input
        type="range"
        aria-label="Turn of the solution"
        min={0}
        max={last}
        value={at}
        disabled={last === 0}
        onInput={(event) => seek(event.currentTarget.valueAsNumber)}
      />
    </div>
  );
}

export function LockCard({ description, search, play }: Props): JSX.Element {
  const { lock, target, command } = description;
  const total = search.solved?.answer.turns;
  const steps = search.latest?.solved.answer.steps ?? [];
  return (
    <section class="card lock-card" aria-labelledby="lock">
      <div class="card-head">
        <h2 id="lock">Lock</h2>
        {lock && <p class="hint">Play the solution, or make the moves yourself.</p>}
      </div>
      {!lock ? (
        <p class="empty">The lock is drawn once its notation can be read.</p>
      ) : (
        <div class="lock-and-steps">
          <div class="player" inert={!command}>
            <Padlock
              key={lock.notation}
              lock={lock}
              target={target}
              play={play}
              isOpen={play.left === 0}
            />
            <p class="progress" role="status" aria-live={play.isPlaying ? "off" : "polite"}>
              <code>{spell(lock, play.code)}</code>
              {play.refusal ? (
                <span class="refusal">
                  <Icon name="warning" />
                  {play.refusal}
                </span>
              ) : (
                <span>{progress(play, total)}</span>
              )}
            </p>
            <Transport play={play} last={total ?? 0} />
          </div>
          {steps.length > 0 && (
            <Steps lock={lock} steps={steps} play={play} isOutdated={!search.solved} />
          )}
        </div>
      )}
    </section>
  );
}
