import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { Examples } from "../editor/Examples";
import { stepOf } from "../editor/TextField";
import { formats, type Opening } from "../engine";
import type { Store } from "../state/useWork";
import { workOn } from "../state/work";
import { Cases } from "./Cases";
import { withFiles, withHow, withText } from "./sources";

const CASE = {
  title: "Paste or drop a case",
  sample: 'deadends = ["0201", "0101"], target = "0202"\n\nor a judge’s input, JSON or CSV',
};
const MAZE = {
  title: "Paste or drop a maze",
  sample: "S.#..\n..#.E\n\nor a .map, a PNG or a .npy",
};

function How({ store }: { store: Store }): JSX.Element {
  const { source } = store.work;
  const control = (name: "format" | "lock" | "walls") => ({
    disabled: !source,
    value: source?.request.how[name] ?? "",
    onInput: (event: Event & { currentTarget: { value: string } }) => {
      const how: Partial<Opening> = { [name]: event.currentTarget.value };
      if (source)
        store.change(() => withHow(store.work, source, how), stepOf(event, `read ${name}`));
    },
  });
  return (
    <details>
      <summary>How to read it</summary>
      <div class="fields three">
        <label class="field">
          Format
          <select {...control("format")}>
            <option value="">any</option>
            {formats().map((format) => (
              <option key={format}>{format}</option>
            ))}
          </select>
        </label>
        <label class="field">
          On the lock
          <input type="text" placeholder="10^4" autocapitalize="off" {...control("lock")} />
        </label>
        <label class="field">
          Walls are
          <input type="text" placeholder="#@X" autocapitalize="off" {...control("walls")} />
        </label>
      </div>
    </details>
  );
}

/** The text or the files that the puzzle is read from. A paste takes the place of all the text. */
export function SourceCard({ store }: { store: Store }): JSX.Element {
  const { work } = store;
  const { source, editor } = work;
  const { title, sample } = editor === "maze" ? MAZE : CASE;
  const picker = useRef<HTMLInputElement>(null);
  const files = source?.text === undefined ? source?.request.files : undefined;

  const onInput = (event: Event & { currentTarget: HTMLTextAreaElement }): void => {
    const [text, step] = [event.currentTarget.value, stepOf(event, "source")];
    const how = step && !files ? source?.request.how : undefined;
    store.change(
      () => (text ? withText(work, text, how && { ...how, choice: 0 }) : workOn(work)),
      step,
    );
  };
  return (
    <section class="card" aria-labelledby="source-title">
      <Examples store={store} />
      <div class="card-head">
        <h2 id="source-title">{title}</h2>
        <button type="button" class="plain" onClick={() => picker.current?.click()}>
          Open files
        </button>
        <input
          ref={picker}
          type="file"
          multiple
          hidden
          onChange={({ currentTarget }) => {
            const chosen = [...(currentTarget.files ?? [])];
            if (chosen.length > 0) store.change(() => withFiles(work, chosen));
            currentTarget.value = "";
          }}
        />
      </div>
      <textarea
        id="source"
        aria-label="Pasted text"
        aria-invalid={source?.status === "refused"}
        rows={4}
        wrap={editor === "maze" ? "off" : undefined}
        spellcheck={false}
        autocapitalize="off"
        data-edited={source?.status === "edited"}
        placeholder={files ? `From ${files.map(({ name }) => name).join(", ")}` : sample}
        value={source?.text ?? ""}
        onInput={onInput}
      />
      <Cases store={store} />
      <How store={store} />
    </section>
  );
}
