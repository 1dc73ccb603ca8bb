import type { JSX } from "preact";
import { slotsAt } from "../engine/codes";
import type { Axis, Described as Lock } from "../engine";
import type { Atlas } from "./atlas";
import type { Frame, Ruler } from "./view";

function cellsOf(lock: Lock, wheels: number[]): number {
  return wheels.reduce((cells, wheel) => cells * (lock.shape.wheels[wheel]?.slots ?? 1), 1);
}

/** The runs of `cells` cells in view that have `room` pixels for a label, by their first cell. */
function runs(ruler: Ruler, cells: number, room: number): number[] {
  const least = room / (cells * ruler.cell);
  const decade = 10 ** Math.max(0, Math.floor(Math.log10(least)));
  const step = cells * decade * ([1, 2, 5].find((round) => round * decade >= least) ?? 10);
  const firsts = [];
  for (
    let first = Math.floor(ruler.indexAt(0) / step) * step;
    first <= ruler.indexAt(ruler.pixels);
    first += step
  ) {
    firsts.push(first);
  }
  return firsts;
}

/** The slots of each axis's outermost wheel, or the captions of the slices. */
export function Ticks({
  lock,
  atlas,
  frame,
}: {
  lock: Lock;
  atlas: Atlas;
  frame: Frame;
}): JSX.Element {
  const { across, down } = frame;
  const ticks = (axis: Axis, ruler: Ruler, room: number): [number, number][] => {
    if (axis.wheels.length === 0) return [];
    const cells = cellsOf(lock, axis.wheels.slice(1));
    const middle = (first: number): number =>
      (ruler.centre(first) + ruler.centre(first + cells - 1)) / 2;
    const slot = (first: number): number => {
      const cell = axis === atlas.across ? { column: first, row: 0 } : { column: 0, row: first };
      return slotsAt(lock.shape, atlas.codeIn(cell) ?? 0)[axis.wheels[0] ?? 0] ?? 0;
    };
    return runs(ruler, cells, room)
      .map((first): [number, number] => [slot(first), middle(first)])
      .filter(([, pixel]) => ruler.shows(pixel));
  };
  const captions = (wheel: number): JSX.Element[] =>
    runs(down, cellsOf(lock, atlas.down.wheels), 30).flatMap((row) =>
      runs(across, cellsOf(lock, atlas.across.wheels), 44).flatMap((column) => {
        const [code, x, y] = [atlas.codeIn({ column, row }), across.edge(column), down.edge(row)];
        if (code === null || !across.shows(x) || !down.shows(y)) return [];
        return (
          <text key={code} class="caption" x={x} y={y - 2}>
            {lock.letters[wheel]} at {slotsAt(lock.shape, code)[wheel]}
          </text>
        );
      }),
    );
  const room = 14 + 6 * String(across.count).length;
  return (
    <svg class="overlay ticks" aria-hidden="true">
      {atlas.sliced !== null ? (
        captions(atlas.sliced)
      ) : (
        <>
          {ticks(atlas.across, across, room).map(([slot, x]) => (
            <text key={slot} class="top" x={x} y={-7}>
              {slot}
            </text>
          ))}
          {ticks(atlas.down, down, 18).map(([slot, y]) => (
            <text key={`row ${slot}`} class="side" x={-7} y={y}>
              {slot}
            </text>
          ))}
        </>
      )}
    </svg>
  );
}

/** How the wheels are laid out, in words. */
export function layoutInWords({ letters }: Lock, { across, down, sliced }: Atlas): string {
  const along = (way: string, { wheels }: Axis): string => {
    const [outer, ...inner] = wheels.map((wheel) => letters[wheel]);
    return outer
      ? `${outer} runs ${way}${inner.length > 0 ? ` (${inner.join(", ")} within it)` : ""}`
      : "";
  };
  const slices = sliced === null ? "" : `${letters[sliced] ?? ""} picks the square`;
  return `${[along("across", across), along("down", down), slices].filter(Boolean).join(", ")}.`;
}
