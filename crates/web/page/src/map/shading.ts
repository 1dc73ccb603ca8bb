import { BLOCKED, CUT_OFF, type Code } from "../engine/codes";
import { range } from "../numbers";
import type { Theme } from "../state/useTheme";
import { counted } from "../words";

export type Show = "turns" | "detour";

/** Each runs from light to dark, so it keeps its order without its hues, and stops short of black. */
const RAMPS: Record<Show, number[]> = {
  turns: [0xfbf3c4, 0xbfe3ae, 0x6cc5b0, 0x359fb8, 0x2f6fae, 0x3c4696],
  detour: [0xffd36b, 0xf79a4d, 0xdc5a66, 0x9c3587],
};
const FLAT = {
  light: { blocked: 0x15161a, direct: 0xe3e9ee, cutOff: 0xe4e0d8, hatch: 0x9a958a },
  dark: { blocked: 0x000000, direct: 0x46505f, cutOff: 0x33363e, hatch: 0x737884 },
};
const MAZE = {
  light: { wall: 0x2b2f38, floor: 0xf1ede4 },
  dark: { wall: 0xa9b0bd, floor: 0x262a33 },
};
const SHADES = 255;

/** The map's numbers, taken apart. */
export interface Distances {
  turns: Uint32Array;
  free: Uint32Array;
  blockedTurns: [Code, Code][];
}

export function distancesOf(map: Uint32Array, size: number): Distances {
  const ends = map.subarray(2 * size);
  return {
    turns: map.subarray(0, size),
    free: map.subarray(size, 2 * size),
    blockedTurns: range(0, ends.length / 2 - 1).map((at) => [
      ends[2 * at] ?? 0,
      ends[2 * at + 1] ?? 0,
    ]),
  };
}

export function standing({ turns, free }: Distances, code: Code): string {
  const [taken = 0, least = 0] = [turns[code], free[code]];
  if (taken === BLOCKED) return "blocked";
  if (taken === CUT_OFF) return "cut off";
  return counted(taken, "turn") + (taken > least ? `, a detour of ${taken - least}` : "");
}

/** A colour as the bytes of one opaque pixel, read as a little-endian word. */
function pixel(red: number, green: number, blue: number): number {
  return (0xff00_0000 | (blue << 16) | (green << 8) | red) >>> 0;
}

function blend(stops: number[], share: number): number {
  const along = share * (stops.length - 1);
  const [from = 0, to = from] = stops.slice(Math.floor(along));
  const channel = (shift: number): number => {
    const [a, b] = [(from >> shift) & 255, (to >> shift) & 255];
    return Math.round(a + (b - a) * (along % 1));
  };
  return pixel(channel(16), channel(8), channel(0));
}

export interface Shading {
  /** The pixel of each code. */
  pixels: Uint32Array;
  /** The pixels that get a cross, those that get stripes, and the stripes' own. */
  blocked?: number;
  cutOff?: number;
  hatch?: number;
  /** The value at the dark end of the scale. */
  most?: number;
}

export function shade({ turns, free }: Distances, show: Show, theme: Theme): Shading {
  const values =
    show === "turns"
      ? turns
      : turns.map((taken, code) => (taken >= CUT_OFF ? taken : taken - (free[code] ?? 0)));
  const most = values.reduce((high, value) => (value < CUT_OFF && value > high ? value : high), 0);
  const flat = (name: keyof typeof FLAT.light): number => blend([FLAT[theme][name]], 0);
  const [blocked, cutOff, direct] = [flat("blocked"), flat("cutOff"), flat("direct")];
  const shades = range(0, SHADES).map((at) => blend(RAMPS[show], at / SHADES));
  const pixels = values.map((value) => {
    if (value >= CUT_OFF) return value === BLOCKED ? blocked : cutOff;
    if (value === 0 && show === "detour") return direct;
    return shades[Math.round((value * SHADES) / (most || 1))] ?? 0;
  });
  return { pixels, blocked, cutOff, hatch: flat("hatch"), most };
}

export function shadeWalls(cells: string, theme: Theme): Shading {
  const [wall, floor] = [blend([MAZE[theme].wall], 0), blend([MAZE[theme].floor], 0)];
  const pixels = new Uint32Array(cells.length);
  for (let at = 0; at < cells.length; at++) pixels[at] = cells[at] === "#" ? wall : floor;
  return { pixels };
}

/** The same colours for the legend. */
export function styleOf(show: Show, theme: Theme): Record<string, string> {
  const css = (colour: number): string => `#${colour.toString(16).padStart(6, "0")}`;
  const flat = Object.entries(FLAT[theme]).map(
    ([name, colour]) => [`--${name}`, css(colour)] as const,
  );
  return { ...Object.fromEntries(flat), "--ramp": RAMPS[show].map(css).join() };
}
