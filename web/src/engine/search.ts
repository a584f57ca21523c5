// Starts a search in workers of its own, watches it, and ends it.

import type { Limits, PuzzleName, Run, Watcher } from "./common";
import { prepare } from "./modules";
import type { Request, SearchReply } from "./protocol";
import { errorOf, spawn } from "./threads";

/** How a puzzle uses several workers: they breed one population, they race from different seeds, or there is one. */
export type Sharing = "population" | "race" | "alone";

export interface Job<Answer> {
  puzzle: PuzzleName;
  method: string;
  input: unknown;
  sharing: Sharing;
  parse(json: string): Answer;
}

const MOST_WORKERS = 64;
/** Each works out the bound for itself, in up to some hundreds of megabytes. */
const MOST_RAILROAD_WORKERS = 8;
/** The milliseconds in which a search that is stopped may end its step. Otherwise its latest answer is its last. */
const GRACE = 600;
/** The seconds by which a step that cannot be interrupted, such as a long proof, may overrun the limit. */
const OVERRUN = 3;
/** A longer delay would overflow, and fire at once. */
const LONGEST_TIMER = 2 ** 31 - 1;

function countWorkers({ puzzle, sharing }: Job<unknown>, { workers, work }: Limits): number {
  // The winner of a race is a matter of chance, and a run that is bounded by work must repeat.
  if (sharing === "alone" || (sharing === "race" && work !== undefined)) return 1;
  const most = puzzle === "railroads" ? MOST_RAILROAD_WORKERS : MOST_WORKERS;
  return Math.max(1, Math.min(most, Math.floor(workers ?? navigator.hardwareConcurrency)));
}

export class Search<Answer> implements Run<Answer> {
  readonly result: Promise<Answer>;
  private resolve!: (answer: Answer) => void;
  private reject!: (error: unknown) => void;
  private readonly workers: Worker[];
  private readonly timers: ReturnType<typeof setTimeout>[] = [];
  private best: Answer | undefined;
  private state: "running" | "stopping" | "ended" = "running";

  constructor(
    private readonly job: Job<Answer>,
    private readonly limits: Limits,
    private readonly watcher: Watcher<Answer>,
  ) {
    const result = new Promise<Answer>((resolve, reject) => ([this.resolve, this.reject] = [resolve, reject]));
    this.result = result.finally(() => this.end());
    const length = countWorkers(job, limits);
    this.workers = Array.from({ length }, () => spawn<SearchReply>((reply) => this.hear(reply)));
    this.start().catch(this.reject);
  }

  readonly stop = (): void => {
    if (this.state !== "running") return;
    this.state = "stopping";
    if (this.best !== undefined) this.askForLastAnswer();
  };

  private async start(): Promise<void> {
    const { puzzle, method, input, sharing } = this.job;
    const { seconds = null, work = null, seed = 1, population = null } = this.limits;
    const ranks = this.workers.length;
    const channels = sharing === "population" ? this.workers.slice(1).map(() => new MessageChannel()) : [];
    const startOne = async (worker: Worker, rank: number): Promise<void> => {
      const call = await prepare(puzzle, method, [input, { seconds, work, seed, population, rank, ranks }]);
      const toLeader = channels[rank - 1]?.port2;
      const ports = toLeader ? [toLeader] : channels.map((channel) => channel.port1);
      worker.postMessage({ kind: "search", ...call, isLeader: !toLeader, ports, seconds } satisfies Request, ports);
    };
    await Promise.all(this.workers.map(startOne));
  }

  private hear(reply: SearchReply): void {
    if (this.state === "ended") return;
    if (reply.kind === "failure") return this.reject(errorOf(reply));
    if (reply.kind === "finishing") return this.awaitLastAnswer();
    const progress = { ...reply.standing, workers: this.workers.length };
    if (reply.kind === "answer") {
      const isFirst = this.best === undefined;
      const answer = (this.best = this.job.parse(reply.json));
      if (reply.isLast) this.resolve(answer);
      else if (isFirst) this.onStarted();
      if (reply.isNew) this.watcher.onAnswer?.(answer, progress);
    }
    this.watcher.onProgress?.(progress);
  }

  private onStarted(): void {
    const delay = 1000 * ((this.limits.seconds ?? Infinity) + OVERRUN);
    if (this.state === "stopping") this.askForLastAnswer();
    else if (delay < LONGEST_TIMER) this.timers.push(setTimeout(this.stop, delay));
  }

  private askForLastAnswer(): void {
    this.workers[0]?.postMessage({ kind: "stop" } satisfies Request);
    this.timers.push(setTimeout(() => this.resolve(this.best as Answer), GRACE));
  }

  private awaitLastAnswer(): void {
    this.state = "stopping";
    this.cancelTimers();
  }

  private end(): void {
    this.state = "ended";
    this.workers.forEach((worker) => worker.terminate());
    this.cancelTimers();
  }

  private cancelTimers(): void {
    this.timers.forEach((timer) => clearTimeout(timer));
  }
}
