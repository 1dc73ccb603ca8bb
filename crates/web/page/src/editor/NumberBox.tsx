import type { JSX } from "preact";
import type { Edit } from "../engine";
import type { Store } from "../state/useWork";
import { withEdit, withNumber, type Work } from "../state/work";

type Take = (work: Work, value: number) => Work;

export function editing(edit: (value: number) => Edit): Take {
  return (work, value) => withEdit(work, edit(value));
}

interface Props {
  label: string;
  store: Store;
  /** Null leaves the box empty. */
  value: number | null;
  /** Throws if the number will not do. */
  take: Take;
}

/** Each keystroke is taken at once, or else there is no answer until the box is mended. */
export function NumberBox({ label, store, value, take }: Props): JSX.Element {
  const draft = store.work.drafts[label];
  return (
    <input
      type="number"
      inputMode="numeric"
      aria-label={label}
      aria-invalid={draft !== undefined}
      aria-describedby={draft && "verdict-detail"}
      min={0}
      value={draft?.text ?? value ?? ""}
      onFocus={(event) => event.currentTarget.select()}
      onInput={({ currentTarget: { value: text } }) =>
        store.change((work) => withNumber(work, label, text, take), label)
      }
    />
  );
}

/** The same, under its label. */
export function NumberField(props: Props): JSX.Element {
  return (
    <label class="field">
      {props.label}
      <NumberBox {...props} />
    </label>
  );
}
