import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Bench } from "../bench";
import { Lights } from "./Lights";
import { MovePad } from "./MovePad";
import { Drum, type Part, Slider } from "./parts";

function Wheels({ lock, target, play }: Bench): JSX.Element {
  const { shape, letters, ownSteps } = lock;
  const [pointedAt, pointAt] = useState<number>();
  const dragged = ownSteps && pointedAt !== undefined ? shape.moves[pointedAt] : undefined;

  const parts = shape.wheels.map((wheel, at): Part => {
    const step = ownSteps?.[at];
    const press = (isBackwards: boolean): (() => void) | undefined =>
      step === undefined || (isBackwards && shape.isOneWay)
        ? undefined
        : () => play.move(at, isBackwards);
    const raises = (step ?? 1) > 0;
    return {
      ...wheel,
      letter: letters[at] ?? "",
      slot: play.code[at] ?? 0,
      wanted: target?.[at],
      isLinked: at !== pointedAt && (dragged?.some((term) => term.wheel === at) ?? false),
      hasControls: ownSteps !== null,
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
      {!ownSteps && <MovePad lock={lock} play={play} />}
    </>
  );
}

export function Padlock(bench: Bench): JSX.Element {
  const { lock, play } = bench;
  const areSwitches = lock.shape.wheels.every(({ slots, isSlider }) => slots === 2 && !isSlider);
  return (
    <div
      class="padlock"
      data-open={play.way?.turns === play.at}
      data-jammed={play.refusal !== undefined}
    >
      <div class="shackle" />
      <div class="body">
        {lock.board || (areSwitches && lock.ownSteps) ? (
          <Lights lock={lock} play={play} onTap={(light) => play.move(light, false)} />
        ) : (
          <Wheels key={lock.notation} {...bench} />
        )}
      </div>
    </div>
  );
}
