import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { IconButton } from "../ui/Icon";
import type { Atlas, Cell } from "./atlas";
import { paint } from "./paint";
import type { Shading } from "./shading";
import { type Tool, useGestures } from "./useGestures";
import { around, type Frame, frameOf, mostZoom, type View, WHOLE } from "./view";

interface Props {
  label: string;
  atlas: Atlas;
  shading?: Shading;
  isOutdated?: boolean;
  /** The cells of the way, and whether the view keeps to them until the user takes over. */
  way?: Cell[];
  followsWay?: boolean;
  /** Where the keyboard begins. */
  home: Cell;
  tool: Tool;
  readout: (cell?: Cell) => ComponentChildren;
  /** Draws on top of the cells. */
  children: (frame: Frame, stroke?: Cell[]) => ComponentChildren;
}

/** A canvas of cells that can be picked, drawn on, panned and zoomed. */
export function Surface(props: Props): JSX.Element {
  const { label, atlas, shading, isOutdated, way, followsWay, home, tool, readout, children } =
    props;
  const [box, canvas] = [useRef<HTMLDivElement>(null), useRef<HTMLCanvasElement>(null)];
  const [room, setRoom] = useState(300);
  const [chosen, setView] = useState<View>();
  const followed = useRef(WHOLE);
  const [isTouched, setTouched] = useState(false);
  const aimed = useMemo(() => way && around(frameOf(atlas, room, WHOLE), way), [atlas, room, way]);
  // A slight zoom would only hide the edges.
  if (followsWay && aimed && !isTouched) followed.current = aimed.zoom < 2 ? WHOLE : aimed;
  const view = chosen ?? followed.current;
  const frame = useMemo(() => frameOf(atlas, room, view), [atlas, room, view]);
  const { across, down } = frame;

  useLayoutEffect(() => {
    const measure = (): void => setRoom(Math.max(box.current?.clientWidth ?? 0, 40));
    const observer = new ResizeObserver(measure);
    if (box.current) observer.observe(box.current);
    measure();
    return () => observer.disconnect();
  }, []);
  useLayoutEffect(() => {
    if (canvas.current && shading) paint(canvas.current, atlas, frame, shading);
  }, [atlas, frame, shading]);

  const { cursor, stroke, zoomBy, handlers } = useGestures({ frame, view, setView, home, tool });
  const isZoomed = view.zoom > 1;
  return (
    <>
      <div
        ref={box}
        class="surface"
        onFocusIn={() => setTouched(true)}
        onPointerDown={() => setTouched(true)}
      >
        <div
          class="chart"
          role="application"
          aria-label={`${label} Arrow keys move, Enter picks, plus and minus zoom.`}
          tabIndex={0}
          data-outdated={isOutdated ?? false}
          data-grabs={(isZoomed && chosen !== undefined) || tool.draw !== undefined}
          style={{ width: `${across.pixels}px`, height: `${down.pixels}px` }}
          {...handlers}
        >
          <canvas ref={canvas} />
          {children(frame, stroke)}
          <svg class="overlay clipped" aria-hidden="true">
            {cursor && (
              <rect
                class="cursor"
                x={across.edge(cursor.column) - 1.5}
                y={down.edge(cursor.row) - 1.5}
                width={across.cell + 2}
                height={down.cell + 2}
                rx={2}
              />
            )}
          </svg>
        </div>
      </div>
      <div class="row chart-foot">
        <p class="readout" role="status">
          {readout(cursor)}
        </p>
        <IconButton icon="minus" label="Zoom out" onClick={isZoomed && (() => zoomBy(0.5))} />
        <IconButton
          icon="plus"
          label="Zoom in"
          onClick={view.zoom < mostZoom(frame) && (() => zoomBy(2))}
        />
        <IconButton icon="aim" label="Zoom to the path" onClick={aimed && (() => setView(aimed))} />
        <IconButton icon="fit" label="Show all" onClick={isZoomed && (() => setView(WHOLE))} />
      </div>
    </>
  );
}
