const WHOLE = new Intl.NumberFormat("en");
const COMPACT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 4 });
const SCIENTIFIC = new Intl.NumberFormat("en", { notation: "scientific", maximumSignificantDigits: 3 });

export const whole = (value: number): string => WHOLE.format(value);

/** A few characters for any size, as on an axis. */
export function short(value: number): string {
  return Math.abs(value) < 1e15 ? COMPACT.format(value) : SCIENTIFIC.format(value).toLowerCase();
}

export const counted = (count: number, noun: string): string => `${whole(count)} ${noun}${count === 1 ? "" : "s"}`;

/** "quad-uranium", "box_speed" and "gasBurner" as words, with a capital. */
export function spoken(name: string): string {
  const words = name
    .replace(/(?<=[a-z]{2})[A-Z](?=[a-z])/g, (letter) => ` ${letter.toLowerCase()}`)
    .replace(/[-_]/g, " ");
  return capital(words);
}

export const capital = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** About `count` round values, evenly spaced, from at most `low` to at least `high`. */
export function ticks(low: number, high: number, count: number): number[] {
  const span = high - low || Math.abs(high) || 1;
  const power = 10 ** Math.floor(Math.log10(span / count));
  const step = power * ([1, 2, 5].find((factor) => span / (power * factor) <= count) ?? 10);
  const first = Math.floor(low / step);
  const steps = Math.max(1, Math.ceil(high / step) - first);
  return Array.from({ length: steps + 1 }, (_, index) => (first + index) * step);
}
