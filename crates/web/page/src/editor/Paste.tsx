import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { formats } from "../engine/calls";
import type { Lock, Opened, Puzzle } from "../engine/types";
import { isSamePuzzle } from "../state/address";
import type { PuzzleState } from "../state/usePuzzle";
import { Fault } from "../ui/Fault";
import { IconButton } from "../ui/Icon";
import { isTyping, useWindowEvent } from "../ui/useWindowEvent";
import { counted, grouped } from "../words";
import { NumberBox } from "./NumberBox";
import { type Source, useInput } from "./useInput";

const PASTED = "pasted";

interface CasesProps {
  opened: Opened;
  choice: number;
  choose: (choice: number) => void;
}

function Cases({ opened: { names, count }, choice, choose }: CasesProps): JSX.Element {
  const chooseNumber = (number: number): boolean => {
    const isThere = Number.isInteger(number) && number >= 1 && number <= count;
    if (isThere) choose(number - 1);
    return isThere;
  };
  return (
    <div class="row cases">
      <IconButton
        icon="left"
        label="Previous case"
        onClick={choice > 0 && (() => choose(choice - 1))}
      />
      {count > names.length ? (
        <NumberBox label="Case" value={choice + 1} least={1} most={count} onCommit={chooseNumber} />
      ) : (
        <select
          aria-label="Case"
          value={choice}
          onChange={(event) => choose(event.currentTarget.selectedIndex)}
        >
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
      <span class="hint">
        {grouped(choice + 1)} of {counted(count, "case")}
      </span>
    </div>
  );
}

interface Props {
  puzzle: Puzzle;
  lock: Lock | null;
  change: PuzzleState["change"];
}

/** Takes text or a file, whether it comes to this card or anywhere on the page. */
export function Paste({ puzzle, lock, change }: Props): JSX.Element {
  const [text, setText] = useState("");
  const [source, setSource] = useState<Source>();
  const [how, setHow] = useState<Pick<Source, "format" | "lock">>({ format: null, lock: null });
  const [isHovered, setHovered] = useState(false);
  const { isDone, fault, opened } = useInput(source, puzzle.target, (read) => change(read, PASTED));
  const [card, picker] = [useRef<HTMLElement>(null), useRef<HTMLInputElement>(null)];

  const takeText = (typed: string): void => {
    setText(typed);
    setSource(
      typed.trim() ? { ...how, name: PASTED, data: new Blob([typed]), choice: 0 } : undefined,
    );
  };
  const takeFile = (file: File): void =>
    setSource({ ...how, name: file.name, data: file, choice: 0 });
  const take = (event: Event, transfer: DataTransfer | null): void => {
    const [file, typed] = [transfer?.files[0], transfer?.getData("text/plain")];
    if (file) takeFile(file);
    else if (typed && !isTyping(event)) takeText(typed);
    else return;
    event.preventDefault();
  };
  const readAs = (changed: Partial<typeof how>): void => {
    setHow({ ...how, ...changed });
    setSource(source && { ...source, ...changed, choice: 0 });
  };
  useWindowEvent("paste", (event) => take(event, event.clipboardData));
  useWindowEvent("dragover", (event) => {
    if (!isTyping(event)) event.preventDefault();
    setHovered(true);
  });
  useWindowEvent("dragleave", (event) => setHovered(event.relatedTarget !== null));
  useWindowEvent("drop", (event) => {
    setHovered(false);
    take(event, event.dataTransfer);
  });
  // What was dropped elsewhere on the page must not fail out of sight.
  useLayoutEffect(() => {
    if (fault) card.current?.scrollIntoView({ block: "nearest" });
  }, [fault]);

  const isShown = opened?.puzzle && isSamePuzzle(opened.puzzle, puzzle);
  const locks = [...new Set([how.lock, lock?.notation])].filter((one) => typeof one === "string");
  return (
    <section ref={card} class="card paste" aria-labelledby="paste" aria-busy={!isDone}>
      <div class="card-head">
        <h2 id="paste">Paste or drop a puzzle</h2>
        <button type="button" class="plain" onClick={() => picker.current?.click()}>
          Open a file
        </button>
        <input
          ref={picker}
          type="file"
          hidden
          onChange={({ currentTarget }) => {
            const file = currentTarget.files?.[0];
            if (file) takeFile(file);
            currentTarget.value = "";
          }}
        />
      </div>
      <textarea
        aria-label="Pasted text"
        aria-invalid={fault !== undefined && source?.name === PASTED}
        aria-describedby="paste-fault"
        rows={source ? 4 : 2}
        spellcheck={false}
        placeholder="A LeetCode test, a judge’s input, JSON, CSV or a list of codes"
        value={text}
        onInput={(event) => takeText(event.currentTarget.value)}
      />
      <Fault
        id="paste-fault"
        message={fault && `${fault.replace(/\.$/, "")}. The puzzle shown is still the earlier one.`}
      />
      {!isDone && <p class="hint late">Reading…</p>}
      {source && opened && opened.count > 1 && (
        <Cases
          opened={opened}
          choice={source.choice}
          choose={(choice) => setSource({ ...source, choice })}
        />
      )}
      {source && isDone && isShown && (
        <p class="hint" role="status">
          Showing <bdi>{opened.names[source.choice] ?? `case ${source.choice + 1}`}</bdi>.{" "}
          {opened.note}
        </p>
      )}
      {source && (
        <div class="fields">
          <label class="field">
            Format
            <select
              value={how.format ?? ""}
              onChange={(event) => readAs({ format: event.currentTarget.value || null })}
            >
              <option value="">recognise it</option>
              {formats().map((format) => (
                <option key={format}>{format}</option>
              ))}
            </select>
          </label>
          <label class="field">
            Read on
            <select
              value={how.lock ?? ""}
              onChange={(event) => readAs({ lock: event.currentTarget.value || null })}
            >
              <option value="">its own lock</option>
              {locks.map((one) => (
                <option key={one}>{one}</option>
              ))}
            </select>
          </label>
        </div>
      )}
      {isHovered && <div class="drop-zone">Drop it to solve it</div>}
    </section>
  );
}
