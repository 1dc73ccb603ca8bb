import type { JSX } from "preact";
import type { Described, Reshape, Term } from "../engine";
import { IconButton } from "../ui/Icon";
import { Tick } from "../ui/Tick";

interface Props {
  lock: Described;
  reshape: (change: Reshape) => void;
}

/** A row for each move, with a button for each slider. Pressing one cycles what that slider does. */
export function Links({ lock: { shape, letters, ownSteps }, reshape }: Props): JSX.Element {
  const [same, opposite] = ownSteps ? ["with", "against"] : ["right", "left"];

  const cell = (terms: Term[], move: number, wheel: number, name: string): JSX.Element => {
    const letter = letters[wheel] ?? "";
    if (ownSteps && wheel === move) {
      return (
        <span key={wheel} class="link own" aria-hidden="true">
          •
        </span>
      );
    }
    const lead = Math.sign(ownSteps?.[move] ?? 1);
    const step = (terms.find((term) => term.wheel === wheel)?.step ?? 0) * lead;
    const slots = Math.abs(step) > 1 ? Math.abs(step) : "";
    const label =
      `${name}, ${letter}: ${step === 0 ? "still" : step > 0 ? same : opposite} ${slots}`.trim();
    return (
      <button
        key={wheel}
        type="button"
        class="link"
        data-sign={Math.sign(step)}
        aria-label={label}
        title={label}
        onClick={() => reshape({ link: [move, wheel] })}
      >
        {step === 0 ? "" : step > 0 ? "+" : "−"}
        {slots}
        {letter}
      </button>
    );
  };

  return (
    <>
      <h3>What moves together</h3>
      <p class="hint">
        In each row, press the sliders that move: once for <b>+ {same}</b>, twice for{" "}
        <b>− {opposite}</b>.
      </p>
      <div class="links">
        {shape.moves.map((terms, move) => {
          const name = ownSteps ? `Moving ${letters[move] ?? ""}` : `Move ${move + 1}`;
          return (
            <div key={move} role="group" aria-label={name}>
              <span class="hint">{name}</span>
              <div>{letters.map((_, wheel) => cell(terms, move, wheel, name))}</div>
              {!ownSteps && (
                <IconButton
                  icon="cross"
                  label={`Remove move ${move + 1}`}
                  onClick={shape.moves.length > 1 && (() => reshape({ removeMove: move }))}
                />
              )}
            </div>
          );
        })}
      </div>
      <div class="row">
        <Tick checked={shape.isOneWay} onChange={(oneWay) => reshape({ oneWay })}>
          Moves run only one way
        </Tick>
        <button type="button" class="plain" onClick={() => reshape("addMove")}>
          Add a move
        </button>
      </div>
    </>
  );
}
