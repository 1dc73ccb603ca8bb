import { useLayoutEffect, useState } from "preact/hooks";
import { Lane } from "../engine/lane";
import type { Description, Puzzle, Reasons, Solved } from "../engine/types";

const lane = new Lane("search");

interface Found {
  puzzle: Puzzle;
  notation: string;
  solved: Solved;
  reasons?: Reasons;
}

export interface Search {
  /** These two belong to the puzzle as it is now. The reasons come later. */
  solved?: Solved;
  reasons?: Reasons;
  /** What was last found on this lock. Unless it is `solved`, it may be shown only as outdated. */
  latest?: Found;
  /** Why the search ended early. */
  stopped?: string;
  isBusy: boolean;
  cancel: () => void;
  retry: () => void;
}

/** Searches each new puzzle in a worker. A result is tied to the very puzzle that it answers. */
export function useSearch(puzzle: Puzzle, { lock, command }: Description): Search {
  const [found, setFound] = useState<Found>();
  const [stop, setStop] = useState<{ puzzle: Puzzle; why: string }>();
  const stopped = stop?.puzzle === puzzle ? stop.why : undefined;
  const isWanted = lock !== null && command !== null && !lock.noSearch && stopped === undefined;

  useLayoutEffect(() => {
    if (!isWanted) return;
    return lane.run({
      request: { puzzle },
      onReply: (reply) =>
        setFound((now) =>
          "solved" in reply
            ? { puzzle, notation: lock.notation, ...reply }
            : now && { ...now, ...reply },
        ),
      onFailure: (why) => setStop({ puzzle, why }),
    });
  }, [puzzle, isWanted]);

  const current = found?.puzzle === puzzle ? found : undefined;
  return {
    solved: current?.solved,
    reasons: current?.reasons,
    latest: found?.notation === lock?.notation ? found : undefined,
    stopped,
    isBusy: isWanted && !current?.reasons,
    cancel: () => setStop({ puzzle, why: "The search was cancelled." }),
    retry: () => setStop(undefined),
  };
}
