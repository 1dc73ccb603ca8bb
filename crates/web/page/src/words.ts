const numbers = new Intl.NumberFormat("en");

export function grouped(count: number): string {
  return numbers.format(count);
}

/** A number with its noun: "1 turn", "1,024 turns". */
export function counted(count: number, noun: string): string {
  return `${grouped(count)} ${noun}${count === 1 ? "" : noun.endsWith("s") ? "es" : "s"}`;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** One of the engine's messages, with a full stop, and a capital unless it begins with a name. */
export function sentence(message: string): string {
  return message
    .replace(/^(found|the) /, (word) => word.charAt(0).toUpperCase() + word.slice(1))
    .replace(/(?<![.?])$/, ".");
}
