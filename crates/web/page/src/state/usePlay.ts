import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { type Puzzle, type Slots, turn, type Way } from "../engine";
import { codeAfter, isSameCode } from "../engine/codes";
import { Lane } from "../engine/lane";
import { type Running, useJob } from "../engine/useJob";
import { clamp, range } from "../numbers";
import { messageOf } from "../words";
import { recall, remember } from "./storage";
import type { Search } from "./useSearch";

const lane = new Lane("solve");

export type Speed = "slow" | "steady" | "fast";
/** The milliseconds between two turns. */
const PAUSES: Record<Speed, number> = { slow: 1500, steady: 500, fast: 60 };
/** At the fastest, a way of any length is played in so many frames. */
const MOST_FRAMES = 120;

interface Place {
  /** The codes that the lock has shown before `origin`. */
  before: Slots[];
  /** The code from which the steps lead, unless that is the start. */
  origin?: Slots;
  /** The turns made along those steps. */
  at: number;
  isPlaying?: boolean;
  refusal?: string;
}

const START: Place = { before: [], at: 0 };

export interface Play {
  code: Slots;
  /** A shortest way that passes `code`, after `at` of its turns, and the search for it. */
  way?: Way;
  at: number;
  search: Running<"solve">;
  /** The turns of the way that can be gone to. */
  last: number;
  /** All the turns made since the start. */
  made: number;
  isPlaying: boolean;
  speed: Speed;
  /** Why the last move was not made. */
  refusal?: string;
  move: (index: number, isBackwards: boolean) => void;
  seek: (at: number) => void;
  back: () => void;
  restart: () => void;
  toggle: () => void;
  setSpeed: (speed: Speed) => void;
}

/** The place is kept for a reload, with the address that it belongs to. */
function recalled(): Place {
  const kept = recall("sessionStorage", "place") as (Place & { address: string }) | null;
  remember("sessionStorage", "place", null);
  return kept?.address === location.href ? kept : START;
}

/** Where the lock stands, and the shortest way from there. A new puzzle puts it back at its start. */
export function usePlay(puzzle: Puzzle, start: Slots, { asked, answer }: Search): Play {
  const [kept, keep] = useState(() => ({ puzzle, place: recalled() }));
  const [speed, setSpeed] = useState<Speed>("steady");
  const place = kept.puzzle === puzzle ? kept.place : START;
  const setPlace = (place: Place): void => keep({ puzzle, place });
  const { before, origin, at, isPlaying = false, refusal } = place;
  // A phone may discard a hidden tab with no further event.
  useLayoutEffect(() => {
    const save = (): void =>
      remember("sessionStorage", "place", { before, origin, at, address: location.href });
    document.addEventListener("visibilitychange", save);
    return () => document.removeEventListener("visibilitychange", save);
  }, [place]);

  const request = useMemo(() => asked && origin && { puzzle, from: origin }, [asked, origin]);
  const detour = useJob(lane, request);
  const search = origin ? detour : answer;
  const way = search.reply?.way;
  const after = (turns: number): Slots | undefined => way && codeAfter(way, turns, start.length);
  const code = after(at) ?? origin ?? start;
  const [turns, last] = [way?.turns ?? 0, Math.max(0, (way?.path.length ?? 0) / start.length - 1)];

  /** Leaves the steps after so many of their codes, for a new search from `to`. */
  const branch = (codes: number, to: Slots): Place => ({
    before: before.concat(range(0, codes - 1).map((turns) => after(turns) ?? code)),
    origin: to,
    at: 0,
  });
  const seek = (wanted: number, goesOn = false): void => {
    const to = clamp(wanted, 0, last);
    const isCutShort = to === last && last < turns;
    const next = isCutShort ? branch(to, after(to) ?? code) : { before, origin, at: to };
    setPlace({ ...next, isPlaying: goesOn && to < turns });
  };
  useLayoutEffect(() => {
    if (!isPlaying || !way) return;
    const stride = speed === "fast" ? Math.ceil(turns / MOST_FRAMES) : 1;
    const timer = setTimeout(() => seek(at + stride, true), PAUSES[speed]);
    return () => clearTimeout(timer);
  }, [isPlaying, at, way, speed]);

  return {
    ...{ code, way, at, search, last, isPlaying, speed, refusal, seek, setSpeed },
    made: before.length + at,
    move: (index, isBackwards) => {
      if (!asked) return;
      try {
        const to = Array.from(turn(puzzle, Uint16Array.from(code), index, isBackwards));
        if (isSameCode(to, after(at + 1))) seek(at + 1);
        else setPlace(branch(at + 1, to));
      } catch (error) {
        setPlace({ before, origin, at, refusal: messageOf(error) });
      }
    },
    back: () => {
      if (at > 0) seek(at - 1);
      else if (before.length <= 1) setPlace(START);
      else setPlace({ before: before.slice(0, -1), origin: before.at(-1), at: 0 });
    },
    restart: () => setPlace(START),
    toggle: () => {
      if (isPlaying) setPlace({ before, origin, at });
      else if (at === turns) setPlace({ ...START, isPlaying: true });
      else seek(at + 1, true);
    },
  };
}
