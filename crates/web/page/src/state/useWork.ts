import { useState } from "preact/hooks";
import type { Edit } from "../engine";
import { useWindowEvent } from "../ui/useWindowEvent";
import { messageOf } from "../words";
import { withEdit, type Work } from "./work";

/** The most steps of undo, and the most characters that they may hold together. */
const [MOST_STEPS, MOST_KEPT] = [200, 1 << 26];

interface History {
  past: Work[];
  work: Work;
  future: Work[];
  /** The field whose typing made the last change. More typing there is the same step. */
  typedIn?: string;
}

export interface Store {
  work: Work;
  past: Work[];
  /**
   * Makes a step that can be undone. While typing goes on in one field, `update` gets the work from
   * before it began, so the 1 on the way to 12 loses nothing.
   */
  change: (update: (work: Work) => Work, typedIn?: string) => void;
  /** Completes the last step. */
  amend: (update: (work: Work) => Work) => void;
  /** Makes an edit, or gives notice of why it is refused. */
  apply: (edit: Edit) => void;
  /** Absent when there is nothing to undo or to redo. */
  undo?: () => void;
  redo?: () => void;
}

function stepped({ past, work }: History, next: Work, typedIn?: string): History {
  const size = (work.puzzle.kind === "maze" ? work.puzzle.cells : work.puzzle.blocked).length;
  const steps = Math.min(MOST_STEPS, Math.ceil(MOST_KEPT / size));
  return { past: [...past, work].slice(-steps), work: next, future: [], typedIn };
}

export function useWork(first: () => Work): Store {
  const [history, setHistory] = useState<History>(() => ({ past: [], work: first(), future: [] }));
  const { past, work, future } = history;
  useWindowEvent("focusout", () =>
    setHistory((now) => (now.typedIn === undefined ? now : { ...now, typedIn: undefined })),
  );

  const [last, next] = [past.at(-1), future[0]];
  return {
    work,
    past,
    change: (update, typedIn) =>
      setHistory((now) => {
        const before = typedIn !== undefined && typedIn === now.typedIn && now.past.at(-1);
        return before ? { ...now, work: update(before) } : stepped(now, update(now.work), typedIn);
      }),
    amend: (update) => setHistory((now) => ({ ...now, work: update(now.work) })),
    apply: (edit) =>
      setHistory((now) => {
        try {
          return stepped(now, withEdit(now.work, edit));
        } catch (error) {
          return { ...now, work: { ...now.work, notice: messageOf(error) } };
        }
      }),
    undo:
      last &&
      (() => setHistory({ past: past.slice(0, -1), work: last, future: [work, ...future] })),
    redo:
      next && (() => setHistory({ past: [...past, work], work: next, future: future.slice(1) })),
  };
}
