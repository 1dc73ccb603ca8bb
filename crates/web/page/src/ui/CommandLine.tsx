import type { JSX } from "preact";
import type { Command } from "../engine/types";
import { CopyButton } from "./CopyButton";

function download({ name, text }: NonNullable<Command["file"]>): void {
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function CommandLine({ line, file }: { line: string; file: Command["file"] }): JSX.Element {
  return (
    <div class="command">
      <code tabIndex={0}>{line}</code>
      <div class="row">
        <CopyButton label="Copy command" icon="copy" text={() => line} />
        {file && (
          <button type="button" onClick={() => download(file)}>
            Save {file.name}
          </button>
        )}
      </div>
    </div>
  );
}
