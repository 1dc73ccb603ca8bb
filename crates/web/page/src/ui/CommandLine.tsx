import type { JSX } from "preact";
import type { Command, SavedFile } from "../engine";
import { CopyButton } from "./CopyButton";

function download({ name, text }: SavedFile): void {
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function CommandLine({ line, file }: Partial<Command>): JSX.Element {
  return (
    <div class="command">
      <code tabIndex={0}>{line}</code>
      <div class="row">
        <CopyButton label="Copy command" icon="copy" text={line !== undefined && (() => line)} />
        {file && (
          <button type="button" title={file.name} onClick={() => download(file)}>
            Save its file
          </button>
        )}
      </div>
    </div>
  );
}
