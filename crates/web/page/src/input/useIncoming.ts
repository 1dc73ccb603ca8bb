import { useLayoutEffect, useState } from "preact/hooks";
import { Lane } from "../engine/lane";
import type { Screen } from "../state/useScreen";
import { withOpened } from "../state/work";
import { isTyping, useWindowEvent } from "../ui/useWindowEvent";
import { withFiles, withText } from "./sources";

const lane = new Lane("open");

/** Takes what is pasted or dropped anywhere, and reads each new input. Returns whether a drop hovers. */
export function useIncoming({ store, show }: Screen): boolean {
  const [isHovered, setHovered] = useState(false);
  const { source } = store.work;

  useLayoutEffect(() => {
    if (source?.status !== "reading") return;
    return lane.run(source.request, (outcome) => {
      const none = { names: [], count: 0, puzzle: null };
      const opened = "reply" in outcome ? outcome.reply : { ...none, fault: outcome.failure };
      store.amend((work) => (work.source === source ? withOpened(work, source, opened) : work));
    });
  }, [source]);

  const take = (event: Event, transfer: DataTransfer | null): void => {
    const [files, text] = [[...(transfer?.files ?? [])], transfer?.getData("text/plain") ?? ""];
    // A spreadsheet copies its cells with a picture of them, and a file manager a file with its name.
    const isText = text.trim() !== "" && !files.some(({ name }) => text.includes(name));
    const isForField = isTyping(event) && (event.target as Element).id !== "source";
    if (isText ? isForField : files.length === 0) return;
    event.preventDefault();
    store.change((work) => (isText ? withText(work, text) : withFiles(work, files)));
    show("work");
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
  return isHovered;
}
