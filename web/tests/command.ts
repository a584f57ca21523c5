import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

/** The JSON of the native command, which is `$GRIDSMITH` or else the debug build. */
export function command(args: string[], input = ""): Record<string, unknown> {
  const program = process.env.GRIDSMITH ?? fileURLToPath(new URL("../../target/debug/gridsmith", import.meta.url));
  const { stdout, stderr, error } = spawnSync(program, [...args, "--json"], { input, encoding: "utf8" });
  if (!stdout) throw error ?? new Error(stderr);
  return JSON.parse(stdout) as Record<string, unknown>;
}
