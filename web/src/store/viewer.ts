import { batch, computed, signal, type ReadonlySignal } from "@preact/signals";
import type * as v from "valibot";
import type { Puzzle, Report } from "../engine";
import { replies } from "./replies";
import { Search } from "./search";
import { Work } from "./work";

/** The state of a puzzle that is only posed and watched. Its input holds the answer as text, so that it is stored. */
export class Viewer<Input, Shown extends { report: Report }> {
  readonly work: Work<Input>;
  readonly search: Search;
  /** A search's answer, or else the input as it stands. While that is in error, the last that was not. */
  readonly shown: ReadonlySignal<Shown | null>;
  readonly isChecking: ReadonlySignal<boolean>;
  readonly error: ReadonlySignal<Error | null>;
  private readonly found = signal<{ input: Input; answer: Shown } | null>(null);

  constructor(
    name: string,
    readonly engine: Puzzle<Input, Shown, Shown>,
    schema: v.GenericSchema<unknown, Input>,
    private readonly answerKey: keyof Input,
    seconds: number,
  ) {
    this.work = new Work(name, schema, async () => this.withAnswer((await engine.examples())[0]!.input, ""));
    this.search = new Search(seconds);
    const answer = computed(() =>
      this.found.value?.input === this.work.present.value ? this.found.value.answer : null,
    );
    const checking = replies(
      computed(() => (answer.value ? null : this.work.present.value)),
      (input) => engine.check(input),
    );
    this.shown = computed(() => answer.value ?? checking.value?.lastValue ?? null);
    this.isChecking = computed(() => !answer.value && checking.value?.question !== this.work.present.value);
    this.error = computed(() => (answer.value ? null : (checking.value?.error ?? null)));
    this.work.present.subscribe((input) => {
      if (input !== this.found.peek()?.input) this.search.abandon();
    });
  }

  /** The answer in view, as text. A check's report does not repeat it. */
  answerText(): string {
    const stored = this.work.present.value?.[this.answerKey];
    return this.shown.value?.report.answer ?? (typeof stored === "string" ? stored : "");
  }

  async load(link: string | null): Promise<void> {
    await this.work.load();
    if (link !== null) await this.work.follow(link, (input) => this.work.edit(input));
  }

  /** Poses another problem, to which the old answer does not belong. */
  pose(input: Input, gesture?: string): void {
    this.work.edit(this.withAnswer(input, ""), gesture);
  }

  /** Opens the first of these readings of a text that the engine takes, or else rejects with the first's error. */
  async openFirst(...readings: Input[]): Promise<void> {
    const errors: unknown[] = [];
    for (const input of readings) {
      try {
        await this.engine.check(input);
        return this.work.edit(input);
      } catch (error) {
        errors.push(error);
      }
    }
    throw errors[0];
  }

  solve(): Promise<void> {
    return this.work.attempt(async () => {
      const input = this.work.present.value!;
      const last = await this.search.start<Shown>(
        (limits, watcher) => this.engine.solve(this.withAnswer(input, ""), limits, watcher),
        (answer) => (this.found.value = { input, answer }),
      );
      if (!last?.report.answer) return;
      const answered = this.withAnswer(input, last.report.answer);
      if (JSON.stringify(answered) === JSON.stringify(input)) return;
      batch(() => {
        this.found.value = { input: answered, answer: last };
        this.work.edit(answered);
      });
    });
  }

  private withAnswer(input: Input, answer: string): Input {
    return { ...input, [this.answerKey]: answer };
  }
}
