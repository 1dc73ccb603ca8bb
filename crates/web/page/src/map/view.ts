import type { Atlas as Axes, Axis } from "../engine";
import { clamp } from "../numbers";
import type { Cell } from "./atlas";

/** The most pixels that zooming gives a cell. */
const LARGEST_CELL = 56;
/** The most pixels of a frame's height, and the cells that are shown round a way. */
const [TALLEST, MARGIN] = [560, 2];

/** The magnification, and the point of the map in the middle, each from 0 to 1. */
export interface View {
  zoom: number;
  x: number;
  y: number;
}

export const WHOLE: View = { zoom: 1, x: 0.5, y: 0.5 };

/** Converts between one axis's cells and the pixels of the frame that shows part of it. */
export class Ruler {
  readonly mostZoom: number;
  /** The pixels of a cell, and of the whole axis. */
  readonly cell: number;
  readonly full: number;
  private readonly offset: number;

  constructor(
    private readonly axis: Axis,
    readonly pixels: number,
    zoom: number,
    middle: number,
  ) {
    this.mostZoom = Math.max(1, (LARGEST_CELL * axis.length) / (axis.cell * pixels));
    this.full = pixels * Math.min(zoom, this.mostZoom);
    this.cell = (axis.cell * this.full) / axis.length;
    this.offset = clamp(middle * this.full - pixels / 2, 0, this.full - pixels);
  }

  get count(): number {
    return this.axis.edges.length;
  }

  edge(index: number): number {
    return ((this.axis.edges[index] ?? 0) * this.full) / this.axis.length - this.offset;
  }

  centre(index: number): number {
    return this.edge(index) + this.cell / 2;
  }

  shows(pixel: number): boolean {
    return pixel >= 0 && pixel <= this.pixels;
  }

  /** How far along the whole axis a pixel is, from 0 to 1. */
  share(pixel: number): number {
    return (pixel + this.offset) / this.full;
  }

  /** The last cell that begins at or before a pixel. */
  indexAt(pixel: number): number {
    let [low, high] = [0, this.count - 1];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if (this.edge(middle) <= pixel) low = middle;
      else high = middle - 1;
    }
    return low;
  }
}

export interface Frame {
  across: Ruler;
  down: Ruler;
}

export function frameOf({ across, down }: Axes, room: number, view: View): Frame {
  // A strip is stretched to where it can be seen, and a tall map is kept on the screen.
  const slope = down.length / across.length;
  const height = Math.round(clamp(room * slope, 40, Math.min(room * 1.2, TALLEST)));
  const width = Math.round(clamp(height / slope, 40, room));
  return {
    across: new Ruler(across, width, view.zoom, view.x),
    down: new Ruler(down, height, view.zoom, view.y),
  };
}

export function mostZoom({ across, down }: Frame): number {
  return Math.max(across.mostZoom, down.mostZoom);
}

/** The view with a pixel of the frame in the middle. */
export function centredOn(frame: Frame, x: number, y: number, zoom: number): View {
  return {
    zoom: clamp(zoom, 1, mostZoom(frame)),
    x: frame.across.share(x),
    y: frame.down.share(y),
  };
}

/** The closest view that shows all these cells, with a margin. */
export function around(frame: Frame, cells: Cell[]): View {
  const span = (ruler: Ruler, indices: number[]): { middle: number; zoom: number } => {
    const first = ruler.edge(indices.reduce((a, b) => Math.min(a, b)));
    const last = ruler.edge(indices.reduce((a, b) => Math.max(a, b))) + ruler.cell;
    return {
      middle: (first + last) / 2,
      zoom: (0.9 * ruler.full) / (last - first + 2 * MARGIN * ruler.cell),
    };
  };
  const x = span(
    frame.across,
    cells.map(({ column }) => column),
  );
  const y = span(
    frame.down,
    cells.map(({ row }) => row),
  );
  return centredOn(frame, x.middle, y.middle, Math.min(x.zoom, y.zoom));
}
