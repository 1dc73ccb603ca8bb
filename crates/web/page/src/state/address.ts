import type { FieldName, Puzzle } from "../engine/types";

const FIELDS: FieldName[] = ["lock", "start", "target", "blocked"];
/** Firefox refuses an address of over a mebibyte. */
const LONGEST = 1_000_000;

export function isSamePuzzle(a: Puzzle, b: Puzzle): boolean {
  return FIELDS.every((field) => a[field] === b[field]);
}

/** The link to a puzzle, unless it is too long. A fragment is never sent to the host. */
export function linkTo(puzzle: Puzzle): string | null {
  const fields = new URLSearchParams(FIELDS.map((field) => [field, puzzle[field]])).toString();
  // These are safe in a fragment, and make a link that people can read.
  const readable = fields.replace(/%(2C|2F|3A|3F)/g, (escape) => decodeURIComponent(escape));
  return readable.length > LONGEST ? null : new URL(`#${readable}`, location.href).href;
}

/**
 * A puzzle too long for the address goes in the tab's history, so a reload still keeps it. Returns
 * whether it was written: after many changes in a row, browsers ignore or refuse more for a while.
 */
export function writeAddress(puzzle: Puzzle): boolean {
  const link = linkTo(puzzle);
  const address = link ?? location.href.replace(/#.*/, "");
  try {
    history.replaceState(link ? null : puzzle, "", address);
  } catch {
    return false;
  }
  return location.href === address;
}

export function readAddress(): Puzzle | null {
  const fields = new URLSearchParams(location.hash.slice(1));
  if (!FIELDS.some((field) => fields.has(field))) return history.state as Puzzle | null;
  return {
    lock: fields.get("lock") ?? "10^4",
    start: fields.get("start") ?? "",
    target: fields.get("target") ?? "",
    blocked: fields.get("blocked") ?? "",
  };
}
