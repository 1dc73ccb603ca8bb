import type { Opening } from "../engine";
import { type Source, withSource, type Work } from "../state/work";

/** Every new input is read afresh: nothing carries over from the one before. */
function afresh({ editor }: Work): Opening {
  return { format: "", lock: "", walls: "", expectsMaze: editor === "maze", choice: 0 };
}

export function withText(work: Work, text: string, how = afresh(work)): Work {
  return withSource(work, { text, request: { files: [new File([text], "pasted")], how } });
}

export function withFiles(work: Work, files: File[]): Work {
  return withSource(work, { request: { files, how: afresh(work) } });
}

/** With the same input, read another way or for another of its cases. */
export function withHow(work: Work, source: Source, how: Partial<Opening>): Work {
  const { files, how: before } = source.request;
  return withSource(work, { ...source, request: { files, how: { ...before, choice: 0, ...how } } });
}
