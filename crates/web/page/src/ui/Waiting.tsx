import type { JSX } from "preact";
import type { Job } from "../engine/jobs";
import type { Running } from "../engine/useJob";

/** Stands in for what a job has yet to give, with a way to stop it or to run it again. */
export function Waiting({ job, idle }: { job: Running<Job>; idle: string }): JSX.Element {
  const { isBusy, failure, stop, retry } = job;
  return (
    <div class="row late">
      <p class="hint">{isBusy ? "Searching…" : (failure ?? idle)}</p>
      {(isBusy || failure) && (
        <button type="button" onClick={isBusy ? stop : retry}>
          {isBusy ? "Stop" : "Again"}
        </button>
      )}
    </div>
  );
}
