import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Bench } from "../bench";
import type { Maze, Slots } from "../engine";
import { codeAfter, spell } from "../engine/codes";
import { Surface } from "../map/Surface";
import { type Cell, gridOf } from "../map/atlas";
import { shadeWalls } from "../map/shading";
import type { Tool } from "../map/useGestures";
import type { Frame } from "../map/view";
import { clamp } from "../numbers";

/** Past this many starts or targets, more pins would only slow the page. */
const MOST_PINS = 2000;
const CELLS: Partial<Record<string, string>> = { "#": "wall", S: "start", E: "target" };

function cellOf([row = 0, column = 0]: Slots = []): Cell {
  return { row, column };
}

function points(cells: Cell[]): string {
  return cells.map(({ row, column }) => `${column},${row}`).join(" ");
}

function pinsOf({ cells, columns }: Maze): (Cell & { kind?: string })[] {
  const pins = [];
  for (const { 0: mark, index } of cells.matchAll(/[SE]/g)) {
    pins.push({ kind: CELLS[mark], row: Math.floor(index / columns), column: index % columns });
    if (pins.length === MOST_PINS) break;
  }
  return pins;
}

interface Props extends Bench {
  maze: Maze;
  tool: Tool;
  isErasing: boolean;
}

export function MazeChart({ maze, tool, isErasing, lock, play, theme }: Props): JSX.Element {
  const { rows, columns, cells } = maze;
  const atlas = useMemo(() => gridOf(rows, columns), [rows, columns]);
  const shading = useMemo(() => shadeWalls(cells, theme), [cells, theme]);
  const pins = useMemo(() => pinsOf(maze), [cells, columns]);
  // Each step is a straight line, so its ends are enough.
  const way = useMemo(() => {
    const { way } = play;
    if (!way?.turns) return undefined;
    return [0, ...way.steps.map(({ until }) => until)].map((turns) =>
      cellOf(codeAfter(way, turns, 2)),
    );
  }, [play.way]);
  const line = useMemo(() => way && points(way), [way]);
  const here = cellOf(play.code);

  const draw = ({ across, down }: Frame, stroke?: Cell[]): JSX.Element => {
    const side = Math.min(across.cell, down.cell);
    const radius = clamp(side * 0.36, 5, 12);
    const inCells = `matrix(${across.cell} 0 0 ${down.cell} ${across.centre(0)} ${down.centre(0)})`;
    const pin = (
      kind: string | undefined,
      { row, column }: Cell,
      radius: number,
    ): JSX.Element | false => {
      const [x, y] = [across.centre(column), down.centre(row)];
      return (
        across.shows(x) &&
        down.shows(y) && (
          <g class={kind} style={{ translate: `${x}px ${y}px` }}>
            <circle r={radius} />
            {kind === "target" && <circle class="eye" r={radius * 0.35} />}
          </g>
        )
      );
    };
    return (
      <>
        <svg class="overlay clipped" aria-hidden="true">
          <polyline
            class="way"
            transform={inCells}
            points={line}
            stroke-width={clamp(side * 0.25, 1.5, 5)}
          />
        </svg>
        <svg class="overlay clipped" aria-hidden="true">
          {stroke && (
            <polyline
              class="stroke"
              data-erases={isErasing}
              transform={inCells}
              points={points([...stroke, ...stroke.slice(-1)])}
            />
          )}
        </svg>
        <svg class="overlay" aria-hidden="true">
          {pins.map((one) => pin(one.kind, one, radius))}
        </svg>
        <svg class="overlay" aria-hidden="true">
          {play.made > 0 && pin("here", here, radius + 2)}
        </svg>
      </>
    );
  };
  const readout = (cell?: Cell): JSX.Element =>
    cell ? (
      <>
        {spell(lock, [cell.row, cell.column])}{" "}
        <span class="hint">{CELLS[cells.charAt(cell.row * columns + cell.column)]}</span>
      </>
    ) : (
      <span class="hint">Rows and columns count from 0.</span>
    );

  return (
    <Surface label="The maze." {...{ atlas, shading, way, tool, readout }} home={here}>
      {draw}
    </Surface>
  );
}
