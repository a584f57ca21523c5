// The workers of one search. The leader keeps the clock, passes every rank's children on to all, and tells the page.
// They talk over ports of their own and set no timers, so neither a busy page nor a background tab slows them.

import type { Round, SearchReply, Standing } from "./protocol";

/** See `web/wasm/src/lib.rs`. */
export interface Search {
  step(spent: number): Uint8Array | undefined;
  deliver(message: Uint8Array): void;
  status(): string;
  answer(isLast: boolean): string;
}

interface Status extends Omit<Standing, "seconds"> {
  isOver: boolean;
  revision: number;
}

/** The page hears no more often than this, in milliseconds. */
const INTERVAL = 100;
/** A report holds up every rank, so the search runs this many times as long between two. */
const SEARCH_PER_REPORT = 40;

const statusOf = (search: Search): Status => JSON.parse(search.status()) as Status;

/** The next message on `port`. A sender waits for a reply, so none is missed. */
function receive<T>(port: MessagePort): Promise<T> {
  return new Promise((resolve) => (port.onmessage = ({ data }: MessageEvent<T>) => resolve(data)));
}

export async function follow(search: Search, leader: MessagePort): Promise<void> {
  let spent = 0;
  do {
    const mine = search.step(spent);
    if (!mine) continue;
    leader.postMessage(mine);
    const round = await receive<Round>(leader);
    round.messages.forEach((message) => search.deliver(message));
    spent = round.spent;
  } while (!statusOf(search).isOver);
}

export class Leader {
  private readonly began = performance.now();
  private readonly loopback = new MessageChannel();
  private isFinished = false;
  private revision = 0;
  private breedingTime = 0;
  /** The times before which the page is told no more. */
  private nextAnswer = 0;
  private nextProgress = 0;

  constructor(
    private readonly search: Search,
    private readonly followers: MessagePort[],
    private readonly seconds: number | null,
  ) {}

  async run(): Promise<void> {
    // The page always has an answer to fall back on, should it have to end a long step.
    this.tellAnswer(statusOf(this.search), false);
    let spent = 0;
    let theirs = this.listen();
    while (!this.isFinished) {
      const before = performance.now();
      const mine = this.search.step(spent);
      if (mine) {
        this.breedingTime = performance.now() - before;
        const messages = [mine, ...(await theirs)];
        theirs = this.listen();
        spent = this.seconds === null ? 0 : this.seconds > 0 ? this.elapsed() / this.seconds : 1;
        this.followers.forEach((port) => port.postMessage({ messages, spent } satisfies Round));
        messages.forEach((message) => this.search.deliver(message));
      }
      const isSuspended = mine !== undefined && mine.length > 0;
      if (!isSuspended) {
        this.tell();
        await this.hearStop();
      }
    }
  }

  /** Gives the page the last answer. */
  finish(): void {
    if (this.isFinished) return;
    this.isFinished = true;
    postMessage({ kind: "finishing" } satisfies SearchReply);
    this.tellAnswer(statusOf(this.search), true);
  }

  private listen(): Promise<Uint8Array[]> {
    return Promise.all(this.followers.map(receive<Uint8Array>));
  }

  /** Lets the worker's other messages in. */
  private hearStop(): Promise<unknown> {
    this.loopback.port1.postMessage(null);
    return receive(this.loopback.port2);
  }

  private elapsed(): number {
    return (performance.now() - this.began) / 1000;
  }

  private standing({ work, done, score }: Status): Standing {
    return { seconds: this.elapsed(), work, done, score };
  }

  private tell(): void {
    if (this.isFinished) return;
    const [status, now] = [statusOf(this.search), performance.now()];
    if (status.isOver) return this.finish();
    // An answer that waited through a long step would be lost if the page ended that step.
    if (status.revision !== this.revision && now + this.breedingTime >= this.nextAnswer) {
      this.tellAnswer(status, false);
    } else if (now >= this.nextProgress) {
      postMessage({ kind: "progress", standing: this.standing(status) } satisfies SearchReply);
      this.nextProgress = now + INTERVAL;
    }
  }

  private tellAnswer(status: Status, isLast: boolean): void {
    const before = performance.now();
    const [json, isNew] = [this.search.answer(isLast), status.revision !== this.revision];
    postMessage({ kind: "answer", standing: this.standing(status), json, isNew, isLast } satisfies SearchReply);
    const now = performance.now();
    this.revision = status.revision;
    this.nextAnswer = now + Math.max(INTERVAL, SEARCH_PER_REPORT * (now - before));
  }
}
