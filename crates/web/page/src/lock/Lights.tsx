import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Described } from "../engine";
import type { Play } from "../state/usePlay";
import { counted } from "../words";

/** How often the rest of the way makes each move. */
function pressesLeft({ way, at }: Play): number[] {
  const presses: number[] = [];
  let made = at;
  for (const { index, until } of way?.steps ?? []) {
    if (until <= made) continue;
    presses[index] = (presses[index] ?? 0) + until - made;
    made = until;
  }
  return presses;
}

interface Props {
  lock: Described;
  play: Play;
  onTap: (light: number) => void;
}

/** A board, or any lock whose wheels are only on or off, with a ring on each light to press. */
export function Lights({ lock: { board, letters }, play, onTap }: Props): JSX.Element {
  const count = letters.length;
  const columns = board?.columns ?? (count <= 5 ? count : Math.ceil(Math.sqrt(count)));
  const [states, presses] = [board?.states ?? 2, pressesLeft(play)];
  // The board is one stop for Tab, and the arrows move within it.
  const [focused, setFocused] = useState(0);
  const onKeyDown = (event: KeyboardEvent & { currentTarget: HTMLElement }): void => {
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
    if (!step) return;
    event.preventDefault();
    event.currentTarget.querySelectorAll("button")[focused + step]?.focus();
  };
  return (
    <div
      class="lights"
      role="group"
      aria-label="Lights"
      style={{ "--columns": columns, "--rows": Math.ceil(count / columns) }}
      onKeyDown={onKeyDown}
    >
      {letters.map((letter, light) => {
        const [state = 0, left = 0] = [play.code[light], presses[light]];
        const name = board
          ? `Row ${Math.floor(light / columns) + 1}, column ${(light % columns) + 1}`
          : letter;
        const shown = state === 0 ? "off" : states === 2 ? "on" : `state ${state}`;
        return (
          <button
            key={light}
            type="button"
            aria-label={`${name}: ${shown}${left > 0 ? `, press ${counted(left, "time")}` : ""}`}
            tabIndex={light === Math.min(focused, count - 1) ? 0 : -1}
            data-on={state > 0}
            style={{ "--state": (state - 1) / (states - 1) }}
            onFocus={() => setFocused(light)}
            onClick={() => onTap(light)}
          >
            <span class="corner">{board ? states > 2 && state > 0 && state : letter}</span>
            {left > 0 && <i>{states > 2 && left}</i>}
          </button>
        );
      })}
    </div>
  );
}
