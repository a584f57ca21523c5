// The messages between the page and its workers, and between the workers of one search.

import type { Progress, PuzzleName } from "./common";

/** One of the methods in `web/wasm`, with its argument as JSON or, for `decode`, as a file. */
export interface Call {
  puzzle: PuzzleName;
  module: WebAssembly.Module;
  method: string;
  argument: Uint8Array;
}

export type Request =
  | ({ kind: "call" } & Call)
  /** A leader has a port to each follower, and a follower has one to its leader. */
  | ({ kind: "search"; isLeader: boolean; ports: MessagePort[]; seconds: number | null } & Call)
  | { kind: "stop" };

export interface Failure {
  kind: "failure";
  message: string;
  /** Otherwise it is a bug, or the memory has run out, and the worker is of no more use. */
  isInput: boolean;
}

export type CallReply = { kind: "reply"; json: string } | Failure;

export type Standing = Omit<Progress, "workers">;

export type SearchReply =
  | { kind: "progress"; standing: Standing }
  /** The last answer is being written, which can take longer than the others. */
  | { kind: "finishing" }
  /** One that is not `isNew` repeats the last, or says why there is none. */
  | { kind: "answer"; standing: Standing; json: string; isNew: boolean; isLast: boolean }
  | Failure;

/** What a leader tells its followers after each has bred its share of a generation. */
export interface Round {
  messages: Uint8Array[];
  /** The share of the time that is gone. */
  spent: number;
}
