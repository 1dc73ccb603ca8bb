import type { JSX } from "preact";
import { NumberBox } from "../editor/NumberBox";
import type { Store } from "../state/useWork";
import type { Work } from "../state/work";
import { IconButton } from "../ui/Icon";
import { counted, grouped } from "../words";
import { withHow } from "./sources";

/** Chooses among an input's cases. It names one only while that is the one shown. */
export function Cases({ store }: { store: Store }): JSX.Element {
  const { source } = store.work;
  const { names = [], count = 0 } = source?.opened ?? {};
  const choice = source?.request.how.choice ?? 0;
  const isNamed = count > 0 && source?.status !== "edited";
  const withChoice = (work: Work, choice: number): Work => {
    if (!source || choice < 0 || choice >= count)
      throw new Error(`There are ${counted(count, "case")}.`);
    return withHow(work, source, { choice });
  };
  const choose = (choice: number): void => store.change((work) => withChoice(work, choice));
  return (
    <div class="row cases">
      <IconButton
        icon="left"
        label="Previous case"
        onClick={count > 0 && choice > 0 && (() => choose(choice - 1))}
      />
      {count > names.length ? (
        <NumberBox
          label="Case"
          store={store}
          value={isNamed ? choice + 1 : null}
          take={(work, number) => withChoice(work, number - 1)}
        />
      ) : (
        <select
          aria-label="Case"
          disabled={count === 0}
          value={isNamed ? choice : -1}
          onChange={(event) => choose(Number(event.currentTarget.value))}
        >
          <option value={-1} hidden>
            {count > 0 ? "Edited" : "No cases"}
          </option>
          {names.map((name, at) => (
            <option key={at} value={at}>
              {name}
            </option>
          ))}
        </select>
      )}
      <IconButton
        icon="right"
        label="Next case"
        onClick={choice + 1 < count && (() => choose(choice + 1))}
      />
      <span class="hint">{isNamed && `${grouped(choice + 1)} of ${grouped(count)}`}</span>
    </div>
  );
}
