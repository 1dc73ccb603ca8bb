import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Icon, type IconName } from "./Icon";

interface Props {
  label: string;
  icon: IconName;
  /** Gives null if there is too much to copy. Without it the button is off. */
  text: (() => string | null) | false;
}

export function CopyButton({ label, icon, text }: Props): JSX.Element {
  const [outcome, setOutcome] = useState<string>();
  useEffect(() => {
    const timer = setTimeout(() => setOutcome(undefined), 2000);
    return () => clearTimeout(timer);
  }, [outcome]);
  const copy = async (): Promise<string> => {
    const copied = text ? text() : null;
    if (copied === null) return "Too long";
    await navigator.clipboard.writeText(copied);
    return "Copied";
  };
  return (
    <button
      type="button"
      class="copy"
      aria-live="polite"
      aria-disabled={!text}
      onClick={() => text && void copy().then(setOutcome, () => setOutcome("Not copied"))}
    >
      <Icon name={outcome === "Copied" ? "tick" : icon} />
      <span data-label={label}>{outcome ?? label}</span>
    </button>
  );
}
