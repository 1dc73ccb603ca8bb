import type { JSX } from "preact";
import { examples } from "../examples";
import type { Store } from "../state/useWork";
import { isSettled, workOn } from "../state/work";

export function Examples({ store: { work, change } }: { store: Store }): JSX.Element {
  const { editor } = work;
  return (
    <div class="examples" role="group" aria-label="Examples">
      <span class="hint">Try</span>
      {examples[editor].map(({ name, about, puzzle }) => (
        <button
          key={name}
          type="button"
          title={about}
          aria-pressed={puzzle === work.puzzle && isSettled(work)}
          onClick={() => change(() => workOn({ editor, puzzle }))}
        >
          {name}
        </button>
      ))}
    </div>
  );
}
