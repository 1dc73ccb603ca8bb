import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Marks } from "../engine";
import type { Code } from "../engine/codes";
import { clamp } from "../numbers";
import type { Atlas } from "./atlas";
import type { Frame } from "./view";

/** Past this many lines or marks in view, more would only slow the page. */
const MOST_DRAWN = 20_000;

export interface Features {
  start: Code | null;
  target: Code | null;
  way?: Code[];
  blockedTurns: [Code, Code][];
  culprits?: Marks | null;
  /** The seal, or where there is no way, the blockages to lift. */
  remedy?: Marks | null;
}

type Point = [number, number];

/** Writes SVG paths for what is in view. */
function pen(atlas: Atlas, { across, down }: Frame) {
  const side = Math.min(across.cell, down.cell);
  const radius = clamp(side * 0.36, 3.5, 11);
  const at = (code: Code): Point => {
    const { column, row } = atlas.cellOf(code);
    return [across.centre(column), down.centre(row)];
  };
  const isShown = ([x, y]: Point): boolean => across.shows(x) && down.shows(y);
  const isNear = ([x, y]: Point, [u, v]: Point): boolean =>
    Math.abs(u - x) / across.cell + Math.abs(v - y) / down.cell < 1.1;
  const inView = (pairs: [Code, Code][]): [Point, Point][] =>
    pairs
      .map(([a, b]): [Point, Point] => [at(a), at(b)])
      .filter((ends) => ends.some(isShown))
      .slice(0, MOST_DRAWN);

  /** A turn to a cell that is not next door bows, so that it does not seem to pass those between. */
  const line = ([from, to]: [Point, Point]): string => {
    const [[x, y], [u, v]] = [from, to];
    if (isNear(from, to)) return `M${x} ${y}L${u} ${v}`;
    const bow = Math.min(0.22, 26 / Math.hypot(u - x, v - y));
    const [p, q] = [(x + u) / 2 + (y - v) * bow, (y + v) / 2 + (u - x) * bow];
    const isInside = isShown([p, q]);
    return `M${x} ${y}Q${isInside ? p : x + u - p} ${isInside ? q : y + v - q} ${u} ${v}`;
  };
  /** A wall between neighbours, or else a stub of wall at each end, facing the other. */
  const wall = ([from, to]: [Point, Point]): string => {
    const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
    const [dx, dy] = [
      ((to[0] - from[0]) / length / 2) * across.cell,
      ((to[1] - from[1]) / length / 2) * down.cell,
    ];
    const bar = (x: number, y: number): string => `M${x - dy} ${y + dx}L${x + dy} ${y - dx}`;
    return bar(from[0] + dx, from[1] + dy) + (isNear(from, to) ? "" : bar(to[0] - dx, to[1] - dy));
  };
  const marks = (codes: Code[], shape: string): string =>
    codes
      .map(at)
      .filter(isShown)
      .slice(0, MOST_DRAWN)
      .map(([x, y]) => `M${x} ${y}${shape}`)
      .join("");
  const [box, tip] = [Math.max(side / 2 - 1.5, 3), Math.max(side * 0.4, 4.5)];

  return {
    radius,
    width: clamp(side * 0.16, 2, 4),
    at,
    isShown,
    lines: (way: Code[]) =>
      inView(way.slice(1).map((to, from) => [way[from] ?? to, to]))
        .map(line)
        .join(""),
    walls: (pairs: [Code, Code][] = []) => inView(pairs).map(wall).join(""),
    squares: (codes: Code[] = []) =>
      marks(codes, `m${-box} ${-box}h${2 * box}v${2 * box}h${-2 * box}z`),
    diamonds: (codes: Code[] = []) =>
      marks(codes, `m0 ${-tip}l${tip} ${tip} ${-tip} ${tip} ${-tip} ${-tip}z`),
  };
}

function Haloed({ kind, d }: { kind: string; d: string }): JSX.Element | null {
  if (!d) return null;
  return (
    <g class={kind}>
      <path class="halo" d={d} />
      <path d={d} />
    </g>
  );
}

interface Props extends Features {
  atlas: Atlas;
  frame: Frame;
  /** The code that the lock shows. */
  here: Code;
}

export function Overlay(props: Props): JSX.Element {
  const { atlas, frame, start, target, here, way, blockedTurns, culprits, remedy } = props;
  const { across, down } = frame;
  const draw = useMemo(() => pen(atlas, frame), [atlas, frame]);
  const paths = useMemo(
    () => (
      <>
        <path class="walls" d={draw.walls(blockedTurns)} />
        <Haloed kind="way" d={way ? draw.lines(way) : ""} />
      </>
    ),
    [draw, way, blockedTurns],
  );
  // These go on top of the pins, since a culprit is often next to the target.
  const marks = useMemo(
    () => (
      <>
        <Haloed kind="culprits" d={draw.squares(culprits?.codes) + draw.walls(culprits?.turns)} />
        <Haloed kind="remedy" d={draw.diamonds(remedy?.codes) + draw.walls(remedy?.turns)} />
      </>
    ),
    [draw, culprits, remedy],
  );
  const pin = (kind: string, code: Code | null, radius: number): JSX.Element | null => {
    const point = code === null ? null : draw.at(code);
    if (!point || !draw.isShown(point)) return null;
    return (
      <g class={kind} style={{ translate: `${point[0]}px ${point[1]}px` }}>
        <circle r={radius} />
        {kind === "target" && <circle class="eye" r={radius * 0.35} />}
      </g>
    );
  };
  return (
    <svg class="overlay" aria-hidden="true" style={{ "--line": `${draw.width}px` }}>
      <svg width={across.pixels} height={down.pixels}>
        {paths}
      </svg>
      {pin("start", start, draw.radius)}
      {pin("target", target, draw.radius)}
      {here !== start && pin("here", here, draw.radius + 3)}
      <svg width={across.pixels} height={down.pixels}>
        {marks}
      </svg>
    </svg>
  );
}
