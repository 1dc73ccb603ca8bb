import { useMemo } from "preact/hooks";
import type { Description, Puzzle } from "../engine";
import { Lane } from "../engine/lane";
import { type Running, useJob } from "../engine/useJob";
import { isSettled, type Work } from "./work";

const [solving, reasoning, mapping] = [new Lane("solve"), new Lane("reasons"), new Lane("map")];

export interface Search {
  /** The puzzle, unless something that the user entered is missing from it or cannot be read. */
  asked?: Puzzle;
  answer: Running<"solve">;
  /** These come after the answer. */
  reasons: Running<"reasons">;
  /** Runs while only the target is missing, so that it can be picked on the map. */
  bareMap: Running<"map">;
}

export function useSearch(work: Work, { lock, faults }: Description): Search {
  const asked = isSettled(work) && faults.length === 0 ? work.puzzle : undefined;
  const isPlayed = work.editor === "board" && Boolean(lock?.board);
  const hasMap = !isPlayed && Boolean(lock?.mapSize) && !lock?.isMaze;
  const request = useMemo(() => asked && { puzzle: asked, hasMap }, [asked, hasMap]);
  const answer = useJob(solving, request);
  const reasons = useJob(reasoning, answer.reply && !isPlayed ? asked : undefined);
  const lacksOnlyTarget =
    isSettled(work) && !asked && faults.every(({ field, reason }) => field === "target" && !reason);
  const bareMap = useJob(mapping, hasMap && lacksOnlyTarget ? work.puzzle : undefined);
  return { asked, answer, reasons, bareMap };
}
