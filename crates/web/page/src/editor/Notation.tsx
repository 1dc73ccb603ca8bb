import type { JSX } from "preact";
import type { Description, FieldName, Puzzle } from "../engine/types";
import type { PuzzleState } from "../state/usePuzzle";
import { CommandLine } from "../ui/CommandLine";
import { Fault } from "../ui/Fault";

interface Props {
  puzzle: Puzzle;
  description: Description;
  change: PuzzleState["change"];
}

export function Notation({ puzzle, description: { faults, command }, change }: Props): JSX.Element {
  const field = (name: FieldName, label: string, hint?: string): JSX.Element => {
    const id = `field-${name}`;
    const shared = {
      id,
      value: puzzle[name],
      spellcheck: false,
      autocomplete: "off",
      autocapitalize: "off" as const,
      "aria-invalid": faults[name] !== null,
      "aria-describedby": `${id}-note`,
      onInput: ({ currentTarget }: { currentTarget: { value: string } }) =>
        change({ ...puzzle, [name]: currentTarget.value }, name),
    };
    return (
      <div class={`field ${id}`}>
        <label for={id}>{label}</label>
        {name === "blocked" ? <textarea rows={3} {...shared} /> : <input type="text" {...shared} />}
        <Fault id={`${id}-note`} message={faults[name]} />
        {hint && !faults[name] && (
          <p class="hint" id={`${id}-note`}>
            {hint}
          </p>
        )}
      </div>
    );
  };
  return (
    <section class="card notation" aria-labelledby="notation">
      <h2 id="notation">Notation</h2>
      <div class="fields">
        {field("lock", "Lock", "Such as 10^4, 16x9sx8 or 7s^3:A+C,B-A,C")}
        {field("start", "Start")}
        {field("target", "Target")}
        {field("blocked", "Blocked", "Codes (0201), patterns (1??3) and turns (0201/0202)")}
      </div>
      {command && (
        <>
          <h3>In a terminal</h3>
          <CommandLine line={command.answer} file={command.file} />
        </>
      )}
    </section>
  );
}
