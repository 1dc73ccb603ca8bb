import type { JSX } from "preact";
import type { Search } from "../state/useSearch";
import { Waiting } from "../ui/Waiting";

/** The library's sentences. A line that it indents goes on with a list of codes. */
function Words({ text }: { text: string }): JSX.Element {
  const sentences = text.split(/\n(?! )/).filter((sentence) => sentence.trim());
  return (
    <>
      {sentences.map((sentence, at) => {
        const [lead, list] = sentence.split(/(?<=:)\s+(?!row )/);
        return (
          <p key={at}>
            {lead} {list && <code>{list}</code>}
          </p>
        );
      })}
    </>
  );
}

export function Why({ search: { reasons } }: { search: Search }): JSX.Element {
  return (
    <section class="card why" aria-labelledby="why" aria-busy={!reasons.reply}>
      <h2 id="why">Why</h2>
      <div class="reasons">
        {reasons.reply ? (
          <Words text={reasons.reply.words} />
        ) : (
          <Waiting job={reasons} idle="The reasons come with the answer." />
        )}
      </div>
    </section>
  );
}
