import type { JSX } from "preact";
import { useId } from "preact/hooks";

interface Props<Value extends string> {
  label: string;
  options: Record<Value, string>;
  value: Value | null;
  onChange: (value: Value) => void;
}

/** Radio buttons drawn as one row of segments. */
export function Choice<Value extends string>({
  label,
  options,
  value,
  onChange,
}: Props<Value>): JSX.Element {
  const name = useId();
  return (
    <div class="choice" role="radiogroup" aria-label={label}>
      {(Object.keys(options) as Value[]).map((option) => (
        <label key={option}>
          <input
            type="radio"
            name={name}
            checked={option === value}
            onChange={() => onChange(option)}
          />
          {options[option]}
        </label>
      ))}
    </div>
  );
}
