import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Icon, type IconName } from "./Icon";

interface Props {
  label: string;
  icon: IconName;
  /** Gives null if there is too much to copy. */
  text: () => string | null;
}

export function CopyButton({ label, icon, text }: Props): JSX.Element {
  const [outcome, setOutcome] = useState<string>();
  useEffect(() => {
    const timer = setTimeout(() => setOutcome(undefined), 2000);
    return () => clearTimeout(timer);
  }, [outcome]);
  const copy = async (): Promise<string> => {
    const copied = text();
    if (copied === null) return "Too long for a link";
    await navigator.clipboard.writeText(copied);
    return "Copied";
  };
  return (
    <button
      type="button"
      aria-live="polite"
      onClick={() => void copy().then(setOutcome, () => setOutcome("Copy it by hand"))}
    >
      <Icon name={outcome === "Copied" ? "tick" : icon} />
      {outcome ?? label}
    </button>
  );
}
