import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { codeAt, slotsAt } from "../engine/codes";
import type { Description, Edit, Edited, Lock, Puzzle, Shape, Wheel } from "../engine/types";
import { Choice } from "../ui/Choice";
import { Fault } from "../ui/Fault";
import { IconButton } from "../ui/Icon";
import { counted, messageOf } from "../words";
import { Letters } from "./Letters";
import { Links } from "./Links";
import { NumberBox } from "./NumberBox";
import { withKind, withoutWheel, withWheel } from "./shapes";

const KINDS = { wheels: "Wheels", sliders: "Sliders" };

interface Props {
  puzzle: Puzzle;
  description: Description;
  apply: (edit: Edit) => Edited;
}

/** The value that all the wheels share, if they do. */
function shared<Key extends keyof Wheel>(
  { wheels: [first, ...rest] }: Shape,
  key: Key,
): Wheel[Key] | null {
  return first && rest.every((wheel) => wheel[key] === first[key]) ? first[key] : null;
}

function Wheels({ lock, puzzle, description, apply }: Props & { lock: Lock }): JSX.Element {
  const { shape, letters } = lock;
  const [notice, setNotice] = useState<{ of: Puzzle; message: string }>();
  const refuse = (message: string): false => {
    setNotice({ of: puzzle, message });
    return false;
  };
  const attempt = (edit: Edit): boolean => {
    try {
      const { puzzle: of, dropped } = apply(edit);
      const message = `The new lock has no place for ${counted(dropped, "blockage")}. Undo brings back both.`;
      setNotice(dropped > 0 ? { of, message } : undefined);
      return true;
    } catch (error) {
      return refuse(messageOf(error));
    }
  };
  const reshape = (to: Shape): boolean => attempt({ shape: to });
  const setSlots = (slots: number, only?: number): boolean =>
    Number.isInteger(slots) && slots >= 0 && slots < 2 ** 31
      ? reshape(withKind(shape, { slots }, only))
      : refuse("Slots come in whole numbers, from 2.");

  const row = (
    name: string,
    cell: (wheel: Wheel, at: number, letter: string) => JSX.Element,
  ): JSX.Element => (
    <tr>
      <th scope="row">{name}</th>
      {shape.wheels.map((wheel, at) => (
        <td key={at}>{cell(wheel, at, letters[at] ?? "")}</td>
      ))}
    </tr>
  );
  const codeRow = (name: string, field: "start" | "target"): JSX.Element => {
    const code = description[field];
    const shown = slotsAt(shape, code ?? 0);
    return row(name, ({ slots }, at, letter) => (
      <NumberBox
        label={`${name} of ${letter}`}
        value={code === null ? null : (shown[at] ?? 0)}
        least={0}
        most={slots - 1}
        onCommit={(slot) =>
          Number.isInteger(slot) && slot >= 0 && slot < slots
            ? attempt({ [field]: codeAt(shape, shown.with(at, slot)) } as Edit)
            : refuse(`${letter} has the slots 0 to ${slots - 1}.`)
        }
      />
    ));
  };
  const [count, areSliders] = [shape.wheels.length, shared(shape, "isSlider")];

  return (
    <>
      <div class="row wheel-bar">
        <div class="stepper" role="group" aria-label="Number of wheels">
          <IconButton
            icon="minus"
            label="Remove the last wheel"
            onClick={count > 1 && (() => reshape(withoutWheel(shape)))}
          />
          <output>{count}</output>
          <IconButton icon="plus" label="Add a wheel" onClick={() => reshape(withWheel(shape))} />
        </div>
        <Choice
          label="Kind of every wheel"
          options={KINDS}
          value={areSliders === null ? null : areSliders ? "sliders" : "wheels"}
          onChange={(kind) => reshape(withKind(shape, { isSlider: kind === "sliders" }))}
        />
        <span class="of">
          of{" "}
          <NumberBox
            label="Slots of every wheel"
            value={shared(shape, "slots")}
            least={2}
            onCommit={setSlots}
          />
        </span>
      </div>
      <div class="scroller">
        <table
          class="grid"
          style={{
            "--columns": count,
            "--digits": String(Math.max(...shape.wheels.map(({ slots }) => slots))).length,
          }}
        >
          <Letters letters={letters} />
          <tbody>
            {codeRow("Start", "start")}
            {codeRow("Target", "target")}
            {row("Slots", ({ slots }, at, letter) => (
              <NumberBox
                label={`Slots of ${letter}`}
                value={slots}
                least={2}
                onCommit={(to) => setSlots(to, at)}
              />
            ))}
            {row("Slider", ({ isSlider }, at, letter) => (
              <input
                type="checkbox"
                aria-label={`${letter} is a slider`}
                checked={isSlider}
                onChange={() => reshape(withKind(shape, { isSlider: !isSlider }, at))}
              />
            ))}
          </tbody>
        </table>
      </div>
      <Fault message={notice?.of === puzzle ? notice.message : null} />
      <p class="hint">Slots count from 0. A wheel wraps round, and a slider stops at its ends.</p>
      <Links lock={lock} reshape={reshape} />
    </>
  );
}

export function Controls(props: Props): JSX.Element {
  const { lock } = props.description;
  return (
    <section class="card" aria-labelledby="controls">
      <h2 id="controls">Describe a lock</h2>
      {lock ? (
        <Wheels {...props} lock={lock} />
      ) : (
        <p class="empty">Mend the lock under Notation, or undo.</p>
      )}
    </section>
  );
}
