import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { isLights, ownSteps, slotsAt } from "../engine/codes";
import type { Code, Lock, Shape } from "../engine/types";
import type { Play } from "../state/usePlay";
import { Drum, Lamp, type Part, Slider } from "./parts";

interface Props {
  lock: Lock;
  target: Code | null;
  play: Play;
  isOpen: boolean;
}

/** In a grid of lights, the last one that the first press flips is the one below it. */
function lampColumns({ wheels: { length }, moves }: Shape): number {
  const below = Math.max(...(moves[0] ?? []).map(({ wheel }) => wheel));
  if (below > 1 && below <= 8 && length % below === 0) return below;
  return length <= 5 ? length : Math.ceil(Math.sqrt(length));
}

/** A button for each move, on a lock whose moves belong to no one wheel. */
function MovePad({ lock, play }: Pick<Props, "lock" | "play">): JSX.Element {
  const ways = lock.shape.isOneWay || isLights(lock.shape) ? [false] : [false, true];
  return (
    <div class="move-pad" role="group" aria-label="Moves">
      {lock.moveNames.flatMap((name, index) =>
        ways.map((isBackwards) => (
          <button
            key={`${index} ${String(isBackwards)}`}
            type="button"
            onClick={() => play.move(index, isBackwards)}
          >
            {isBackwards ? `${name} backwards` : name}
          </button>
        )),
      )}
    </div>
  );
}

export function Padlock({ lock, target, play, isOpen }: Props): JSX.Element {
  const { shape, letters } = lock;
  const [pointedAt, pointAt] = useState<number>();
  const [shown, own] = [slotsAt(shape, play.code), ownSteps(shape)];
  const wanted = target === null ? [] : slotsAt(shape, target);
  const dragged = own && pointedAt !== undefined ? shape.moves[pointedAt] : undefined;

  const parts = shape.wheels.map((wheel, at): Part => {
    const step = own?.[at];
    const press = (isBackwards: boolean): (() => void) | undefined =>
      step === undefined || (isBackwards && shape.isOneWay)
        ? undefined
        : () => play.move(at, isBackwards);
    const raises = (step ?? 1) > 0;
    return {
      ...wheel,
      letter: letters[at] ?? "",
      slot: shown[at] ?? 0,
      wanted: wanted[at],
      isLinked: at !== pointedAt && (dragged?.some((term) => term.wheel === at) ?? false),
      hasControls: own !== null,
      up: press(!raises),
      down: press(raises),
      point: (isOn) => pointAt(isOn ? at : undefined),
    };
  });
  const [drums, sliders] = [
    parts.filter((part) => !part.isSlider),
    parts.filter((part) => part.isSlider),
  ];

  return (
    <div class="padlock" data-open={isOpen} data-jammed={play.refusal !== undefined}>
      <div class="shackle" />
      <div class="body">
        {isLights(shape) ? (
          <div class="lamps" style={{ "--columns": lampColumns(shape) }}>
            {parts.map((part) => (
              <Lamp key={part.letter} {...part} />
            ))}
          </div>
        ) : (
          <>
            {drums.length > 0 && (
              <div class="drums">
                {drums.map((part) => (
                  <Drum key={part.letter} {...part} />
                ))}
              </div>
            )}
            {sliders.length > 0 && (
              <div class="sliders">
                {sliders.map((part) => (
                  <Slider key={part.letter} {...part} />
                ))}
              </div>
            )}
          </>
        )}
        {!own && <MovePad lock={lock} play={play} />}
      </div>
    </div>
  );
}
