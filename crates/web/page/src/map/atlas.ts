import { layOut } from "../engine/calls";
import { type Axes, type Code, type Lock, NO_CODE } from "../engine/types";

export interface Cell {
  column: number;
  row: number;
}

/** The library's layout of a lock, which can be looked up both ways. */
export interface Atlas extends Axes {
  /** The code in each cell, row by row. */
  codes: Uint32Array;
  codeIn: (cell: Cell) => Code | null;
  cellOf: (code: Code) => Cell;
}

export function atlasOf(lock: Lock): Atlas {
  const layout = layOut(lock);
  const [columns, places] = [layout.across.edges.length, new Uint32Array(lock.size)];
  layout.codes.forEach((code, place) => {
    if (code !== NO_CODE) places[code] = place;
  });
  return {
    ...layout,
    codeIn: ({ column, row }) => {
      const code = layout.codes[row * columns + column] ?? NO_CODE;
      return code === NO_CODE ? null : code;
    },
    cellOf: (code) => {
      const place = places[code] ?? 0;
      return { column: place % columns, row: Math.floor(place / columns) };
    },
  };
}
