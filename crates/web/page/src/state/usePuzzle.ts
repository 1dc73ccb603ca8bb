import { useCallback, useLayoutEffect, useState } from "preact/hooks";
import type { Puzzle } from "../engine/types";
import { classic } from "../examples";
import { useWindowEvent } from "../ui/useWindowEvent";
import { isSamePuzzle, readAddress, writeAddress } from "./address";

const MOST_UNDONE = 200;
const RETRY_MS = 1000;

interface History {
  past: Puzzle[];
  puzzle: Puzzle;
  future: Puzzle[];
  /** The field whose typing made the last change. More typing there is undone with it. */
  typedIn?: string;
}

export interface PuzzleState {
  puzzle: Puzzle;
  change: (puzzle: Puzzle, typedIn?: string) => void;
  /** Absent when there is nothing to undo or to redo. */
  undo?: () => void;
  redo?: () => void;
}

/** The puzzle, with its history of edits, kept in step with the address. */
export function usePuzzle(): PuzzleState {
  const [{ past, puzzle, future }, setHistory] = useState<History>(() => ({
    past: [],
    puzzle: readAddress() ?? classic.puzzle,
    future: [],
  }));
  const change = useCallback((next: Puzzle, typedIn?: string) => {
    setHistory((now) => {
      if (isSamePuzzle(now.puzzle, next)) return now;
      const goesOn = typedIn !== undefined && typedIn === now.typedIn;
      const before = goesOn ? now.past : [...now.past, now.puzzle].slice(-MOST_UNDONE);
      return { past: before, puzzle: next, future: [], typedIn };
    });
  }, []);

  useLayoutEffect(() => {
    let timer: number;
    const write = (): void => {
      if (!writeAddress(puzzle)) timer = window.setTimeout(write, RETRY_MS);
    };
    write();
    return () => clearTimeout(timer);
  }, [puzzle]);
  useWindowEvent("hashchange", () => change(readAddress() ?? puzzle));

  const [last, next] = [past.at(-1), future[0]];
  return {
    puzzle,
    change,
    undo:
      last &&
      (() => setHistory({ past: past.slice(0, -1), puzzle: last, future: [puzzle, ...future] })),
    redo:
      next &&
      (() => setHistory({ past: [...past, puzzle], puzzle: next, future: future.slice(1) })),
  };
}
