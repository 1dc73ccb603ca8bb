import { type Described, place, type Shape, type Slots, type Way } from ".";

/** On a map, a code is its index, with the left wheel the highest. */
export type Code = number;

export const BLOCKED = 0xffff_ffff;
export const CUT_OFF = 0xffff_fffe;
export const NO_CODE = 0xffff_ffff;

export function slotsAt({ wheels }: Shape, code: Code): Slots {
  let stride = wheels.reduce((size, { slots }) => size * slots, 1);
  return wheels.map(({ slots }) => Math.floor(code / (stride /= slots)) % slots);
}

export function codeAt({ wheels }: Shape, shown: Slots): Code {
  return wheels.reduce((code, { slots }, wheel) => code * slots + (shown[wheel] ?? 0), 0);
}

/** The code after so many turns of a way, if its path goes so far. */
export function codeAfter({ path }: Way, turns: number, wheels: number): Slots | undefined {
  const code = path.slice(turns * wheels, (turns + 1) * wheels);
  return code.length === wheels ? code : undefined;
}

export function isSameCode(a: Slots, b?: Slots): boolean {
  return a.every((slot, wheel) => slot === b?.[wheel]);
}

export function spell({ notation, isMaze }: Described, code: Slots): string {
  return place(notation, isMaze, Uint16Array.from(code));
}
