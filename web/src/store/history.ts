/** A value with its undo and redo. */
export interface History<T> {
  past: readonly T[];
  present: T;
  future: readonly T[];
  /** Edits that follow one another with the same gesture, such as one stroke of the brush, undo as one. */
  gesture?: string;
}

const MOST_STEPS = 200;

export function edited<T>(history: History<T>, present: T, gesture?: string): History<T> {
  if (JSON.stringify(present) === JSON.stringify(history.present)) return history;
  const continues = gesture !== undefined && gesture === history.gesture;
  const past = continues ? history.past : [...history.past, history.present].slice(-MOST_STEPS);
  return { past, present, future: [], gesture };
}

export function undone<T>(history: History<T>): History<T> {
  const present = history.past.at(-1);
  if (present === undefined) return history;
  return { past: history.past.slice(0, -1), present, future: [history.present, ...history.future] };
}

export function redone<T>(history: History<T>): History<T> {
  const [present, ...future] = history.future;
  if (present === undefined) return history;
  return { past: [...history.past, history.present], present, future };
}
