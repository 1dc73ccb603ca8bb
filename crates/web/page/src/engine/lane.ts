import type { Job, Outcome, Request } from "./jobs";
import { engineModule } from "./load";
// Its code is part of the page's, so a worker can start with no connection.
import EngineWorker from "./worker?worker&inline";

/** How long unwanted work may run on. Most ends sooner, and a new worker costs more than that. */
const GRACE_MS = 100;

interface Task<Name extends Job> {
  request: Request<Name>;
  onEnd: (outcome: Outcome<Name>) => void;
}

/**
 * A worker for one kind of job, where only the latest request matters. A busy worker reads no
 * messages, and memory cannot be shared without headers from the host, so it is stopped by ending it.
 */
export class Lane<Name extends Job> {
  private worker?: Worker;
  private running?: Task<Name>;
  private wanted?: Task<Name>;
  private deadline?: number;

  constructor(private readonly job: Name) {}

  /** Replaces any earlier task. Returns a function that withdraws this one. */
  run(request: Request<Name>, onEnd: Task<Name>["onEnd"]): () => void {
    const task = (this.wanted = { request, onEnd });
    this.advance();
    return () => {
      if (this.wanted !== task) return;
      this.wanted = undefined;
      this.advance();
    };
  }

  private advance(): void {
    if (this.running) {
      this.deadline ??= window.setTimeout(() => this.finish({ isSound: false }), GRACE_MS);
    } else if (this.wanted) {
      this.running = this.wanted;
      this.worker ??= this.spawn();
      this.worker.postMessage({ job: this.job, request: this.running.request });
    }
  }

  private finish({ isSound }: { isSound: boolean }): void {
    if (!isSound) {
      this.worker?.terminate();
      this.worker = undefined;
    }
    clearTimeout(this.deadline);
    if (this.wanted === this.running) this.wanted = undefined;
    this.running = this.deadline = undefined;
    this.advance();
  }

  private spawn(): Worker {
    const worker = new EngineWorker();
    const hear = (outcome: Outcome<Name>): void => {
      if (worker !== this.worker) return;
      const task = this.running === this.wanted ? this.running : undefined;
      // A failure may be a trap, which leaves the worker's memory in any state.
      this.finish({ isSound: "reply" in outcome });
      task?.onEnd(outcome);
    };
    worker.onmessage = ({ data }: MessageEvent<Outcome<Name>>) => hear(data);
    worker.onerror = () => hear({ failure: "The solver could not start." });
    worker.postMessage({ module: engineModule() });
    return worker;
  }
}
