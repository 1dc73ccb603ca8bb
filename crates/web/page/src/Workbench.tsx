import type { ComponentChildren, JSX } from "preact";
import { useMemo, useRef } from "preact/hooks";
import { Verdict } from "./answer/Verdict";
import { Why } from "./answer/Why";
import type { Bench } from "./bench";
import { BoardEditor } from "./editor/BoardEditor";
import { CaseEditor } from "./editor/CaseEditor";
import { ChestEditor } from "./editor/ChestEditor";
import { Notation } from "./editor/Notation";
import { describe, type Description, type Puzzle } from "./engine";
import { SourceCard } from "./input/SourceCard";
import { Player } from "./lock/Player";
import { MapCard } from "./map/MapCard";
import { MazeEditor } from "./maze/MazeEditor";
import { usePlay } from "./state/usePlay";
import { useSearch } from "./state/useSearch";
import type { Theme } from "./state/useTheme";
import type { Store } from "./state/useWork";

/** While a lock is half typed, the last one that could be read stays drawn, so that nothing moves. */
function useDrawn(description: Description, original: Puzzle): Description {
  const last = useRef({ description, original });
  if (description.lock || last.current.original !== original) {
    last.current = { description, original };
  }
  return last.current.description;
}

/** The editor that is open, with the answer above it. */
export function Workbench({ store, theme }: { store: Store; theme: Theme }): JSX.Element {
  const { editor, puzzle, original } = store.work;
  const description = useMemo(() => describe(puzzle), [puzzle]);
  const drawn = useDrawn(description, original);
  const { lock } = drawn;
  const search = useSearch(store.work, description);
  const play = usePlay(puzzle, drawn.start ?? lock?.letters.map(() => 0) ?? [0], search);
  const { faults } = description;
  const bench: Bench | null = lock && { ...drawn, lock, faults, store, search, play, theme };

  const source = <SourceCard key="source" store={store} />;
  const notation = <Notation key="notation" store={store} faults={faults} asked={search.asked} />;
  const player = bench && <Player key="player" {...bench} />;
  const why = <Why key="why" search={search} />;
  const layOut = (): [string, ComponentChildren[]] => {
    if (puzzle.kind === "maze") {
      const maze = bench && <MazeEditor maze={puzzle} {...bench} />;
      return ["maze", [source, maze, [player, why, notation]]];
    }
    if (editor === "board" && bench && lock?.board) {
      return [
        "board",
        [[<BoardEditor key="board" board={lock.board} {...bench} />, notation], player],
      ];
    }
    const controls =
      editor === "case"
        ? [source, <CaseEditor key="case" store={store} faults={faults} />]
        : [bench && <ChestEditor key="chest" {...bench} />];
    return ["lock", [[...controls, notation], [player, why], bench && <MapCard {...bench} />]];
  };
  const [layout, columns] = layOut();

  return (
    <main
      class="workbench"
      data-layout={layout}
      data-unread={store.work.source?.status === "refused"}
    >
      <Verdict work={store.work} description={description} search={search} />
      {columns.map((cards, at) => (
        <div key={at} class="column">
          {cards}
        </div>
      ))}
    </main>
  );
}
