import type { JSX } from "preact";
import type { Bench } from "../bench";
import { spell } from "../engine/codes";
import type { Play } from "../state/usePlay";
import { Choice } from "../ui/Choice";
import { IconButton } from "../ui/Icon";
import { counted } from "../words";
import { MovePad } from "./MovePad";
import { Padlock } from "./Padlock";
import { Steps } from "./Steps";

const SPEEDS = { slow: "Slow", steady: "Steady", fast: "Fast" };

function progress({ lock, play: { made, way, at }, search }: Bench): string {
  const [noun, done] = lock.isMaze
    ? ["step", "There"]
    : lock.board
      ? ["press", "Solved"]
      : ["turn", "Open"];
  const [so, best] = [`${counted(made, noun)} made`, search.answer.reply?.way];
  if (!way) return so;
  if (way.turns === null) return `${so}, no way from here`;
  if (way.turns > at) return `${so}, ${counted(way.turns - at, noun)} left`;
  const isFewest = made === best?.turns && best.length === null;
  return `${done} in ${counted(made, noun)}${isFewest ? ", the fewest possible" : ""}`;
}

function Transport({ play }: { play: Play }): JSX.Element {
  const { at, last, made, isPlaying, seek } = play;
  return (
    <div class="transport" role="group" aria-label="Playback">
      <IconButton icon="first" label="Go to the start" onClick={made > 0 && play.restart} />
      <IconButton icon="left" label="One move back" onClick={made > 0 && play.back} />
      <IconButton
        class="primary"
        icon={isPlaying ? "pause" : "play"}
        label={isPlaying ? "Pause" : "Play"}
        onClick={(last > 0 || isPlaying) && play.toggle}
      />
      <IconButton
        icon="right"
        label="One move forward"
        onClick={at < last && (() => seek(at + 1))}
      />
      <IconButton icon="last" label="Go to the end" onClick={at < last && (() => seek(last))} />
      <input
        type="range"
        aria-label="Place in the steps"
        min={0}
        max={last}
        value={at}
        disabled={last === 0}
        onInput={(event) => seek(event.currentTarget.valueAsNumber)}
      />
    </div>
  );
}

/** The lock to work by hand, and the steps from wherever it stands. */
export function Player(bench: Bench): JSX.Element {
  const { lock, play, search, store } = bench;
  const isDrawnBeside = store.work.editor === "board" && lock.board;
  return (
    <section class="card" aria-labelledby="player">
      <div class="card-head">
        <h2 id="player">Steps</h2>
        <Choice
          label="Speed of play"
          options={SPEEDS}
          value={play.speed}
          onChange={play.setSpeed}
        />
      </div>
      <div class="player" inert={!search.asked}>
        {lock.isMaze ? (
          <MovePad lock={lock} play={play} />
        ) : (
          !isDrawnBeside && <Padlock {...bench} />
        )}
        <p class="progress" role="status" aria-live={play.isPlaying ? "off" : "polite"}>
          {!lock.board && <code>{spell(lock, play.code)}</code>}{" "}
          <span data-refused={play.refusal !== undefined}>{play.refusal ?? progress(bench)}</span>
        </p>
        <Transport play={play} />
        <Steps play={play} />
      </div>
    </section>
  );
}
