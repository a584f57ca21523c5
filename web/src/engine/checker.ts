// Runs the referee so that a slow proof never holds up the next edit.

import type { Call } from "./protocol";
import { Caller } from "./threads";

/** A check that is no longer wanted may run this many milliseconds in all, as a new worker costs about as much. */
const PATIENCE = 20;

interface Running {
  began: number;
  /** It never rejects. */
  ended: Promise<unknown>;
}

/** Only the latest check counts. A slow one loses its worker, and a spare that is ready takes over. */
export class Checker {
  private caller = new Caller();
  private spare = new Caller();
  private running: Running | null = null;
  private latest: { drop(): void } | null = null;

  /** Gives `null` if a later check has taken its place. */
  check<T>(call: Promise<Call>): Promise<T | null> {
    this.latest?.drop();
    return new Promise((resolve, reject) => {
      const turn = (this.latest = { drop: () => resolve(null) });
      this.run<T>(call, () => this.latest === turn).then(resolve, reject);
    });
  }

  private async run<T>(preparing: Promise<Call>, isLatest: () => boolean): Promise<T | null> {
    const call = await preparing;
    const left = this.running ? this.running.began + PATIENCE - performance.now() : 0;
    if (left > 0) await Promise.race([this.running?.ended, new Promise((resolve) => setTimeout(resolve, left))]);
    if (!isLatest()) return null;
    if (this.running) {
      this.caller.terminate();
      [this.caller, this.spare] = [this.spare, new Caller()];
    }
    const result = this.caller.call<T>(call);
    const end = (): void => {
      if (this.running === running) this.running = null;
    };
    const running: Running = { began: performance.now(), ended: result.then(end, end) };
    this.running = running;
    return result;
  }
}
