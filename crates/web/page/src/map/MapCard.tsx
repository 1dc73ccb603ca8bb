import type { JSX } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import type { Bench } from "../bench";
import type { Marks, Slots } from "../engine";
import { type Code, codeAfter, codeAt } from "../engine/codes";
import type { Solved } from "../engine/jobs";
import { range } from "../numbers";
import { Choice } from "../ui/Choice";
import { IconButton } from "../ui/Icon";
import { Tick } from "../ui/Tick";
import { useIdentity } from "../ui/useIdentity";
import { counted, grouped } from "../words";
import { Chart } from "./Chart";
import { Legend } from "./Legend";
import { distancesOf, shade, type Show, styleOf } from "./shading";

const SHOWS = { turns: "Distance", detour: "Detour" };
const TOOLS = { toggle: "Block/free", start: "Set start", target: "Set target" };
const NO_TURNS: [Code, Code][] = [];

function Mapped({ size, show, ...bench }: Bench & { size: number; show: Show }): JSX.Element {
  const { lock, start, target, store, search, play, theme } = bench;
  const [tool, setTool] = useState<keyof typeof TOOLS>("toggle");
  const [layers, setLayers] = useState({ way: true, culprits: false, remedy: false });
  const solved: Partial<Solved> | undefined = search.answer.reply ?? search.bareMap.reply;
  const reasons = search.reasons.reply;
  // The last map stays, faded, until the next one comes.
  const latest = useRef(solved);
  latest.current = solved ?? latest.current;
  const map = latest.current?.map;
  const distances = useMemo(() => map && distancesOf(map, size), [map]);
  const shading = useMemo(
    () => distances && shade(distances, show, theme),
    [distances, show, theme],
  );
  const indexOf = (code?: Slots | null): Code | null => (code ? codeAt(lock.shape, code) : null);
  const way = useMemo(() => {
    const { way, last } = play;
    if (!way?.turns) return undefined;
    return range(0, last).map((turns) => indexOf(codeAfter(way, turns, lock.letters.length)) ?? 0);
  }, [play.way]);

  const isShut = latest.current?.way?.turns === null;
  const remedy = isShut ? reasons?.lift : reasons?.seal;
  const layer = (
    name: keyof typeof layers,
    label: string,
    about: string,
    marks?: Marks | null,
  ): JSX.Element => (
    <Tick
      title={about}
      checked={layers[name]}
      disabled={marks === null}
      onChange={(isOn) => setLayers({ ...layers, [name]: isOn })}
    >
      <i class={`key ${name}`} />
      {label}
      {marks && <span class="hint">{grouped(marks.codes.length + marks.turns.length)}</span>}
    </Tick>
  );

  return (
    <div class="mapped" style={styleOf(show, theme)}>
      <div class="row">
        <Choice label="What picking a code does" options={TOOLS} value={tool} onChange={setTool} />
        <IconButton icon="undo" label="Take back the last edit" onClick={store.undo} />
      </div>
      <Chart
        key={useIdentity(store.work.original)}
        {...{ lock, distances, shading }}
        here={codeAt(lock.shape, play.code)}
        isOutdated={!solved}
        pick={(code) => store.apply(tool === "toggle" ? { toggle: code } : { code: [tool, code] })}
        features={{
          start: indexOf(start),
          target: indexOf(target),
          way: layers.way ? way : undefined,
          blockedTurns: distances?.blockedTurns ?? NO_TURNS,
          culprits: layers.culprits ? reasons?.culprits : null,
          remedy: layers.remedy ? remedy : null,
        }}
      />
      <div class="layers" role="group" aria-label="Highlights">
        {layer("way", "Path", "The way that the steps take")}
        {layer("culprits", "Culprits", "Blockages that alone give this answer", reasons?.culprits)}
        {isShut
          ? layer("remedy", "To lift", "The fewest blockages whose removal makes a way", remedy)
          : layer(
              "remedy",
              "Seal",
              "The fewest further codes whose blocking leaves no way",
              remedy,
            )}
      </div>
      <Legend show={show} most={shading?.most} hasWalls={Boolean(distances?.blockedTurns.length)} />
    </div>
  );
}

export function MapCard(bench: Bench): JSX.Element {
  const { mapSize, notation } = bench.lock;
  const [show, setShow] = useState<Show>("turns");
  return (
    <section class="card" aria-labelledby="map">
      <div class="card-head">
        <h2 id="map">Map {mapSize && <span class="hint">of {counted(mapSize, "code")}</span>}</h2>
        {mapSize && (
          <Choice label="What the colours show" options={SHOWS} value={show} onChange={setShow} />
        )}
      </div>
      {mapSize ? (
        <Mapped key={notation} {...bench} size={mapSize} show={show} />
      ) : (
        <p class="empty">This lock has too many codes for a map. The steps are still the fewest.</p>
      )}
    </section>
  );
}
