// These mirror the types of the Rust crate. A code is its index, with the left wheel the highest.

export type Code = number;

/** The four fields, exactly as typed. */
export interface Puzzle {
  lock: string;
  start: string;
  target: string;
  blocked: string;
}
export type FieldName = keyof Puzzle;

export interface Wheel {
  slots: number;
  isSlider: boolean;
}

export interface Term {
  wheel: number;
  step: number;
}

export interface Shape {
  wheels: Wheel[];
  moves: Term[][];
  isOneWay: boolean;
}

export interface Lock {
  notation: string;
  size: number;
  shape: Shape;
  letters: string[];
  moveNames: string[];
  /** Why the page will not search it, and why it will not map it. */
  noSearch: string | null;
  noMap: string | null;
}

export interface Command {
  answer: string;
  plot: string;
  file: { name: string; text: string } | null;
}

export interface Description {
  lock: Lock | null;
  start: Code | null;
  target: Code | null;
  faults: Record<FieldName, string | null>;
  /** Present when no field has a fault. */
  command: Command | null;
}

export type Edit = { toggle: Code } | { start: Code } | { target: Code } | { shape: Shape };

export interface Edited {
  puzzle: Puzzle;
  dropped: number;
}

export interface Step {
  instruction: string;
  /** The move's place among the lock's, and how often it is made; negative if backwards. */
  index: number;
  times: number;
  /** The turns made by the end of this step, and the code that shows then. */
  until: number;
  to: string;
}

export interface Answer {
  turns: number | null;
  freeTurns: number | null;
  headline: string;
  steps: Step[];
}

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

export interface Marks {
  codes: Code[];
  turns: [Code, Code][];
}

export interface Reasons {
  words: string;
  culprits: Marks | null;
  seal: Marks | null;
  lift: Marks;
}

export interface Input {
  name: string;
  format: string | null;
  lock: string | null;
  choice: number;
  target: string;
}

export interface Opened {
  names: string[];
  count: number;
  puzzle: Puzzle | null;
  note: string | null;
}

export interface Axis {
  /** The wheels nested along it, outermost first. */
  wheels: number[];
  /** Where each cell begins, how long one is, and how long all are. */
  edges: number[];
  cell: number;
  length: number;
}

export interface Axes {
  across: Axis;
  down: Axis;
  /** The wheel that has a slice of the map for each slot. */
  sliced: number | null;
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
