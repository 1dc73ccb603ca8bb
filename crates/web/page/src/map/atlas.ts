import { type Atlas as Axes, type Axis, type Described, MapGrid, type Slots } from "../engine";
import { type Code, NO_CODE } from "../engine/codes";
import { range } from "../numbers";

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

export function atlasOf({ notation }: Described, start: Slots, target: Slots): Atlas {
  const grid = new MapGrid(notation, Uint16Array.from(start), Uint16Array.from(target));
  const layout = { ...grid.axes(), codes: grid.codes() };
  grid.free();
  return withLookUps(layout);
}

/** Plain rows and columns, as a maze has. */
export function gridOf(rows: number, columns: number): Atlas {
  const axis = (length: number): Axis => ({
    wheels: [],
    edges: range(0, length - 1),
    cell: 1,
    length,
  });
  const codes = new Uint32Array(rows * columns).map((_, code) => code);
  return withLookUps({ across: axis(columns), down: axis(rows), sliced: null, codes });
}

function withLookUps(layout: Axes & { codes: Uint32Array }): Atlas {
  const [columns, places] = [layout.across.edges.length, new Uint32Array(layout.codes.length)];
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
