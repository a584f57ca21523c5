// The page's side of a worker.

import { InputError } from "./common";
import type { Call, CallReply, Failure, Request } from "./protocol";
// Inlined, because a page that is opened from the disk may not start a worker from a file.
import EngineWorker from "./worker?worker&inline";

/** The library's messages start with their place, if they have one. */
const PLACE = /^line (\d+)(?:, column (\d+))?:/;

export function errorOf({ message, isInput }: Failure): Error {
  if (!isInput) return new Error(`Gridsmith has failed; please report this bug. ${message}`);
  const [, line, column] = PLACE.exec(message) ?? [];
  return new InputError(message, line ? Number(line) : null, column ? Number(column) : null);
}

export function spawn<Reply>(onReply: (reply: Reply | Failure) => void): Worker {
  const worker = new EngineWorker();
  worker.onmessage = ({ data }: MessageEvent<Reply>) => onReply(data);
  worker.onerror = ({ message }) => onReply({ kind: "failure", message, isInput: false });
  return worker;
}

interface Waiting {
  call: Call;
  resolve(value: unknown): void;
  reject(error: Error): void;
}

/** A worker that answers calls in their order. One that has failed is replaced. */
export class Caller {
  private worker = this.spawn();
  private readonly waiting: Waiting[] = [];

  call<T>(call: Call): Promise<T> {
    this.post(call);
    return new Promise((resolve, reject) => this.waiting.push({ call, resolve: (it) => resolve(it as T), reject }));
  }

  /** Its calls are never answered. */
  terminate(): void {
    this.worker.terminate();
  }

  private spawn(): Worker {
    const worker: Worker = spawn<CallReply>((reply) => worker === this.worker && this.settle(reply));
    return worker;
  }

  private post(call: Call): void {
    this.worker.postMessage({ kind: "call", ...call } satisfies Request);
  }

  private settle(reply: CallReply): void {
    const first = this.waiting.shift();
    if (!first) return;
    if (reply.kind === "reply") return first.resolve(JSON.parse(reply.json));
    first.reject(errorOf(reply));
    if (reply.isInput) return;
    this.worker.terminate();
    this.worker = this.spawn();
    this.waiting.forEach(({ call }) => this.post(call));
  }
}
