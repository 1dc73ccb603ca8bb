// The page's one state. The answer, the link, the command and undo all follow from it.

import { edit, type Edit, type Link, type Opened, type Opening, type Puzzle } from "../engine";
import { messageOf } from "../words";

/** Pasted text or files. */
export interface Source {
  /** Absent if they are files. */
  text?: string;
  request: { files: File[]; how: Opening };
  /** Its cases. They stay listed while another of them is being read. */
  opened?: Opened;
  /** Only once it is `shown` is the puzzle the case that was asked for. */
  status: "reading" | "refused" | "shown" | "edited";
}

/** What a number's box holds, while that cannot be taken. */
export interface Draft {
  text: string;
  fault: string;
}

export interface Work extends Link {
  /** The puzzle as it was opened, before any edit. */
  original: Puzzle;
  source?: Source;
  /** By the label of each box. */
  drafts: Partial<Record<string, Draft>>;
  /** What the last edit lost, or why it was refused. */
  notice?: string;
}

export function workOn({ editor, puzzle }: Link): Work {
  return { editor, puzzle, original: puzzle, drafts: {} };
}

/** Whether the puzzle holds all that the user has entered. If not, nothing is answered or shared. */
export function isSettled({ source, drafts }: Work): boolean {
  const isUnread = source?.status === "reading" || source?.status === "refused";
  return !isUnread && Object.keys(drafts).length === 0;
}

export function withPuzzle(work: Work, puzzle: Puzzle, drafts: Work["drafts"] = {}): Work {
  const { editor, original, source } = work;
  const hasCases = source?.opened && source.opened.count > 0;
  const edited = hasCases ? { ...source, status: "edited" as const } : undefined;
  return { editor, original, puzzle, drafts, source: edited };
}

/** Throws if the engine refuses the edit. */
export function withEdit(work: Work, change: Edit): Work {
  const { puzzle, notice } = edit(work.puzzle, change);
  // A box that is removed could never be mended.
  const mayRemoveBoxes =
    "reshape" in change && change.reshape !== "addMove" && "wheels" in change.reshape;
  return {
    ...withPuzzle(work, puzzle, mayRemoveBoxes ? {} : work.drafts),
    notice: notice ?? undefined,
  };
}

/** With the number that a box now holds, or else with its text as a draft. */
export function withNumber(
  work: Work,
  label: string,
  text: string,
  take: (work: Work, value: number) => Work,
): Work {
  const others = Object.fromEntries(Object.entries(work.drafts).filter(([key]) => key !== label));
  try {
    if (!/^\d{1,9}$/.test(text)) throw new Error("It takes a whole number.");
    return take({ ...work, drafts: others }, Number(text));
  } catch (error) {
    return { ...work, drafts: { ...others, [label]: { text, fault: messageOf(error) } } };
  }
}

/** With an input that has yet to be read. */
export function withSource(work: Work, source: Omit<Source, "status">): Work {
  const editor = work.editor === "maze" ? "maze" : "case";
  return { ...workOn({ ...work, editor }), source: { ...source, status: "reading" } };
}

export function withOpened(work: Work, source: Source, opened: Opened): Work {
  const { puzzle } = opened;
  if (!puzzle) return { ...work, source: { ...source, opened, status: "refused" } };
  const editor = puzzle.kind === "maze" ? "maze" : "case";
  return { ...workOn({ editor, puzzle }), source: { ...source, opened, status: "shown" } };
}
