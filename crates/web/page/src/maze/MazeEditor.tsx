import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Bench } from "../bench";
import { editing, NumberField } from "../editor/NumberBox";
import type { Drawing, Maze, Puzzle } from "../engine";
import type { Cell } from "../map/atlas";
import type { Tool } from "../map/useGestures";
import { withPuzzle } from "../state/work";
import { Choice } from "../ui/Choice";
import { IconButton } from "../ui/Icon";
import { Tick } from "../ui/Tick";
import { useIdentity } from "../ui/useIdentity";
import { MazeChart } from "./MazeChart";

const TOOLS = { wall: "Wall", erase: "Erase", start: "Start", target: "Target", pan: "Pan" };
type ToolName = keyof typeof TOOLS;

function pair({ row, column }: Cell): [number, number] {
  return [row, column];
}

export function MazeEditor({ maze, ...bench }: Bench & { maze: Maze }): JSX.Element {
  const { store, start, target } = bench;
  const { original } = store.work;
  const [chosen, choose] = useState<{ name: ToolName; original: Puzzle }>();
  const [adds, setAdds] = useState(false);
  // A picture marks no start and no target, so those come first.
  const needed = !start ? "start" : !target ? "target" : "wall";
  const name = chosen?.original === original ? chosen.name : needed;

  const draw = (drawing: Drawing): void => store.apply({ draw: drawing });
  const place = (end: "start" | "target"): Tool => ({
    pick: (cell) => draw(adds ? { add: [end, pair(cell)] } : { place: [end, pair(cell)] }),
  });
  const tools: Record<ToolName, Tool> = {
    wall: { draw: (cells) => draw({ wall: cells.map(pair) }) },
    erase: { draw: (cells) => draw({ erase: cells.map(pair) }) },
    start: place("start"),
    target: place("target"),
    pan: {},
  };
  const option = (
    label: string,
    key: "isDiagonal" | "cutsCorners" | "hasLengths",
    about: string,
  ): JSX.Element => (
    <Tick
      title={about}
      checked={maze[key]}
      disabled={key !== "isDiagonal" && !maze.isDiagonal}
      onChange={(isOn) =>
        store.change((work) =>
          withPuzzle(work, { ...maze, kind: "maze", [key]: isOn }, work.drafts),
        )
      }
    >
      {label}
    </Tick>
  );

  return (
    <section class="card maze" aria-label="Your maze">
      <div class="row">
        <Choice
          label="Tool"
          options={TOOLS}
          value={name}
          onChange={(name) => choose({ name, original })}
        />
        <IconButton icon="undo" label="Take back the last edit" onClick={store.undo} />
      </div>
      <div class="sizes">
        <NumberField
          label="Rows"
          store={store}
          value={maze.rows}
          take={editing((rows) => ({ draw: { resize: [rows, maze.columns] } }))}
        />
        <NumberField
          label="Columns"
          store={store}
          value={maze.columns}
          take={editing((columns) => ({ draw: { resize: [maze.rows, columns] } }))}
        />
        <button
          type="button"
          class="plain"
          title="Swap walls and floor"
          onClick={() => draw("invert")}
        >
          Invert
        </button>
        <button type="button" class="plain" onClick={() => draw("clear")}>
          Clear walls
        </button>
      </div>
      <MazeChart
        key={useIdentity(original)}
        {...bench}
        maze={maze}
        tool={tools[name]}
        isErasing={name === "erase"}
      />
      <div class="options">
        {option("Diagonal steps", "isDiagonal", "Eight ways to step, not four")}
        {option("Cut corners", "cutsCorners", "A diagonal step may brush past a wall")}
        {option("Count lengths", "hasLengths", "A diagonal step counts as √2, not as 1")}
        <Tick
          title="The tools then add starts and targets, and the nearest pair is joined"
          checked={adds}
          onChange={setAdds}
        >
          Several starts and targets
        </Tick>
      </div>
    </section>
  );
}
