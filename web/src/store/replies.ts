import { effect, signal, untracked, type ReadonlySignal } from "@preact/signals";

/** The engine's latest reply to a question that keeps changing. */
export interface Reply<Question, Value> {
  question: Question;
  /** `null` if the engine refused the question. */
  value: Value | null;
  /** The latest value that there has been. */
  lastValue: Value | null;
  error: Error | null;
}

/** Asks again whenever `question` changes, and drops replies that come too late. `null` asks nothing. */
export function replies<Question, Value>(
  question: ReadonlySignal<Question | null>,
  ask: (question: Question) => Promise<Value | null>,
): ReadonlySignal<Reply<Question, Value> | null> {
  const reply = signal<Reply<Question, Value> | null>(null);
  effect(() => {
    const asked = question.value;
    if (asked === null) return;
    let isLatest = true;
    untracked(() => ask(asked)).then(
      (value) => {
        if (isLatest && value !== null) reply.value = { question: asked, value, lastValue: value, error: null };
      },
      (error: Error) => {
        if (isLatest) reply.value = { question: asked, value: null, lastValue: reply.peek()?.lastValue ?? null, error };
      },
    );
    return () => {
      isLatest = false;
    };
  });
  return reply;
}
