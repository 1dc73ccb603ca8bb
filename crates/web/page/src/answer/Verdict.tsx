import type { ComponentChildren, JSX } from "preact";
import type { Description } from "../engine/types";
import type { Search } from "../state/useSearch";
import { CommandLine } from "../ui/CommandLine";
import { Icon } from "../ui/Icon";
import { counted, grouped } from "../words";

interface Props {
  description: Description;
  search: Search;
  about?: string;
}

interface Saying {
  state: "faulty" | "refused" | "stopped" | "searching" | "solved" | "shut";
  badge: ComponentChildren;
  headline: string;
  detail: string;
}

const FIELDS = { lock: "lock", start: "start", target: "target", blocked: "list of blockages" };

function saying({ description: { lock, faults }, search, about }: Props): Saying {
  const badge = <Icon name="warning" />;
  const faulty = (["lock", "start", "target", "blocked"] as const).find((field) => faults[field]);
  if (faulty) {
    const headline = `The ${FIELDS[faulty]} cannot be read.`;
    return { state: "faulty", badge, headline, detail: "See the message under Notation." };
  }
  if (lock?.noSearch) {
    return {
      state: "refused",
      badge,
      headline: "Too large for the page.",
      detail: `${lock.noSearch} The command takes it:`,
    };
  }
  if (search.solved) {
    const { turns, freeTurns, headline } = search.solved.answer;
    const free =
      freeTurns === null
        ? "There is no way even with nothing blocked."
        : freeTurns === turns
          ? "No way is shorter."
          : `With nothing blocked it takes ${counted(freeTurns, "turn")}.`;
    const state = turns === null ? "shut" : "solved";
    return {
      state,
      badge: turns === null ? "−1" : grouped(turns),
      headline,
      detail: `${about ?? ""} ${free}`,
    };
  }
  if (search.stopped) {
    return {
      state: "stopped",
      badge,
      headline: search.stopped,
      detail: "Search again, or use the command:",
    };
  }
  const detail = `The lock has ${counted(lock?.size ?? 0, "code")}.`;
  return { state: "searching", badge: <span class="spinner" />, headline: "Searching…", detail };
}

function goToEditor(): void {
  const place =
    document.querySelector<HTMLElement>(".notation [aria-invalid=true]") ??
    document.getElementById("editor");
  place?.focus({ preventScroll: true });
  place?.scrollIntoView();
}

/** The answer to the puzzle as it is now, or why there is none. It never shows an older one. */
export function Verdict(props: Props): JSX.Element {
  const {
    description: { command },
    search,
  } = props;
  const { state, badge, headline, detail } = saying(props);
  return (
    <section class="verdict" data-state={state} aria-label="Answer">
      <div class="badge" aria-hidden="true">
        {badge}
      </div>
      <div class="saying" role="status">
        <h2>{headline}</h2>
        <p>{detail}</p>
      </div>
      {state === "searching" && (
        <button type="button" class="late" onClick={search.cancel}>
          Cancel
        </button>
      )}
      {state === "stopped" && (
        <button type="button" onClick={search.retry}>
          Search again
        </button>
      )}
      <button type="button" class="to-editor" onClick={goToEditor}>
        Edit
      </button>
      {(state === "refused" || state === "stopped") && command && (
        <CommandLine line={command.answer} file={command.file} />
      )}
    </section>
  );
}
