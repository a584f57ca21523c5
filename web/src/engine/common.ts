// What all six puzzles share. Every value here is plain JSON, and every text is plain text that may quote a user's.

export type PuzzleName = "ic2" | "reactor" | "game" | "railroads" | "refraction" | "tetris";

/** Input that the engine refuses. The message is the command's, and names the line if there is one. */
export class InputError extends Error {
  override name = "InputError";
  /** Counted from 1. */
  readonly line: number | null;
  readonly column: number | null;

  constructor(message: string, line: number | null = null, column: number | null = null) {
    super(message);
    this.line = line;
    this.column = column;
  }
}

export interface Figure {
  name: string;
  value: number;
  /** The value as the command prints it, such as "1,046,400". */
  text: string;
  /** May be empty. */
  unit: string;
}

export interface Report {
  /** Is it stable, valid or solved? */
  verdict: "yes" | "no" | "unknown";
  /** The most important first. */
  figures: Figure[];
  /** The result in whole sentences, the headline first. */
  sentences: string[];
  warnings: string[];
  /** The answer as the command reads it back: a code, rows of symbols, atoms or a record. */
  answer: string | null;
  /** The keys of the command's `--json`. */
  json: Record<string, unknown>;
  /** Only for `Puzzle.picture`. */
  scene: unknown;
}

export interface Plot {
  xLabel: string;
  yLabel: string;
  series: { name: string; points: [x: number, y: number][] }[];
}

export interface Example<Input> {
  name: string;
  about: string;
  input: Input;
}

export interface Limits {
  /** Without this or `work`, a search goes on until it is stopped or has finished. */
  seconds?: number;
  /** Generations, or the width of Tetris's beam. The answer is then the command's, given the same population. */
  work?: number;
  /** By default 1. */
  seed?: number;
  /** By default it fits the workers. */
  population?: number;
  /** By default one for each core. */
  workers?: number;
}

export interface Progress {
  seconds: number;
  /** Generations, or Tetris's pieces placed. */
  work: number;
  /** The share that is done, from 0 to 1, if the search has a limit. */
  done: number | null;
  /** The goal's figure for the best answer so far. */
  score: number | null;
  workers: number;
}

export interface Watcher<Answer> {
  /** Up to ten times a second, between steps. */
  onProgress?: (progress: Progress) => void;
  /** Each time the referee has accepted a better answer. */
  onAnswer?: (answer: Answer, progress: Progress) => void;
}

export interface Run<Answer> {
  /** The last answer with its full report, which says why if none was found. Bad input rejects it. */
  readonly result: Promise<Answer>;
  /** Ends the search at once. `result` then gives the best so far. */
  stop(): void;
}

/** Its module loads at the first call. Every promise rejects with an `InputError` on bad input. */
export interface Puzzle<Input, Checked, Answer> {
  /** The first is modest, and is the one to open on. */
  examples(): Promise<Example<Input>[]>;
  /** The referee's verdict. It gives `null` if a later check has taken its place, which it never delays. */
  check(input: Input): Promise<Checked | null>;
  solve(input: Input, limits?: Limits, watcher?: Watcher<Answer>): Run<Answer>;
  /** The command's picture of a report, as SVG. */
  picture(report: Report): Promise<string>;
  /** A dropped file's text, in any encoding that the command reads. */
  decode(file: Uint8Array): Promise<string>;
}
