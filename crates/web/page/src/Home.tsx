import type { JSX } from "preact";
import type { Editor } from "./engine";
import { Icon } from "./ui/Icon";

interface Door {
  editor: Editor;
  name: string;
  about: string;
  /** Two SVG paths in a box of 60 by 60: the thing, and what is picked out in brass. */
  drawing: [string, string];
}

const DOORS: Door[] = [
  {
    editor: "case",
    name: "A LeetCode or judge case",
    about: "Paste the deadends and the target. See the fewest turns, and why.",
    drawing: ["M10 26h40v28H10zM19 26v-8a11 11 0 0 1 22 0v8", "M18 36v8M26 36v8M34 36v8M42 36v8"],
  },
  {
    editor: "chest",
    name: "A chest with sliders",
    about: "Say where each slider stands and what it drags along. Follow the steps.",
    drawing: ["M7 14h46M7 30h46M7 46h46", "M40 9v10M18 25v10M30 41v10"],
  },
  {
    editor: "board",
    name: "A Lights Out board",
    about: "Tap the lights that are on. See which ones to press.",
    drawing: [
      "M8 8h10v10H8zM42 8h10v10H42zM8 42h10v10H8zM42 42h10v10H42z",
      "M28 11h4v4h-4zM11 28h4v4h-4zM28 28h4v4h-4zM45 28h4v4h-4zM28 45h4v4h-4z",
    ],
  },
  {
    editor: "maze",
    name: "A maze",
    about: "Draw one, or bring text, a picture or a map. See the shortest way.",
    drawing: ["M22 7h31v46M38 53H7V7M22 7v30M38 53V23", "M14.5 7v38H30V15h15.5v38"],
  },
];

interface Props {
  fault?: string;
  open: (editor: Editor) => void;
}

export function Home({ fault, open }: Props): JSX.Element {
  return (
    <main class="home">
      {fault && (
        <p class="fault" role="alert">
          <Icon name="warning" />
          {fault}
        </p>
      )}
      <h2>What do you have?</h2>
      <div class="doors">
        {DOORS.map(({ editor, name, about, drawing }) => (
          <button key={editor} type="button" class="card door" onClick={() => open(editor)}>
            <svg viewBox="0 0 60 60" aria-hidden="true">
              <path d={drawing[0]} />
              <path d={drawing[1]} />
            </svg>
            <b>{name}</b> <span>{about}</span>
          </button>
        ))}
      </div>
      <p class="hint">Each opens on a solved example. Or paste text, or drop a file, anywhere.</p>
    </main>
  );
}
