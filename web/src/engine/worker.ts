// A worker: it answers calls one by one, or takes part in one search.

import type { Call, CallReply, Failure, Request } from "./protocol";
import { follow, Leader, type Search } from "./ranks";

/** What wasm-bindgen makes of `web/wasm/src/lib.rs`. */
interface Bindings {
  default(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
  call(puzzle: string, method: string, argument: Uint8Array): string;
  Search: new (puzzle: string, method: string, argument: Uint8Array) => Search;
}

const glue = import.meta.glob<Bindings>("./modules/*.js", { eager: true });
let leader: Leader | undefined;
let started: Promise<unknown> = Promise.resolve();

async function load({ puzzle, module }: Call): Promise<Bindings> {
  const bindings = glue[`./modules/${puzzle}.js`];
  if (!bindings) throw new Error(`The module for ${puzzle} is not built.`);
  await bindings.default({ module_or_path: module });
  return bindings;
}

function fail(error: unknown): void {
  const isInput = typeof error === "string";
  postMessage({ kind: "failure", message: String(error), isInput } satisfies Failure);
}

async function handle(request: Request): Promise<void> {
  if (request.kind === "stop") return leader?.finish();
  const { puzzle, method, argument } = request;
  const bindings = await load(request);
  if (request.kind === "call") {
    return postMessage({ kind: "reply", json: bindings.call(puzzle, method, argument) } satisfies CallReply);
  }
  const search = new bindings.Search(puzzle, method, argument);
  if (request.isLeader) {
    leader = new Leader(search, request.ports, request.seconds);
    leader.run().catch(fail);
  } else if (request.ports[0]) {
    follow(search, request.ports[0]).catch(fail);
  }
}

// Loading takes a moment, in which a later request must not overtake.
addEventListener("message", ({ data }: MessageEvent<Request>) => {
  started = started.then(() => handle(data)).catch(fail);
});
