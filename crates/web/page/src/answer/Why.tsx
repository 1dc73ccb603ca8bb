import type { JSX } from "preact";
import type { Search } from "../state/useSearch";

/** The library's sentences. A line that it indents goes on with a list of codes. */
function Words({ text }: { text: string }): JSX.Element {
  const sentences = text.split(/\n(?! )/).filter((sentence) => sentence.trim());
  return (
    <>
      {sentences.map((sentence, at) => {
        const [lead, list] = sentence.split(/(?<=:)\s+/);
        return (
          <p key={at}>
            {lead} {list && <code>{list}</code>}
          </p>
        );
      })}
    </>
  );
}

export function Why({ search }: { search: Search }): JSX.Element {
  const { reasons, solved, stopped, isBusy, cancel, retry } = search;
  return (
    <section class="card why" aria-labelledby="why" aria-busy={isBusy}>
      <h2 id="why">Why</h2>
      {reasons ? (
        <Words text={reasons.words} />
      ) : !solved ? (
        <p class="hint late">The reasons come with the answer.</p>
      ) : (
        <div class="row late">
          <p class="hint">{stopped ?? "Looking for the culprits and the seal…"}</p>
          <button type="button" onClick={stopped ? retry : cancel}>
            {stopped ? "Search again" : "Cancel"}
          </button>
        </div>
      )}
    </section>
  );
}
