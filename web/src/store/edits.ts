/** `record` with that key set, or without it for `null`. */
export function withEntry<T>(record: Record<string, T>, key: string, value: T | null): Record<string, T> {
  const others = Object.entries(record).filter(([other]) => other !== key);
  return Object.fromEntries(value === null ? others : [...others, [key, value]]);
}

/** `list` with that item, or without it. */
export function withItem<T>(list: T[], item: T, isIn: boolean): T[] {
  return [...list.filter((other) => other !== item), ...(isIn ? [item] : [])];
}
