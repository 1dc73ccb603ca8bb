import { type Link, readLink, writeLink } from "../engine";
import { messageOf } from "../words";

/** Firefox refuses an address of over a mebibyte. */
const LONGEST = 1_000_000;
/** Stands for a puzzle that is too long for the address, and is kept in the tab's history. */
const KEPT = "#too-long-for-a-link";

/** The link to a puzzle, unless it is too long. */
export function linkTo(link: Link): string | null {
  const fragment = writeLink(link);
  return fragment.length > LONGEST ? null : new URL(`#${fragment}`, location.href).href;
}

/** Returns whether it was written: after many changes in a row, browsers refuse more for a while. */
export function writeAddress(link: Link): boolean {
  const address = linkTo(link);
  const wanted = address ?? new URL(KEPT, location.href).href;
  try {
    history.replaceState(address ? null : link, "", wanted);
  } catch {
    return false;
  }
  return location.href === wanted;
}

/** The puzzle that the address names, if any, or why it cannot be opened. */
export function readAddress(): { link?: Link; fault?: string } {
  if (location.hash === KEPT) {
    const link = history.state as Link | null;
    return link ? { link } : { fault: "This puzzle was too long for a link. Ask for its file." };
  }
  try {
    return { link: readLink(location.hash.slice(1)) };
  } catch (error) {
    return { fault: messageOf(error) };
  }
}
