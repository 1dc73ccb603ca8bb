import type { JSX } from "preact";
import type { Described } from "../engine";
import type { Play } from "../state/usePlay";

const ARROWS = ["↖", "↑", "↗", "←", "", "→", "↙", "↓", "↘"];

/** A button for each move, where the moves belong to no one wheel. In a maze they are arrows. */
export function MovePad({ lock, play }: { lock: Described; play: Play }): JSX.Element {
  const { moveNames, shape, isMaze } = lock;
  const button = (index: number, name: string, isBackwards: boolean): JSX.Element => {
    const along = (wheel: number): number =>
      1 +
      (shape.moves[index]?.find((term) => term.wheel === wheel)?.step ?? 0) *
        (isBackwards ? -1 : 1);
    const [row, column] = isMaze ? [along(0), along(1)] : [0, 0];
    return (
      <button
        key={`${index} ${String(isBackwards)}`}
        type="button"
        aria-label={name}
        style={isMaze ? { gridArea: `${row + 1} / ${column + 1}` } : undefined}
        onClick={() => play.move(index, isBackwards)}
      >
        {isMaze ? ARROWS[3 * row + column] : name}
      </button>
    );
  };
  return (
    <div class={isMaze ? "compass" : "move-pad"} role="group" aria-label="Moves">
      {moveNames.flatMap(([forwards, backwards], index) => [
        button(index, forwards, false),
        !shape.isOneWay && backwards !== forwards && button(index, backwards, true),
      ])}
    </div>
  );
}
