// The engine under the page: its workers, and what crosses between them and the library.

import { expect, test } from "@playwright/test";
import { CASES, openEngine, solveInPage, solveNatively } from "./bare-engine";
import { command } from "./command";

test.beforeEach(({ page }) => openEngine(page));

for (const which of CASES) {
  test(`${which.puzzle}: a run bounded by work gives the native answer, on any number of workers`, async ({ page }) => {
    // A generation of IC2 takes many times as long as the others'.
    const work = which.puzzle === "ic2" ? 2 : 12;
    const native = solveNatively(which, work, 1)[which.key];
    expect(native).toBeTruthy();
    for (const workers of which.puzzle === "tetris" ? [1] : [1, 2]) {
      expect((await solveInPage(page, which, work, workers))[which.key]).toEqual(native);
    }
  });
}

test("refraction: a run bounded by work gives the native answer", async ({ page }) => {
  const { mission, atoms } = await page.evaluate(async () => {
    const { input } = (await engine.refraction.examples())[0]!;
    const { report } = await engine.refraction.solve(input, { work: 1 }).result;
    return { mission: input.mission, atoms: report.json.atoms };
  });
  expect(atoms).toEqual(command(["refraction", "solve", "-", "--spacing", "2", "--threads", "1"], mission).atoms);
});

test("every example can be checked and drawn", async ({ page }) => {
  const pictures = await page.evaluate(async () => {
    const { ic2, reactor, game, railroads, refraction, tetris } = engine;
    const pictures: string[] = [];
    for (const puzzle of [ic2, reactor, game, railroads, refraction, tetris]) {
      for (const { input } of await puzzle.examples()) {
        pictures.push((await puzzle.picture((await puzzle.check(input as never))!.report)).slice(0, 4));
      }
    }
    return pictures;
  });
  expect(new Set(pictures)).toEqual(new Set(["<svg"]));
});

test("a slow proof gives way to the next edit", async ({ page }) => {
  const results = await page.evaluate(async () => {
    const { input } = (await engine.ic2.examples())[0]!;
    // An automated reactor's whole run has five million ticks.
    const slow = engine.ic2.checkFully({ ...input, options: { ...input.options, regime: "swapped" } });
    await new Promise((resolve) => setTimeout(resolve, 50));
    const next = await engine.ic2.check(input);
    return [await slow, next?.report.verdict];
  });
  expect(results).toEqual([null, "yes"]);
});

test("a search without a limit stops with its best answer, even before it has begun", async ({ page }) => {
  const [seen, last, unstarted] = await page.evaluate(async () => {
    const { input } = (await engine.game.examples())[0]!;
    let seen = 0;
    const onAnswer = (_: unknown, { score }: { score: number | null }) => {
      seen = score ?? 0;
      if (seen > 0) run.stop();
    };
    const run = engine.game.solve(input, { workers: 2 }, { onAnswer });
    const last = (await run.result).report.json.score;
    const early = engine.game.solve(input);
    early.stop();
    return [seen, last, (await early.result).report.sentences[0]];
  });
  expect(seen).toBeGreaterThan(0);
  expect(last).toBe(seen);
  expect(unstarted).toContain("Sugar cane");
});

test("bad input is refused with the command's message and its place", async ({ page }) => {
  const rules = 'size = [3, 3]\nparts.cane.symbol = "c"\ngoal.maximise = "count(cain)"\n';
  const errors = await page.evaluate(async (text) => {
    const { input } = (await engine.game.examples())[0]!;
    const design = { ...input, options: { ...input.options, rules: { text } } };
    const attempts = [engine.game.check(design), engine.game.board(design.options), engine.game.solve(design).result];
    const describe = (error: unknown) =>
      error instanceof engine.InputError && [error.message, error.line, error.column];
    return Promise.all(attempts.map((attempt) => attempt.then(() => null, describe)));
  }, rules);
  const [message] = errors[0] as [string];
  expect(errors).toEqual(Array(3).fill([message, 3, 24]));
  expect(() => command(["game", "solve", "-"], rules)).toThrow(message);
});
