import type { JSX } from "preact";
import { type Example, examples } from "./examples";
import icon from "./icon.svg";
import { linkTo } from "./state/address";
import type { PuzzleState } from "./state/usePuzzle";
import type { Theme } from "./state/useTheme";
import { CopyButton } from "./ui/CopyButton";
import { IconButton } from "./ui/Icon";
import { isTyping, useWindowEvent } from "./ui/useWindowEvent";

interface Props {
  state: PuzzleState;
  example?: Example;
  theme: Theme;
  flipTheme: () => void;
}

export function Header({ state, example, theme, flipTheme }: Props): JSX.Element {
  const { puzzle, change, undo, redo } = state;
  useWindowEvent("keydown", (event) => {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key) || isTyping(event)) return;
    event.preventDefault();
    (key === "y" || event.shiftKey ? redo : undo)?.();
  });
  return (
    <header>
      <h1>
        <img src={icon} alt="" width={28} height={28} />
        ninja-safe <span>playground</span>
      </h1>
      <nav aria-label="Examples">
        {examples.map((one) => (
          <button
            key={one.name}
            type="button"
            aria-pressed={one === example}
            title={one.about}
            onClick={() => change(one.puzzle)}
          >
            {one.name}
          </button>
        ))}
      </nav>
      <div class="actions">
        <IconButton icon="undo" label="Undo" onClick={undo} />
        <IconButton icon="redo" label="Redo" onClick={redo} />
        <IconButton
          icon="theme"
          label={theme === "dark" ? "Light theme" : "Dark theme"}
          onClick={flipTheme}
        />
        <CopyButton label="Copy link" icon="link" text={() => linkTo(puzzle)} />
      </div>
    </header>
  );
}
