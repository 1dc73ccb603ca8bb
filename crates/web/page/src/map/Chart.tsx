import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { spell } from "../engine/calls";
import type { Code, Lock } from "../engine/types";
import { IconButton } from "../ui/Icon";
import { type Features, Overlay } from "./Overlay";
import { layoutInWords, Ticks } from "./Ticks";
import { atlasOf } from "./atlas";
import { paint } from "./paint";
import { type Distances, type Shading, standing } from "./shading";
import { useGestures } from "./useGestures";
import { around, frameOf, mostZoom, WHOLE } from "./view";

interface Props {
  lock: Lock;
  features: Features;
  here: Code;
  distances?: Distances;
  shading?: Shading;
  isOutdated: boolean;
  pick: (code: Code) => void;
}

/** The map itself. It is made anew for each lock. */
export function Chart({
  lock,
  features,
  here,
  distances,
  shading,
  isOutdated,
  pick,
}: Props): JSX.Element {
  const [box, canvas] = [useRef<HTMLDivElement>(null), useRef<HTMLCanvasElement>(null)];
  const [width, setWidth] = useState(300);
  const [view, setView] = useState(WHOLE);
  const atlas = useMemo(() => atlasOf(lock), []);
  const frame = useMemo(() => frameOf(atlas, width, view), [atlas, width, view]);

  useLayoutEffect(() => {
    const measure = (): void => setWidth(Math.max(box.current?.clientWidth ?? 0, 40));
    const observer = new ResizeObserver(measure);
    if (box.current) observer.observe(box.current);
    measure();
    return () => observer.disconnect();
  }, []);
  useLayoutEffect(() => {
    if (canvas.current && shading) paint(canvas.current, atlas, frame, shading);
  }, [atlas, frame, shading]);

  const { cursor, zoomBy, handlers } = useGestures({
    frame,
    view,
    setView,
    home: atlas.cellOf(here),
    pick: (cell) => {
      const code = atlas.codeIn(cell);
      if (code !== null) pick(code);
    },
  });
  const pointedAt = cursor ? atlas.codeIn(cursor) : null;
  const isZoomed = view.zoom > 1;
  const { way } = features;

  return (
    <>
      <div
        ref={box}
        class="chart"
        role="application"
        aria-label="Map of all codes. Arrow keys move, Enter picks, plus and minus zoom."
        tabIndex={0}
        data-outdated={isOutdated}
        data-zoomed={isZoomed}
        style={{ height: `${frame.down.pixels}px` }}
        {...handlers}
      >
        <canvas ref={canvas} />
        <Ticks lock={lock} atlas={atlas} frame={frame} />
        <Overlay atlas={atlas} frame={frame} here={here} cursor={cursor} {...features} />
      </div>
      <div class="row chart-foot">
        <p class="readout" role="status">
          {pointedAt === null ? (
            <span class="hint">{layoutInWords(lock, atlas)}</span>
          ) : (
            <>
              <code>{spell(lock, pointedAt)}</code>{" "}
              {distances && !isOutdated && standing(distances, pointedAt)}
            </>
          )}
        </p>
        <IconButton icon="minus" label="Zoom out" onClick={isZoomed && (() => zoomBy(0.5))} />
        <IconButton
          icon="plus"
          label="Zoom in"
          onClick={view.zoom < mostZoom(frame) && (() => zoomBy(2))}
        />
        <IconButton
          icon="aim"
          label="Zoom to the path"
          onClick={way && (() => setView(around(frame, Array.from(way, atlas.cellOf))))}
        />
        <IconButton
          icon="fit"
          label="Show the whole map"
          onClick={isZoomed && (() => setView(WHOLE))}
        />
      </div>
    </>
  );
}
