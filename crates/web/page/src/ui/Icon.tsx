import type { JSX } from "preact";

const PATHS = {
  up: "M6 15l6-6 6 6",
  down: "M6 9l6 6 6-6",
  left: "M15 6l-6 6 6 6",
  right: "M9 6l6 6-6 6",
  first: "M6 6v12M18 6l-6 6 6 6",
  last: "M18 6v12M6 6l6 6-6 6",
  play: "M8 5.5v13l11-6.5z",
  pause: "M8 6v12h1.5V6zM14.5 6v12H16V6z",
  undo: "M8 5L4 9l4 4M4 9h10a5 5 0 0 1 0 10h-4",
  redo: "M16 5l4 4-4 4M20 9H10a5 5 0 0 0 0 10h4",
  link: "M9 15l6-6M11 6.5l1.5-1.5a4.6 4.6 0 0 1 6.5 6.5L17.5 13M13 17.5L11.5 19A4.6 4.6 0 0 1 5 12.5L6.5 11",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  tick: "M5 13l4 4L19 7",
  plus: "M12 6v12M6 12h12",
  minus: "M6 12h12",
  cross: "M7 7l10 10M17 7L7 17",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  aim: "M12 6a6 6 0 1 0 0 12 6 6 0 0 0 0-12M12 3v5M12 16v5M3 12h5M16 12h5",
  theme: "M12 4a8 8 0 0 0 0 16 8 8 0 0 0 0-16v16M12 8h6M12 12h8M12 16h6",
  warning: "M12 4l9 16H3zM12 10v4M12 17v.1",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg class={`icon icon-${name}`} viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

interface Props {
  icon: IconName;
  label: string;
  /** Without it the button is off. It stays focusable, so the keyboard does not lose its place. */
  onClick?: (() => void) | false;
  class?: string;
}

export function IconButton({ icon, label, onClick, class: kind = "quiet" }: Props): JSX.Element {
  return (
    <button
      type="button"
      class={`square ${kind}`}
      aria-label={label}
      title={label}
      aria-disabled={!onClick}
      onClick={onClick || undefined}
    >
      <Icon name={icon} />
    </button>
  );
}
