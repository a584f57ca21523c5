// The page's figures in docs/figures.md. `benches/figures.sh page` runs this, beside a release build of the command.

import { readFileSync } from "node:fs";
import { type Browser, test } from "@playwright/test";
import type { Board, Workbench } from "../src/engine";
import { CASES, openEngine, solveInPage, solveNatively } from "../tests/bare-engine";

/** Each takes a few seconds on one native thread. */
const WORK: Record<string, number> = { ic2: 8, reactor: 120, game: 100, railroads: 200, tetris: 200 };
const REPEATS = 3;
const EDITS = 200;

const quantile = (numbers: number[], share: number): number =>
  numbers.toSorted((a, b) => a - b)[Math.round(share * (numbers.length - 1))] ?? NaN;

/** The CPU seconds of this process's children that have ended, from Linux's hundredths. */
function nativeCpu(): number {
  const fields = readFileSync("/proc/self/stat", "utf8").split(") ")[1]?.split(" ") ?? [];
  return (Number(fields[13]) + Number(fields[14])) / 100;
}

async function browserCpu(browser: Browser): Promise<number> {
  const session = await browser.newBrowserCDPSession();
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  await session.detach();
  return processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
}

interface Times {
  wall: number;
  cpu: number;
}

async function timed(cpu: () => number | Promise<number>, run: () => unknown): Promise<Times> {
  const [before, began] = [await cpu(), performance.now()];
  await run();
  return { wall: (performance.now() - began) / 1000, cpu: (await cpu()) - before };
}

for (const which of CASES) {
  test(`the speed of ${which.puzzle}`, async ({ browser, page }) => {
    await openEngine(page);
    const work = WORK[which.puzzle] ?? 0;
    const inPage = (workers: number): Promise<Times> =>
      timed(
        () => browserCpu(browser),
        () => solveInPage(page, which, work, workers),
      );
    const runs: Record<"native" | "nativeTwo" | "one" | "two", Times>[] = [];
    while (runs.length < REPEATS) {
      const native = await timed(nativeCpu, () => solveNatively(which, work, 1));
      const nativeTwo = await timed(nativeCpu, () => solveNatively(which, work, 2));
      runs.push({ native, nativeTwo, one: await inPage(1), two: await inPage(2) });
    }
    for (const clock of ["wall", "cpu"] as const) {
      const median = (side: keyof (typeof runs)[number]): number =>
        quantile(
          runs.map((run) => run[side][clock]),
          0.5,
        );
      const [native, nativeTwo, one, two] = [median("native"), median("nativeTwo"), median("one"), median("two")];
      const [slower, gain, nativeGain] = [one / native, one / two, native / nativeTwo].map((it) => it.toFixed(2));
      const times = `native ${native.toFixed(2)} s, one worker ${one.toFixed(2)} s, two ${two.toFixed(2)} s`;
      console.log(`${which.puzzle}, ${clock}: ${times}; ${slower} x native; gain ${gain} (native ${nativeGain})`);
    }
  });
}

test("IC2, from pressing Solve to 440 EU/t", async ({ page }) => {
  await page.goto("index.html#ic2");
  await page.getByRole("button", { name: "Solve", exact: true }).click();
  const began = performance.now();
  await page.getByText("440 EU/t").first().waitFor();
  console.log(`440 EU/t in the page: ${((performance.now() - began) / 1000).toFixed(1)} s`);
});

test("the same for other seeds", async ({ page }) => {
  await openEngine(page);
  for (let seed = 1; seed <= 10; seed++) {
    const seconds = await page.evaluate(async (seed) => {
      const { input } = (await engine.ic2.examples())[0]!;
      const began = performance.now();
      const onAnswer = (_: unknown, { score }: { score: number | null }): unknown => (score ?? 0) >= 440 && run.stop();
      const run = engine.ic2.solve(input, { seed, seconds: 30 }, { onAnswer });
      return (await run.result).report.json.rate === 440 ? (performance.now() - began) / 1000 : Infinity;
    }, seed);
    console.log(`440 EU/t with seed ${seed}: ${seconds.toFixed(1)} s`);
  }
});

for (const [name, example] of [
  ["ic2", "A first reactor"],
  ["game", "NuclearCraft"],
  ["game", "Beacons"],
  ["reactor", "village-gas"],
] as const) {
  test(`the verdict on an edit of ${example}`, async ({ page }) => {
    await openEngine(page);
    const times = await page.evaluate(
      async ([name, example, edits]) => {
        const bench = engine[name] as unknown as Workbench<unknown, Board>;
        const { input } = (await bench.examples()).find((it) => it.name === example)!;
        const design = (await bench.solve(input, { work: 8 }).result).design!;
        const ids = [...new Set([engine.EMPTY, ...design.tiles])];
        const built = [...design.tiles.keys()].filter((tile) => design.tiles[tile] !== engine.EMPTY);
        const times: number[] = [];
        await bench.check(design);
        // Each edit changes one part of a good layout, so that it fails late if at all.
        for (let edit = 0; edit < edits; edit++) {
          const tiles = design.tiles.with(built[(edit * 101) % built.length]!, ids[edit % ids.length]!);
          const began = performance.now();
          await bench.check({ ...design, tiles });
          times.push(performance.now() - began);
        }
        return times;
      },
      [name, example, EDITS] as const,
    );
    const [median, most, longest] = [0.5, 0.95, 1].map((share) => quantile(times, share).toFixed(0));
    console.log(`${example}: median ${median} ms, 95% within ${most} ms, longest ${longest} ms`);
  });
}
