import type { ComponentChildren, JSX } from "preact";
import type { Description, Fault, Way } from "../engine";
import { examples } from "../examples";
import type { Search } from "../state/useSearch";
import type { Work } from "../state/work";
import { Icon } from "../ui/Icon";
import { counted, grouped, sentence } from "../words";

interface Props {
  work: Work;
  description: Description;
  search: Search;
}

interface Saying {
  state: "faulty" | "waiting" | "searching" | "solved" | "shut";
  headline: string;
  detail: string;
  badge?: ComponentChildren;
  action?: [string, () => void];
}

const FIELDS = { lock: "lock", start: "start", target: "target", blocked: "list of blockages" };

function showFault(): void {
  document.querySelector<HTMLElement>("[aria-invalid=true]")?.focus();
}

function faulty(headline: string, detail: string): Saying {
  return { state: "faulty", headline, detail: sentence(detail) };
}

function ofFault({ field, reason }: Fault, { puzzle }: Work): Saying {
  const action: Saying["action"] = ["Show", showFault];
  if (reason) return { ...faulty(`The ${FIELDS[field]} cannot be read.`, reason), action };
  const waiting = { state: "waiting", badge: "?", headline: `There is no ${field} yet.` } as const;
  return puzzle.kind === "maze"
    ? { ...waiting, detail: `Pick its cell with the tool for the ${field}.` }
    : { ...waiting, detail: "Type it in, or pick it on the map.", action };
}

function ofWay({ turns, freeTurns, length, headline }: Way, { editor, puzzle }: Work): Saying {
  const about = examples[editor].find((example) => example.puzzle === puzzle)?.about;
  const figure =
    length !== null
      ? `Its length is ${Number(length.toFixed(6))}.`
      : freeTurns !== null && freeTurns !== turns && puzzle.kind === "lock"
        ? `With nothing blocked it takes ${counted(freeTurns, "turn")}.`
        : turns === null
          ? "Every way has been ruled out."
          : "No way is shorter.";
  return {
    state: turns === null ? "shut" : "solved",
    badge: turns === null ? "−1" : grouped(turns),
    headline,
    detail: `${about ?? ""} ${figure}`,
  };
}

function saying({ work, description, search: { answer } }: Props): Saying {
  const { source, drafts } = work;
  const [[label, draft] = [], fault] = [Object.entries(drafts)[0], description.faults[0]];
  const busy = { state: "searching", badge: <span class="spinner" /> } as const;
  if (source?.status === "reading") return { ...busy, headline: "Reading…", detail: "" };
  if (source?.status === "refused") {
    const what = source.opened?.count ? "case" : source.text === undefined ? "file" : "paste";
    return faulty(`The ${what} was not read.`, source.opened?.fault ?? "");
  }
  if (label && draft) {
    return { ...faulty(`Check “${label}”.`, draft.fault), action: ["Show", showFault] };
  }
  if (fault) return ofFault(fault, work);
  if (answer.reply) return ofWay(answer.reply.way, work);
  if (answer.failure) {
    const stopped = faulty("The search ended without an answer.", answer.failure);
    return { ...stopped, action: ["Again", answer.retry] };
  }
  return { ...busy, headline: "Searching…", detail: "", action: ["Stop", answer.stop] };
}

/**
 * The answer to what the user has entered, or why there is none. Every notice goes here too: this
 * bar is always in view and never changes its height, so nothing else has to move.
 */
export function Verdict(props: Props): JSX.Element {
  const { state, badge, headline, detail, action } = saying(props);
  const notice = state === "faulty" ? undefined : props.work.notice;
  return (
    <section class="verdict" data-state={state} aria-label="Answer">
      <div class="badge" aria-hidden="true">
        {badge ?? <Icon name="warning" />}
      </div>
      <div class="saying" role="status">
        <h2>{headline}</h2>
        <p id="verdict-detail" data-notice={notice !== undefined}>
          {notice ?? detail}
        </p>
      </div>
      {action && (
        <button type="button" class="late" onClick={action[1]}>
          {action[0]}
        </button>
      )}
    </section>
  );
}
