// The engine without the page, and searches that it and the native command must end alike.

import { fileURLToPath } from "node:url";
import type { Page } from "@playwright/test";
import type * as Engine from "../src/engine";
import { command } from "./command";

declare global {
  /** In a page that `openEngine` has opened. */
  const engine: typeof Engine;
}

export async function openEngine(page: Page): Promise<void> {
  await page.goto("about:blank");
  await page.addScriptTag({ path: fileURLToPath(new URL("../pkg/engine.js", import.meta.url)) });
}

export interface Case {
  puzzle: Engine.PuzzleName;
  example: string;
  /** The key of the JSON that holds the answer. */
  key: string;
  /** The same example for the command, up to its limit on work. */
  args: string;
}

/** The page's searches are given a population of 4 too. */
export const CASES: Case[] = [
  { puzzle: "ic2", example: "Fluid reactor", key: "code", args: "--fluid --population 4 --generations" },
  { puzzle: "reactor", example: "village-gas", key: "grid", args: "village-gas --population 4 --generations" },
  { puzzle: "game", example: "NuclearCraft", key: "grid", args: "nuclearcraft --population 4 --generations" },
  {
    puzzle: "railroads",
    example: "A country",
    key: "grid",
    args: "--size 50 --trains 30 --islands 2 --population 4 --generations",
  },
  { puzzle: "tetris", example: "The contest", key: "record", args: "--width" },
];

export function solveNatively({ puzzle, args }: Case, work: number, threads: number): Record<string, unknown> {
  return command([puzzle, "solve", ...args.split(" "), String(work), "--threads", String(threads)]);
}

export function solveInPage(page: Page, which: Case, work: number, workers: number): Promise<Record<string, unknown>> {
  return page.evaluate(
    async ({ puzzle: name, example, ...limits }) => {
      const puzzle = engine[name] as Engine.Puzzle<unknown, unknown, { report: Engine.Report }>;
      const found = (await puzzle.examples()).find((it) => it.name.startsWith(example));
      const { report } = await puzzle.solve(found?.input, limits).result;
      return report.json;
    },
    { puzzle: which.puzzle, example: which.example, work, workers, population: 4 },
  );
}
