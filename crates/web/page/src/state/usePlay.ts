import { useLayoutEffect, useState } from "preact/hooks";
import { turn } from "../engine/calls";
import { Lane } from "../engine/lane";
import type { Code, Puzzle, Solved } from "../engine/types";
import { clamp } from "../numbers";
import { messageOf } from "../words";

const lane = new Lane("left");

interface Place {
  puzzle: Puzzle;
  /** The turns made along the solution, then the codes reached by hand after leaving it. */
  at: number;
  astray: Code[];
  isPlaying?: boolean;
  refusal?: string;
}

export interface Play {
  code: Code;
  at: number;
  made: number;
  isAstray: boolean;
  isPlaying: boolean;
  /** The fewest turns from here: null if there is no way, and absent until that is known. */
  left?: number | null;
  /** Why the last move was not made. */
  refusal?: string;
  move: (index: number, isBackwards: boolean) => void;
  seek: (at: number) => void;
  back: () => void;
  toggle: () => void;
}

/** Where the lock stands, on the solution or off it. A new puzzle puts it back at its start. */
export function usePlay(puzzle: Puzzle, start: Code, solved?: Solved): Play {
  const [kept, setPlace] = useState<Place>();
  const place: Place = kept?.puzzle === puzzle ? kept : { puzzle, at: 0, astray: [] };
  const { at, astray, isPlaying = false, refusal } = place;
  const [last, isAstray] = [solved?.answer.turns ?? 0, astray.length > 0];
  const code = astray.at(-1) ?? solved?.way[at] ?? start;

  const seek = (to: number, goesOn = false): void =>
    setPlace({ puzzle, at: clamp(to, 0, last), astray: [], isPlaying: goesOn && to < last });
  useLayoutEffect(() => {
    if (!isPlaying) return;
    const timer = setTimeout(() => seek(at + 1, true), clamp(9000 / last, 90, 560));
    return () => clearTimeout(timer);
  }, [isPlaying, at, puzzle]);

  const [counted, setCounted] = useState<{ puzzle: Puzzle; code: Code; turns: number | null }>();
  useLayoutEffect(() => {
    if (!isAstray) return;
    return lane.run({
      request: { puzzle, from: code },
      onReply: ({ turns }) => setCounted({ puzzle, code, turns }),
      onFailure: (why) => setPlace({ ...place, refusal: why }),
    });
  }, [isAstray, code, puzzle]);
  const leftAstray =
    counted?.puzzle === puzzle && counted.code === code ? counted.turns : undefined;
  const total = solved?.answer.turns;

  return {
    code,
    at,
    made: at + astray.length,
    isAstray,
    isPlaying,
    left: isAstray ? leftAstray : total && total - at,
    refusal,
    seek,
    move: (index, isBackwards) => {
      try {
        const to = turn(puzzle, code, index, isBackwards);
        if (!isAstray && to === solved?.way[at + 1]) seek(at + 1);
        else setPlace({ puzzle, at, astray: [...astray, to] });
      } catch (error) {
        setPlace({ puzzle, at, astray, refusal: messageOf(error) });
      }
    },
    back: () => (isAstray ? setPlace({ puzzle, at, astray: astray.slice(0, -1) }) : seek(at - 1)),
    toggle: () => {
      if (isPlaying) seek(at);
      else if (at === last) seek(0, true);
      else seek(isAstray ? at : at + 1, true);
    },
  };
}
