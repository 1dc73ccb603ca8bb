import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Code, Description, Edit, Lock, Marks } from "../engine/types";
import type { Search } from "../state/useSearch";
import type { Theme } from "../state/useTheme";
import { Choice } from "../ui/Choice";
import { CommandLine } from "../ui/CommandLine";
import { Fault } from "../ui/Fault";
import { IconButton } from "../ui/Icon";
import { counted, grouped, messageOf } from "../words";
import { Chart } from "./Chart";
import { distancesOf, shade, type Show, styleOf } from "./shading";

const SHOWS = { turns: "Distance", detour: "Detour" };
const TOOLS = { toggle: "Block or free", start: "Set start", target: "Set target" };
const NO_TURNS: [Code, Code][] = [];

interface Props {
  description: Description;
  search: Search;
  here: Code;
  theme: Theme;
  apply: (edit: Edit) => unknown;
  undo?: () => void;
}

function Legend({
  show,
  most,
  hasWalls,
}: {
  show: Show;
  most?: number;
  hasWalls: boolean;
}): JSX.Element {
  const key = (kind: string, name: string): JSX.Element => (
    <li>
      <i class={`key ${kind}`} />
      {name}
    </li>
  );
  return (
    <ul class="legend" aria-label="Legend">
      {most !== undefined && most > 0 && (
        <li>
          0<i class="key ramp" />
          {counted(most, show === "turns" ? "turn" : "extra turn")}
        </li>
      )}
      {show === "detour" && key("direct", "no detour")}
      {key("blocked", "blocked")}
      {hasWalls && key("wall", "blocked turn")}
      {key("cut-off", "cut off")}
      {key("start", "start")}
      {key("target", "target")}
    </ul>
  );
}

function Mapped({
  lock,
  description,
  search,
  here,
  theme,
  apply,
  undo,
  show,
}: Props & { lock: Lock; show: Show }): JSX.Element {
  const [tool, setTool] = useState<keyof typeof TOOLS>("toggle");
  const [layers, setLayers] = useState({ way: true, culprits: false, remedy: false });
  const [refusal, setRefusal] = useState<{ of: Description; message: string }>();
  const { solved, reasons } = search;
  const drawn = search.latest?.solved;
  const distances = useMemo(() => drawn && distancesOf(drawn, lock.size), [drawn]);
  const shading = useMemo(
    () => distances && shade(distances, show, theme),
    [distances, show, theme],
  );

  const isShut = drawn?.answer.turns === null;
  const remedy = isShut ? reasons?.lift : reasons?.seal;
  const pick = (code: Code): void => {
    try {
      apply({ [tool]: code } as Edit);
    } catch (error) {
      setRefusal({
        of: description,
        message: `First mend the list of blockages: ${messageOf(error)}`,
      });
    }
  };
  const layer = (
    name: keyof typeof layers,
    label: string,
    about: string,
    marks?: Marks | null,
  ): JSX.Element => (
    <label class="layer" title={about}>
      <input
        type="checkbox"
        checked={layers[name]}
        disabled={marks === null}
        onChange={() => setLayers({ ...layers, [name]: !layers[name] })}
      />
      <i class={`key ${name}`} />
      {label}
      {marks && <span class="hint">{grouped(marks.codes.length + marks.turns.length)}</span>}
    </label>
  );

  return (
    <div class="mapped" style={styleOf(show, theme)}>
      <div class="row">
        <Choice label="What picking a code does" options={TOOLS} value={tool} onChange={setTool} />
        <IconButton icon="undo" label="Take back the last edit" onClick={undo} />
      </div>
      <Fault message={refusal?.of === description ? refusal.message : null} />
      <Chart
        key={lock.notation}
        lock={lock}
        here={here}
        distances={distances}
        shading={shading}
        isOutdated={!solved}
        pick={pick}
        features={{
          start: description.start,
          target: description.target,
          way: layers.way ? solved?.way : undefined,
          blockedTurns: distances?.blockedTurns ?? NO_TURNS,
          culprits: layers.culprits ? reasons?.culprits : null,
          remedy: layers.remedy ? remedy : null,
        }}
      />
      <Legend show={show} most={shading?.most} hasWalls={Boolean(distances?.blockedTurns.length)} />
      <div class="row layers" role="group" aria-label="Highlights">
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
    </div>
  );
}

export function MapCard(props: Props): JSX.Element {
  const { lock, command } = props.description;
  const [show, setShow] = useState<Show>("turns");
  const isMapped = lock !== null && !lock.noMap;
  return (
    <section class="card" aria-labelledby="map">
      <div class="card-head">
        <h2 id="map">Map {lock && <span class="hint">of {counted(lock.size, "code")}</span>}</h2>
        {isMapped && (
          <Choice label="What the colours show" options={SHOWS} value={show} onChange={setShow} />
        )}
      </div>
      {isMapped ? (
        <Mapped {...props} lock={lock} show={show} />
      ) : (
        <>
          <p class="empty">{lock?.noMap ?? "The map is drawn once the lock can be read."}</p>
          {command && !lock?.noSearch && <CommandLine line={command.plot} file={command.file} />}
        </>
      )}
    </section>
  );
}
