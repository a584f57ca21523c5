// Fetches and compiles each puzzle's module once, when it is first needed.

import type { PuzzleName } from "./common";
import type { Call } from "./protocol";

const addresses = import.meta.glob<string>("./modules/*_bg.wasm", { query: "?url", import: "default", eager: true });
const compiled = new Map<PuzzleName, Promise<WebAssembly.Module>>();

async function compile(puzzle: PuzzleName): Promise<WebAssembly.Module> {
  const address = addresses[`./modules/${puzzle}_bg.wasm`];
  if (address === undefined) throw new Error(`The module for ${puzzle} is not built: run web/build.`);
  const response = await fetch(address);
  if (!response.ok) throw new Error(`The module for ${puzzle} could not be loaded (${response.status}).`);
  // Unlike `compileStreaming`, this does not need the host to know the file's type.
  return WebAssembly.compile(await response.arrayBuffer());
}

/** What a worker needs to run `method`. A failed download is tried again the next time. */
export async function prepare(puzzle: PuzzleName, method: string, argument: unknown): Promise<Call> {
  const bytes = argument instanceof Uint8Array ? argument : new TextEncoder().encode(JSON.stringify(argument));
  const module = compiled.get(puzzle) ?? compile(puzzle);
  compiled.set(puzzle, module);
  try {
    return { puzzle, module: await module, method, argument: bytes };
  } catch (error) {
    compiled.delete(puzzle);
    throw error;
  }
}
