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
  /** The default on two cores. */
  population?: number;
  /** The same example for the command. */
  args?: string;
}

export const CASES: Case[] = [
  { puzzle: "ic2", example: "Fluid reactor", key: "code", population: 8, args: "--fluid" },
  { puzzle: "reactor", example: "village-gas", key: "grid", population: 2, args: "village-gas" },
  { puzzle: "game", example: "NuclearCraft", key: "grid", population: 2, args: "nuclearcraft" },
  { puzzle: "railroads", example: "A country", key: "grid", population: 10, args: "--size 50 --trains 30 --islands 2" },
  { puzzle: "tetris", example: "The contest", key: "record" },
];

export function solveNatively(
  { puzzle, args, population }: Case,
  work: number,
  threads: number,
): Record<string, unknown> {
  const limit = puzzle === "tetris" ? "--width" : `${args} --population ${population} --generations`;
  return command(`${puzzle} solve ${limit} ${work} --threads ${threads}`.split(" "));
}

export function solveInPage(page: Page, which: Case, work: number, workers: number): Promise<Record<string, unknown>> {
  return page.evaluate(
    async ({ puzzle: name, example, ...limits }) => {
      const puzzle = engine[name] as Engine.Puzzle<unknown, unknown, { report: Engine.Report }>;
      const found = (await puzzle.examples()).find((it) => it.name.startsWith(example));
      const { report } = await puzzle.solve(found?.input, limits).result;
      return report.json;
    },
    { puzzle: which.puzzle, example: which.example, work, workers, population: which.population },
  );
}
