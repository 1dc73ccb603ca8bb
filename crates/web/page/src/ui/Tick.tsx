import type { ComponentChildren, JSX } from "preact";

interface Props {
  checked: boolean;
  disabled?: boolean;
  title?: string;
  onChange: (checked: boolean) => void;
  children: ComponentChildren;
}

/** A checkbox with its label. */
export function Tick({ checked, disabled, title, onChange, children }: Props): JSX.Element {
  return (
    <label class="tick" title={title}>
      <input
        type="checkbox"
        checked={checked}
        disabled={disabled}
        onChange={() => onChange(!checked)}
      />
      {children}
    </label>
  );
}
