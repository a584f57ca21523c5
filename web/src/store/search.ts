import { batch, signal } from "@preact/signals";
import type { Limits, Progress, Run, Watcher } from "../engine";

/** A search as the page shows it. It goes on while another puzzle is in view. */
export class Search {
  /** `null` is until it is stopped. */
  readonly seconds = signal<number | null>(null);
  readonly isRunning = signal(false);
  readonly progress = signal<Progress | null>(null);
  /** The best score over time. */
  readonly curve = signal<[seconds: number, score: number][]>([]);
  private run: Run<unknown> | null = null;
  /** Each press of Solve has a new seed, so it can find something else. */
  private seed = 0;

  constructor(seconds: number) {
    this.seconds.value = seconds;
  }

  /** Calls `show` with each better answer and with the last, which it gives unless abandoned. Rejects on bad input. */
  async start<Answer>(
    solve: (limits: Limits, watcher: Watcher<Answer>) => Run<Answer>,
    show: (answer: Answer) => void,
  ): Promise<Answer | null> {
    this.abandon();
    const run: Run<Answer> = solve(
      { seconds: this.seconds.value ?? undefined, seed: ++this.seed },
      {
        onProgress: (progress) => {
          if (this.run === run) this.progress.value = progress;
        },
        onAnswer: (answer, progress) => {
          if (this.run !== run) return;
          batch(() => {
            this.progress.value = progress;
            if (progress.score !== null) this.curve.value = [...this.curve.value, [progress.seconds, progress.score]];
            show(answer);
          });
        },
      },
    );
    this.run = run;
    this.isRunning.value = true;
    try {
      const answer = await run.result;
      if (this.run !== run) return null;
      show(answer);
      return answer;
    } catch (error) {
      if (this.run === run) throw error;
      return null;
    } finally {
      if (this.run === run) {
        this.run = null;
        this.isRunning.value = false;
      }
    }
  }

  /** Ends it with the best answer so far. */
  stop(): void {
    this.run?.stop();
  }

  /** Ends it and forgets it, as when its problem is no longer the player's. */
  abandon(): void {
    this.run?.stop();
    this.run = null;
    batch(() => {
      this.isRunning.value = false;
      this.progress.value = null;
      this.curve.value = [];
    });
  }
}
