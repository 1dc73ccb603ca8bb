// The calls that search nothing, and so run on the page's own thread. A refusal is thrown.

import * as engine from "../../engine/engine";
import type { Axes, Code, Description, Edit, Edited, Lock, Puzzle } from "./types";

export const formats: () => string[] = engine.formats;

export function describe(puzzle: Puzzle): Description {
  return JSON.parse(engine.describe(JSON.stringify(puzzle))) as Description;
}

export function edit(puzzle: Puzzle, change: Edit): Edited {
  return JSON.parse(engine.edit(JSON.stringify(puzzle), JSON.stringify(change))) as Edited;
}

export function turn(puzzle: Puzzle, from: Code, move: number, isBackwards: boolean): Code {
  return engine.turn(JSON.stringify(puzzle), from, move, isBackwards);
}

export function spell(lock: Lock, code: Code): string {
  return engine.spell(lock.notation, code);
}

export function layOut(lock: Lock): Axes & { codes: Uint32Array } {
  const grid = new engine.MapGrid(lock.notation);
  try {
    return { ...(JSON.parse(grid.axes()) as Axes), codes: grid.codes() };
  } finally {
    grid.free();
  }
}
