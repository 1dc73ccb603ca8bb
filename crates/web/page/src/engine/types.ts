// The records that Rust declares, and what the page adds to them.

import type { Answer, Input, Opened, Puzzle, Reasons } from "../../engine/engine";

export type {
  Answer,
  Atlas as Axes,
  Axis,
  Command,
  Described as Lock,
  Description,
  Edit,
  Edited,
  Input,
  Marks,
  Opened,
  Puzzle,
  Reasons,
  Shape,
  Step,
  Term,
  Wheel,
} from "../../engine/engine";

/** A code is its index, with the left wheel the highest. */
export type Code = number;
export type FieldName = keyof Puzzle;

export const BLOCKED = 0xffff_ffff;
export const CUT_OFF = 0xffff_fffe;
export const NO_CODE = 0xffff_ffff;

export interface Solved {
  answer: Answer;
  /** The start, and the code after each turn of the steps. */
  way: Uint32Array;
  /** Each code's turns, then each code's free turns, then the ends of each blocked turn. */
  map: Uint32Array;
}

/** What a worker can be asked, and what it says in return. */
export interface Jobs {
  search: { request: { puzzle: Puzzle }; reply: { solved: Solved } | { reasons: Reasons } };
  left: { request: { puzzle: Puzzle; from: Code }; reply: { turns: number | null } };
  open: { request: { input: Input; bytes: Uint8Array }; reply: Opened };
}

export type ToWorker =
  | { job: "load"; module: WebAssembly.Module }
  | { [Job in keyof Jobs]: { job: Job } & Jobs[Job]["request"] }[keyof Jobs];

export type FromWorker = { reply: Jobs[keyof Jobs]["reply"] } | { failure: string } | "done";
