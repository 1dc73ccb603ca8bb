import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { Header } from "./Header";
import { Verdict } from "./answer/Verdict";
import { Why } from "./answer/Why";
import { Controls } from "./editor/Controls";
import { Notation } from "./editor/Notation";
import { Paste } from "./editor/Paste";
import { describe, edit } from "./engine/calls";
import type { Edit, Edited } from "./engine/types";
import { examples } from "./examples";
import { LockCard } from "./lock/LockCard";
import { MapCard } from "./map/MapCard";
import { isSamePuzzle } from "./state/address";
import { usePlay } from "./state/usePlay";
import { usePuzzle } from "./state/usePuzzle";
import { useSearch } from "./state/useSearch";
import { useTheme } from "./state/useTheme";

export function App(): JSX.Element {
  const state = usePuzzle();
  const { puzzle, change } = state;
  const description = useMemo(() => describe(puzzle), [puzzle]);
  const search = useSearch(puzzle, description);
  const play = usePlay(puzzle, description.start ?? 0, search.solved);
  const [theme, flipTheme] = useTheme();
  const example = examples.find((one) => isSamePuzzle(one.puzzle, puzzle));

  const apply = (wanted: Edit): Edited => {
    const edited = edit(puzzle, wanted);
    change(edited.puzzle);
    return edited;
  };

  return (
    <>
      <Header state={state} example={example} theme={theme} flipTheme={flipTheme} />
      <main>
        <Verdict description={description} search={search} about={example?.about} />
        <div class="column">
          <LockCard description={description} search={search} play={play} />
          <Why search={search} />
        </div>
        <MapCard
          description={description}
          search={search}
          here={play.code}
          theme={theme}
          apply={apply}
          undo={state.undo}
        />
        <div class="editor" id="editor" tabIndex={-1}>
          <Paste puzzle={puzzle} lock={description.lock} change={change} />
          <Controls puzzle={puzzle} description={description} apply={apply} />
          <Notation puzzle={puzzle} description={description} change={change} />
        </div>
      </main>
      <footer>Every answer is exact, and is found in this tab. Nothing is sent anywhere.</footer>
    </>
  );
}
