import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { clamp } from "../numbers";
import type { Play } from "../state/usePlay";
import { Icon } from "../ui/Icon";
import { Waiting } from "../ui/Waiting";
import { grouped } from "../words";

/** A maze can have more steps than a page can hold, so only those near the current one are listed. */
const MOST_LISTED = 100;

export function Steps({ play: { way, at, seek, search, made } }: { play: Play }): JSX.Element {
  const steps = way?.steps ?? [];
  const next = steps.findIndex(({ until }) => until > at);
  const current = next < 0 ? steps.length : next;
  // The list shifts by half its length at a time, and not with every step.
  const half = MOST_LISTED / 2;
  const first = clamp(
    Math.round(current / half - 1) * half,
    0,
    Math.max(0, steps.length - MOST_LISTED),
  );
  const listed = steps.slice(first, first + MOST_LISTED);

  const box = useRef<HTMLDivElement>(null);
  const isPicked = useRef(false);
  useLayoutEffect(() => {
    const item = box.current?.querySelector<HTMLElement>("[aria-current=step], li:last-child");
    // `scrollIntoView` would move the page too, and a list that was just pressed must stay still.
    if (item && !isPicked.current) {
      box.current?.scrollTo({ top: item.offsetTop - box.current.clientHeight / 3 });
    }
    isPicked.current = false;
  }, [current, way]);

  return (
    <div ref={box} class="steps">
      {!way && made > at && <Waiting job={search} idle="" />}
      <ol aria-label="Steps" start={first + 1}>
        {listed.map(({ instruction, effect, until, to }, place) => {
          const number = first + place;
          const done = number === current ? at - (steps[number - 1]?.until ?? 0) : 0;
          const pick = (): void => {
            isPicked.current = number + 1 !== current && steps.length <= MOST_LISTED;
            seek(until);
          };
          return (
            <li
              key={number}
              aria-current={number === current && "step"}
              data-done={number < current}
            >
              <button type="button" onClick={pick}>
                <span class="number">{number < current ? <Icon name="tick" /> : number + 1}</span>
                <span class="words">
                  <span class="instruction">{instruction}</span>
                  {done > 0 && <span class="hint"> ({grouped(done)} done)</span>}
                  {effect && <span class="hint effect">{effect}</span>}
                </span>
                <code>{to}</code>
              </button>
            </li>
          );
        })}
      </ol>
      {first + listed.length < steps.length && (
        <p class="hint centred">{grouped(steps.length - first - listed.length)} more follow.</p>
      )}
    </div>
  );
}
