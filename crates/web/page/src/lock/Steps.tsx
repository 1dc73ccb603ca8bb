import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { isLights, ownSteps } from "../engine/codes";
import type { Lock, Step } from "../engine/types";
import { clamp } from "../numbers";
import type { Play } from "../state/usePlay";
import { Icon } from "../ui/Icon";
import { grouped } from "../words";

/** A maze can have more steps than a page can hold, so only those near the current one are listed. */
const MOST_LISTED = 300;

/** Which control makes a linked move, for those who do not read the notation. */
function handle({ shape, letters }: Lock, { index, times }: Step): string | undefined {
  const [step, letter = ""] = [ownSteps(shape)?.[index], letters[index]];
  if (step === undefined || shape.moves[index]?.length === 1) return undefined;
  return isLights(shape) ? `press ${letter}` : `${letter} ${step * times > 0 ? "up" : "down"}`;
}

interface Props {
  lock: Lock;
  steps: Step[];
  play: Play;
  isOutdated: boolean;
}

export function Steps({
  lock,
  steps,
  play: { at, isAstray, seek },
  isOutdated,
}: Props): JSX.Element {
  const next = steps.findIndex(({ until }) => until > at);
  const current = next < 0 ? steps.length : next;
  const first = clamp(current - MOST_LISTED / 2, 0, Math.max(0, steps.length - MOST_LISTED));
  const listed = steps.slice(first, first + MOST_LISTED);

  const list = useRef<HTMLOListElement>(null);
  useLayoutEffect(() => {
    const item = list.current?.querySelector<HTMLElement>("[aria-current=step]");
    // `scrollIntoView` would move the page too.
    if (item) list.current?.scrollTo({ top: item.offsetTop - list.current.clientHeight / 2 });
  }, [current, isAstray]);

  return (
    <div class="steps" inert={isOutdated}>
      <div class="card-head">
        <h3 id="steps">Steps</h3>
        {listed.length < steps.length && (
          <p class="hint">
            {grouped(first + 1)} to {grouped(first + listed.length)} of {grouped(steps.length)}
          </p>
        )}
        {isAstray && (
          <button type="button" class="plain" onClick={() => seek(at)}>
            Back to the solution
          </button>
        )}
      </div>
      <ol ref={list} aria-labelledby="steps" start={first + 1}>
        {listed.map((step, place) => {
          const { instruction, until, to } = step;
          const control = handle(lock, step);
          const number = first + place;
          const from = steps[number - 1]?.until ?? 0;
          const isCurrent = number === current && !isAstray;
          return (
            <li key={number} aria-current={isCurrent && "step"} data-done={number < current}>
              <button type="button" onClick={() => seek(until)}>
                <span class="number">{number < current ? <Icon name="tick" /> : number + 1}</span>
                {control && <span class="handle">{control}</span>}
                <span class="instruction">{instruction}</span>
                {isCurrent && at > from && <span class="hint">{at - from} done</span>}
                <code>{to}</code>
              </button>
            </li>
          );
        })}
      </ol>
    </div>
  );
}
