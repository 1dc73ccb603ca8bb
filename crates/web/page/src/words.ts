const numbers = new Intl.NumberFormat("en");

export function grouped(count: number): string {
  return numbers.format(count);
}

/** A number with its noun: "1 turn", "1,024 turns". */
export function counted(count: number, noun: string): string {
  return `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
