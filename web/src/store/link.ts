// A link's fragment is `#PUZZLE/FORMAT.DATA`, where the data is JSON, deflated, in base64url.
import { FORMAT, NewerFormat } from "./format";

/** A few kilobytes can inflate to gigabytes. */
const MOST_BYTES = 4 << 20;

export async function pack(value: unknown): Promise<string> {
  const stream = new Blob([JSON.stringify(value)]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return `${FORMAT}.${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/** Throws if the text is damaged, which the deflated data's checksum shows, or is of a later format. */
export async function unpack(text: string): Promise<unknown> {
  // Chat programs take the punctuation after a link into it.
  const [, format, data = ""] = /^(\d+)\.([\w-]+)/.exec(text) ?? [];
  if (Number(format) > FORMAT) throw new NewerFormat(Number(format));
  const bytes = Uint8Array.from(atob(data.replaceAll("-", "+").replaceAll("_", "/")), (letter) => letter.charCodeAt(0));
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      size += chunk.length;
      if (size > MOST_BYTES) throw new RangeError("The link holds too much.");
      output.enqueue(chunk);
    },
  });
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit);
  return new Response(stream).json();
}
