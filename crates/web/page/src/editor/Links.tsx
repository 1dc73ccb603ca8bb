import type { JSX } from "preact";
import { ownSteps } from "../engine/codes";
import type { Lock, Shape, Term } from "../engine/types";
import { IconButton } from "../ui/Icon";
import { Letters } from "./Letters";
import { withMove, withoutMove, withStep } from "./shapes";

interface Props {
  lock: Lock;
  reshape: (shape: Shape) => void;
}

/** A row for each move and a column for each wheel. Pressing a cell cycles what that wheel does. */
export function Links({ lock: { shape, letters }, reshape }: Props): JSX.Element {
  const own = ownSteps(shape);
  const [same, opposite] = own ? ["with", "against"] : ["up", "down"];

  const cell = (terms: Term[], move: number, wheel: number, name: string): JSX.Element => {
    if (own && wheel === move)
      return (
        <span class="link own" aria-hidden="true">
          •
        </span>
      );
    const lead = Math.sign(own?.[move] ?? 1);
    const step = (terms.find((term) => term.wheel === wheel)?.step ?? 0) * lead;
    // A move keeps at least one wheel.
    const next = step > 0 ? -1 : step < 0 && terms.length > 1 ? 0 : 1;
    const [word, slots] = [
      step === 0 ? "still" : step > 0 ? same : opposite,
      Math.abs(step) > 1 ? Math.abs(step) : "",
    ];
    const label = `${name}, ${letters[wheel] ?? ""}: ${word} ${slots}`.trim();
    return (
      <button
        type="button"
        class="link"
        data-sign={Math.sign(step)}
        aria-label={label}
        title={label}
        onClick={() => reshape(withStep(shape, move, wheel, next * lead))}
      >
        {step === 0 ? "" : step > 0 ? "+" : "−"}
        {slots}
      </button>
    );
  };

  return (
    <>
      <h3>Linked moves</h3>
      <p class="hint">
        {own
          ? "In each row, press the others that move too"
          : "In each row, press the wheels that move"}
        : once for <b>+ {same}</b>, twice for <b>− {opposite}</b>.
      </p>
      <div class="scroller">
        <table class="grid" style={{ "--columns": letters.length + (own ? 0 : 1) }}>
          <Letters letters={letters} />
          <tbody>
            {shape.moves.map((terms, move) => {
              const name = own ? `Moving ${letters[move] ?? ""}` : `Move ${move + 1}`;
              return (
                <tr key={move}>
                  <th scope="row">{name}</th>
                  {letters.map((letter, wheel) => (
                    <td key={letter}>{cell(terms, move, wheel, name)}</td>
                  ))}
                  {!own && (
                    <td class="end">
                      <IconButton
                        icon="cross"
                        label={`Remove move ${move + 1}`}
                        onClick={
                          shape.moves.length > 1 && (() => reshape(withoutMove(shape, move)))
                        }
                      />
                    </td>
                  )}
                </tr>
              );
            })}
          </tbody>
        </table>
      </div>
      <div class="row">
        <label class="layer">
          <input
            type="checkbox"
            checked={shape.isOneWay}
            onChange={() => reshape({ ...shape, isOneWay: !shape.isOneWay })}
          />
          Moves run only one way
        </label>
        <button type="button" class="plain" onClick={() => reshape(withMove(shape))}>
          Add a move
        </button>
      </div>
    </>
  );
}
