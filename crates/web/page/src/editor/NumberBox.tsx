import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

interface Props {
  label: string;
  value: number | null;
  least: number;
  most?: number;
  /** Returns whether the number was taken. If not, it stays in the box. */
  onCommit: (value: number) => boolean;
}

/** Commits on Enter, an arrow or leaving, since a number half typed could drop blockages. */
export function NumberBox({ label, value, least, most, onCommit }: Props): JSX.Element {
  const [draft, setDraft] = useState<{ text: string; isRefused?: boolean }>();
  useLayoutEffect(() => setDraft(undefined), [value, most]);
  return (
    <input
      type="number"
      inputMode="numeric"
      aria-label={label}
      aria-invalid={draft?.isRefused}
      min={least}
      max={most}
      value={draft?.text ?? value ?? ""}
      onFocus={(event) => event.currentTarget.select()}
      onInput={(event) => setDraft({ text: event.currentTarget.value })}
      onChange={({ currentTarget: { value: text, valueAsNumber } }) =>
        setDraft(onCommit(valueAsNumber) ? undefined : { text, isRefused: true })
      }
    />
  );
}
