import * as v from "valibot";
import { FORMAT, NewerFormat } from "./format";

const ENVELOPE = v.object({ format: v.number(), value: v.unknown() });

/** One value that the browser keeps. What cannot be read is never lost. */
export class Slot<T> {
  private isFromNewerPage = false;

  constructor(
    private readonly key: string,
    private readonly schema: v.GenericSchema<unknown, T>,
    private readonly warn: (message: string) => void,
  ) {}

  read(): T | null {
    let text: string | null = null;
    try {
      text = localStorage.getItem(this.key);
      if (text === null) return null;
      const { format, value } = v.parse(ENVELOPE, JSON.parse(text));
      if (format > FORMAT) throw new NewerFormat(format);
      return v.parse(this.schema, value);
    } catch (error) {
      if (error instanceof NewerFormat) {
        this.isFromNewerPage = true;
        this.warn(`Your stored work is left as it is, and today's will not be stored. ${error.message}`);
      } else if (text !== null) {
        this.warn(`Your stored work could not be read. The browser keeps it as “${this.key}.kept”.`);
        this.put(`${this.key}.kept`, text);
      }
      return null;
    }
  }

  write(value: T): void {
    if (!this.isFromNewerPage) this.put(this.key, JSON.stringify({ format: FORMAT, value }));
  }

  private put(key: string, text: string): void {
    try {
      localStorage.setItem(key, text);
    } catch {
      this.warn("This browser is not storing your work, so a reload would lose it. Copy a link or download it.");
    }
  }
}
