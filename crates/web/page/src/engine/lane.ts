import { engineModule } from "./load";
import type { FromWorker, Jobs } from "./types";

/** How long unwanted work may run on. Most ends sooner, and a new worker costs more than that. */
const GRACE_MS = 100;

interface Task<Job extends keyof Jobs> {
  request: Jobs[Job]["request"];
  onReply: (reply: Jobs[Job]["reply"]) => void;
  onFailure: (message: string) => void;
}

/**
 * A worker for one kind of job, where only the latest request matters. A busy worker reads no
 * messages, and memory cannot be shared without headers from the host, so it is stopped by ending it.
 */
export class Lane<Job extends keyof Jobs> {
  private worker?: Worker;
  private running?: Task<Job>;
  private wanted?: Task<Job>;
  private deadline?: number;

  constructor(private readonly job: Job) {}

  /** Replaces any earlier task. Returns a function that withdraws this one. */
  run(task: Task<Job>): () => void {
    this.wanted = task;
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
      this.worker.postMessage({ job: this.job, ...this.running.request });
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
    const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    const hear = (message: FromWorker): void => {
      if (worker !== this.worker) return;
      const listener = this.running === this.wanted ? this.running : undefined;
      if (message === "done") {
        this.finish({ isSound: true });
      } else if ("reply" in message) {
        listener?.onReply(message.reply);
      } else {
        // A trap may have left its memory in any state.
        this.finish({ isSound: false });
        listener?.onFailure(message.failure);
      }
    };
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => hear(data);
    worker.onerror = () => hear({ failure: "The solver could not start." });
    worker.postMessage({ job: "load", module: engineModule() });
    return worker;
  }
}
