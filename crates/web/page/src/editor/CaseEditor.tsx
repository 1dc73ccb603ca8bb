import type { JSX } from "preact";
import { TextField, type Typed } from "./TextField";

export function CaseEditor(typed: Typed): JSX.Element {
  return (
    <section class="card" aria-labelledby="case">
      <h2 id="case">The case</h2>
      <div class="fields">
        <TextField {...typed} name="blocked" label="Deadends" hint="The codes that jam the lock." />
        <TextField {...typed} name="start" label="Start" />
        <TextField {...typed} name="target" label="Target" />
      </div>
    </section>
  );
}
