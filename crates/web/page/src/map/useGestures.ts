import { useRef, useState } from "preact/hooks";
import { clamp } from "../numbers";
import type { Cell } from "./atlas";
import { centredOn, type Frame, type View } from "./view";

/** The pixels that a cell needs before a finger can pick it, and that a click may slip. */
const [FINGER, SLIP] = [18, 5];
const ARROWS: Partial<Record<string, [number, number]>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const ZOOMS: Partial<Record<string, number>> = { "+": 2, "=": 2, "-": 0.5 };

/** What a press does. A drag pans, unless the tool draws. */
export interface Tool {
  pick?: (cell: Cell) => void;
  draw?: (cells: Cell[]) => void;
  /** Whether a tap on cells that are too small for a finger zooms in, and picks nothing. */
  isExact?: boolean;
}

interface Options {
  frame: Frame;
  view: View;
  setView: (view: View) => void;
  /** Where the keyboard begins. */
  home: Cell;
  tool: Tool;
}

interface Gestures {
  cursor?: Cell;
  /** The cells that a drag is drawing through. They are handed over when it ends. */
  stroke?: Cell[];
  zoomBy: (factor: number) => void;
  handlers: Record<
    "onPointerDown" | "onPointerMove" | "onPointerUp" | "onPointerCancel" | "onPointerLeave",
    (event: PointerEvent) => void
  > & {
    onKeyDown: (event: KeyboardEvent) => void;
    onFocus: (event: FocusEvent) => void;
  };
}

/** Pointing, picking, panning and zooming, by mouse, finger or keyboard. */
export function useGestures({ frame, view, setView, home, tool }: Options): Gestures {
  const { across, down } = frame;
  const [cursor, setCursor] = useState<Cell>();
  const [stroke, setStroke] = useState<Cell[]>();
  // Only a cell that the keyboard has come to may be picked by a key.
  const isByKey = useRef(false);
  const press = useRef<{ x: number; y: number; frame: Frame; isDrag: boolean }>();

  const pointOf = (event: PointerEvent): [number, number] => {
    const box = (event.currentTarget as Element).getBoundingClientRect();
    return [event.clientX - box.left, event.clientY - box.top];
  };
  const cellAt = ([x, y]: [number, number]): Cell => ({
    column: across.indexAt(x),
    row: down.indexAt(y),
  });
  const zoomBy = (factor: number): void => {
    // From the whole map, the way is what is worth a closer look.
    const cell = cursor ?? (view.zoom === 1 ? home : undefined);
    const [x, y] = cell
      ? [across.centre(cell.column), down.centre(cell.row)]
      : [across.pixels / 2, down.pixels / 2];
    setView(centredOn(frame, x, y, view.zoom * factor));
  };

  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const [from, arrow, zoom] = [cursor ?? home, ARROWS[event.key], ZOOMS[event.key]];
    if (arrow) {
      const stride = event.shiftKey ? 10 : 1;
      const column = clamp(from.column + arrow[0] * stride, 0, across.count - 1);
      const row = clamp(from.row + arrow[1] * stride, 0, down.count - 1);
      const [x, y] = [across.centre(column), down.centre(row)];
      setCursor({ column, row });
      isByKey.current = true;
      if (!across.shows(x) || !down.shows(y)) setView(centredOn(frame, x, y, view.zoom));
    } else if (zoom) zoomBy(zoom);
    else if (isByKey.current && cursor && ["Enter", " "].includes(event.key)) {
      tool.pick?.(cursor);
      tool.draw?.([cursor]);
    } else return;
    event.preventDefault();
  };

  const onPointerMove = (event: PointerEvent): void => {
    if (!event.isPrimary) return;
    const [[x, y], from] = [pointOf(event), event.buttons === 1 ? press.current : undefined];
    isByKey.current = false;
    if (from && tool.draw) {
      const cell = cellAt([x, y]);
      setCursor(cell);
      setStroke((cells) => cells && [...cells, cell]);
      return;
    }
    if (from) from.isDrag ||= Math.hypot(x - from.x, y - from.y) > SLIP;
    if (from?.isDrag) {
      setView(
        centredOn(
          from.frame,
          across.pixels / 2 + from.x - x,
          down.pixels / 2 + from.y - y,
          view.zoom,
        ),
      );
    } else setCursor(cellAt([x, y]));
  };

  const onPointerUp = (event: PointerEvent): void => {
    if (!event.isPrimary) return;
    const [point, from, side] = [pointOf(event), press.current, Math.min(across.cell, down.cell)];
    press.current = undefined;
    setStroke(undefined);
    if (!from || from.isDrag) return;
    setCursor(cellAt(point));
    tool.draw?.([...(stroke ?? []), cellAt(point)]);
    if (!tool.isExact || event.pointerType !== "touch" || side >= FINGER)
      tool.pick?.(cellAt(point));
    else setView(centredOn(frame, ...point, (view.zoom * FINGER * 1.5) / side));
  };

  const onPointerDown = (event: PointerEvent): void => {
    if (event.button !== 0 || !event.isPrimary) return;
    const [x, y] = pointOf(event);
    press.current = { x, y, frame, isDrag: false };
    isByKey.current = false;
    if (tool.draw) setStroke([cellAt([x, y])]);
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
  };

  const onPointerLeave = (event: PointerEvent): void => {
    if (event.pointerType === "mouse") setCursor(undefined);
  };
  const onPointerCancel = (): void => {
    press.current = undefined;
    setStroke(undefined);
  };
  const onFocus = (event: FocusEvent): void => {
    isByKey.current = (event.currentTarget as Element).matches(":focus-visible");
    if (isByKey.current) setCursor((now) => now ?? home);
  };
  return {
    cursor,
    stroke,
    zoomBy,
    handlers: {
      onKeyDown,
      onPointerDown,
      onPointerMove,
      onPointerUp,
      onPointerCancel,
      onPointerLeave,
      onFocus,
    },
  };
}
