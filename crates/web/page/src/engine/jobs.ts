// The calls that can take long, and so run in a worker.

import * as engine from ".";
import type { Opened, Opening, Puzzle, Reasons, Slots, Way } from ".";

const MOST_BYTES = 32 << 20;

export interface Solved {
  way: Way;
  /** As `distances` gives them, if a map was asked for. */
  map?: Uint32Array;
}

export const jobs = {
  solve({ puzzle, from, hasMap }: { puzzle: Puzzle; from?: Slots; hasMap?: boolean }): Solved {
    const way = engine.solve(puzzle, from && Uint16Array.from(from));
    return { way, map: hasMap ? engine.distances(puzzle) : undefined };
  },

  /** The map of a puzzle that has no target yet. */
  map: (puzzle: Puzzle): Partial<Solved> => ({ map: engine.distances(puzzle) }),

  reasons: (puzzle: Puzzle): Reasons => engine.reasons(puzzle),

  async open({ files, how }: { files: File[]; how: Opening }): Promise<Opened> {
    if (files.reduce((bytes, { size }) => bytes + size, 0) > MOST_BYTES) {
      throw new Error(`The page reads up to ${MOST_BYTES >> 20} MiB. The command takes any size.`);
    }
    const inputs = new engine.Inputs();
    for (const file of files) inputs.add(file.name, new Uint8Array(await file.arrayBuffer()));
    return inputs.open(how);
  },
};

export type Job = keyof typeof jobs;
export type Request<Name extends Job> = Parameters<(typeof jobs)[Name]>[0];
export type Reply<Name extends Job> = Awaited<ReturnType<(typeof jobs)[Name]>>;
export type Outcome<Name extends Job> = { reply: Reply<Name> } | { failure: string };
export type ToWorker = { module: WebAssembly.Module } | { job: Job; request: never };
