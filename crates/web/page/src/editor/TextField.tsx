import type { JSX } from "preact";
import type { Fault, Field } from "../engine";
import type { Store } from "../state/useWork";
import { withPuzzle } from "../state/work";

/** Keystrokes in one field are one step of undo. Whatever comes in whole is a step of its own. */
export function stepOf(event: Event, field: string): string | undefined {
  const { inputType = "", data } = event as Partial<InputEvent>;
  const isWhole =
    inputType.startsWith("insertFrom") || (inputType === "insertText" && (data?.length ?? 0) > 1);
  return isWhole || !inputType ? undefined : field;
}

export interface Typed {
  store: Store;
  faults: Fault[];
}

interface Props extends Typed {
  name: Field;
  label: string;
  hint?: string;
}

/** One of the puzzle's four fields. The answer's bar says what is wrong with it. */
export function TextField({ store, faults, name, label, hint }: Props): JSX.Element | null {
  const { puzzle } = store.work;
  if (puzzle.kind === "maze") return null;
  const id = `field-${name}`;
  const shared = {
    id,
    value: puzzle[name],
    spellcheck: false,
    autocomplete: "off",
    autocapitalize: "off" as const,
    "aria-invalid": faults.some(({ field }) => field === name),
    "aria-describedby": faults[0]?.field === name ? "verdict-detail" : undefined,
    onInput: (event: Event & { currentTarget: { value: string } }) => {
      const typed = { ...puzzle, [name]: event.currentTarget.value };
      store.change((work) => withPuzzle(work, typed), stepOf(event, name));
    },
  };
  return (
    <div class={`field ${id}`}>
      <label for={id}>{label}</label>
      {name === "blocked" ? <textarea rows={3} {...shared} /> : <input type="text" {...shared} />}
      {hint && <p class="hint">{hint}</p>}
    </div>
  );
}
