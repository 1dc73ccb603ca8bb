import type { JSX } from "preact";
import type { Editor } from "./engine";
import icon from "./icon.svg";
import { linkTo } from "./state/address";
import type { Screen } from "./state/useScreen";
import type { Theme } from "./state/useTheme";
import { isSettled } from "./state/work";
import { CopyButton } from "./ui/CopyButton";
import { IconButton } from "./ui/Icon";
import { useWindowEvent } from "./ui/useWindowEvent";

const TABS: [Editor, string][] = [
  ["case", "Case"],
  ["chest", "Chest"],
  ["board", "Lights Out"],
  ["maze", "Maze"],
];

interface Props {
  screen: Screen;
  open: (editor: Editor) => void;
  theme: Theme;
  flipTheme: () => void;
}

export function Header({ screen, open, theme, flipTheme }: Props): JSX.Element {
  const { store, isHome, show } = screen;
  const { work, undo, redo } = store;
  // A field's own undo would bring back its text without the rest of that puzzle.
  const takeOver = (event: Event, isRedo: boolean): void => {
    event.preventDefault();
    if (!isHome) (isRedo ? redo : undo)?.();
  };
  useWindowEvent("keydown", (event) => {
    const key = event.key.toLowerCase();
    const isUndoKey = (event.ctrlKey || event.metaKey) && !event.altKey && ["z", "y"].includes(key);
    if (isUndoKey) takeOver(event, key === "y" || event.shiftKey);
  });
  useWindowEvent("beforeinput", (event) => {
    if (event.inputType.startsWith("history")) takeOver(event, event.inputType === "historyRedo");
  });

  return (
    <header>
      <h1>
        <button type="button" class="plain" title="The first screen" onClick={() => show("home")}>
          <img src={icon} alt="" width={28} height={28} />
          ninja-safe <span>playground</span>
        </button>
      </h1>
      {!isHome && (
        <nav aria-label="Editors">
          {TABS.map(([editor, name]) => (
            <button
              key={editor}
              type="button"
              aria-pressed={editor === work.editor}
              onClick={() => open(editor)}
            >
              {name}
            </button>
          ))}
        </nav>
      )}
      <div class="actions">
        {!isHome && (
          <>
            <IconButton icon="undo" label="Undo" onClick={undo} />
            <IconButton icon="redo" label="Redo" onClick={redo} />
            <CopyButton
              label="Copy link"
              icon="link"
              text={isSettled(work) && (() => linkTo({ editor: work.editor, puzzle: work.puzzle }))}
            />
          </>
        )}
        <IconButton
          icon="theme"
          label={theme === "dark" ? "Light theme" : "Dark theme"}
          onClick={flipTheme}
        />
      </div>
    </header>
  );
}
