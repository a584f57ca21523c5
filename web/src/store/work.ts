import { computed, signal } from "@preact/signals";
import * as v from "valibot";
import { NewerFormat } from "./format";
import { edited, redone, undone, type History } from "./history";
import { unpack } from "./link";
import { Slot } from "./storage";

export interface Notice {
  tone: "good" | "warning" | "bad";
  text: string;
}

/** So much of the undo history outlives a reload. A browser gives all the puzzles about five million characters. */
const STORED_STEPS = 20;
const STORED_CHARACTERS = 200_000;

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** What the player has entered for one puzzle. It has an undo history, survives a reload and opens from a link. */
export class Work<T> {
  readonly notice = signal<Notice | null>(null);
  private readonly history = signal<History<T> | null>(null);
  private readonly slot: Slot<{ present: T; past: T[] }>;
  private loading: Promise<void> | undefined;

  /** `null` until it has loaded. */
  readonly present = computed(() => this.history.value?.present ?? null);
  readonly canUndo = computed(() => Boolean(this.history.value?.past.length));
  readonly canRedo = computed(() => Boolean(this.history.value?.future.length));

  constructor(
    readonly name: string,
    private readonly schema: v.GenericSchema<unknown, T>,
    private readonly firstExample: () => Promise<T>,
  ) {
    const stored = v.object({ present: schema, past: v.array(schema) }) as v.GenericSchema<
      unknown,
      { present: T; past: T[] }
    >;
    this.slot = new Slot(`gridsmith/${name}`, stored, (text) => this.say("warning", text));
  }

  say(tone: Notice["tone"], text: string): void {
    this.notice.value = { tone, text };
  }

  /** Clears the notice, and puts there the error of `action` if it has one. */
  async attempt(action: () => Promise<unknown>, source = ""): Promise<void> {
    this.notice.value = null;
    try {
      await action();
    } catch (error) {
      this.say("bad", source + messageOf(error));
    }
  }

  /** Takes up the stored work, or else the first example. */
  load(): Promise<void> {
    return (this.loading ??= this.restore().catch((error: unknown) => {
      this.loading = undefined;
      this.say("bad", messageOf(error));
    }));
  }

  /** Gives `open` what a link carries. */
  async follow(link: string, open: (value: T) => void): Promise<void> {
    try {
      open(v.parse(this.schema, await unpack(link)));
      this.say("good", "Opened the link. Undo brings back what you had before.");
    } catch (error) {
      const cause =
        error instanceof NewerFormat ? error.message : "It is damaged, or was cut short when it was copied.";
      this.say("bad", `This link cannot be opened. ${cause} Your own work is unchanged.`);
    }
  }

  edit(present: T, gesture?: string): void {
    this.step((history) => edited(history, present, gesture));
  }

  undo(): void {
    this.step(undone);
  }

  redo(): void {
    this.step(redone);
  }

  private async restore(): Promise<void> {
    const stored = this.slot.read() ?? { present: await this.firstExample(), past: [] };
    this.history.value = { ...stored, future: [] };
  }

  private step(change: (history: History<T>) => History<T>): void {
    const before = this.history.peek();
    if (!before) return;
    const after = change(before);
    if (after === before) return;
    this.history.value = after;
    const past: T[] = [];
    let characters = 0;
    for (const step of after.past.slice(-STORED_STEPS).reverse()) {
      characters += JSON.stringify(step).length;
      if (characters > STORED_CHARACTERS) break;
      past.unshift(step);
    }
    this.slot.write({ present: after.present, past });
  }
}
