import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Described, Slots } from "../engine";
import { type Code, slotsAt, spell } from "../engine/codes";
import { type Features, Overlay } from "./Overlay";
import { Surface } from "./Surface";
import { layoutInWords, Ticks } from "./Ticks";
import { atlasOf, type Cell } from "./atlas";
import { type Distances, type Shading, standing } from "./shading";

interface Props {
  lock: Described;
  features: Features;
  here: Code;
  distances?: Distances;
  shading?: Shading;
  isOutdated: boolean;
  pick: (code: Slots) => void;
}

/** The map itself. It is laid out once, round the start and the target that it first has. */
export function Chart({
  lock,
  features,
  here,
  distances,
  shading,
  isOutdated,
  pick,
}: Props): JSX.Element {
  const atlas = useMemo(() => {
    const [start, target] = [features.start ?? 0, features.target ?? features.start ?? 0];
    return atlasOf(lock, slotsAt(lock.shape, start), slotsAt(lock.shape, target));
  }, []);
  const way = useMemo(() => features.way?.map(atlas.cellOf), [features.way]);
  const readout = (cell?: Cell): JSX.Element => {
    const code = cell ? atlas.codeIn(cell) : null;
    if (code === null) return <span class="hint">{layoutInWords(lock, atlas)}</span>;
    return (
      <>
        <code>{spell(lock, slotsAt(lock.shape, code))}</code>{" "}
        {distances && !isOutdated && standing(distances, code)}
      </>
    );
  };
  const pickCell = (cell: Cell): void => {
    const code = atlas.codeIn(cell);
    if (code !== null) pick(slotsAt(lock.shape, code));
  };
  return (
    <Surface
      label="Map of all codes."
      {...{ atlas, shading, isOutdated, way, readout }}
      followsWay
      home={atlas.cellOf(here)}
      tool={{ pick: pickCell, isExact: true }}
    >
      {(frame) => (
        <>
          <Ticks lock={lock} atlas={atlas} frame={frame} />
          <Overlay atlas={atlas} frame={frame} here={here} {...features} />
        </>
      )}
    </Surface>
  );
}
