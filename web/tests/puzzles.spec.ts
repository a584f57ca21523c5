// Each puzzle's main job from end to end. The native command checks what the page gives.
import { expect, type Page } from "@playwright/test";
import { command } from "./command";
import {
  PUZZLES,
  button,
  downloaded,
  fileOf,
  headline,
  open,
  sample,
  samplePath,
  score,
  settled,
  shown,
  solve,
  solveBeyond,
  test,
  tile,
  visit,
} from "./page";

/** The command finds the code on the page stable and within the limits, at the output that the page gives. */
async function expectStable(page: Page, ...limits: string[]): Promise<void> {
  const checked = command(["ic2", "check", await shown(page, "Code"), ...limits]);
  expect(checked).toMatchObject({ stable: true, broken_limits: [], endless: { rate: await score(page) } });
}

test("IC2: a pasted code is judged, and a better one found", async ({ page }) => {
  await visit(page, "#ic2");
  await open(page, sample("code.txt"));
  await expectStable(page);
  await expect(page.getByRole("region", { name: "Plots" }).getByRole("img").first()).toBeVisible();

  await page.getByLabel("Examples").selectOption({ index: 1 });
  await settled(page);
  const before = await score(page);
  await page.getByRole("radio", { name: "Lock", exact: true }).check();
  await tile(page, "0, 0").click();
  await solveBeyond(page, before);
  await expectStable(page);
  await expect(tile(page, "0, 0")).toHaveAccessibleName("0, 0: Empty, locked");
  await expect(page.getByRole("columnheader", { name: "Yours" })).toBeVisible();
  await page.getByRole("radio", { name: "Yours" }).check();
  await expect.poll(() => score(page)).toBe(before);
});

test("IC2: the chambers and the parts owned bind the answer", async ({ page }) => {
  await visit(page, "#ic2");
  await page.getByLabel("Chambers").selectOption("0 (3 columns)");
  await page.getByText("Parts you own").click();
  await page.getByRole("textbox", { name: "Overclocked heat vent" }).fill("2");
  await page.keyboard.press("Enter");
  await solveBeyond(page, 0);
  await expectStable(page, "--columns", "3", "--own", "overclocked-heat-vent=2");
  await button(page, "Run it").click();
  await expect(page.getByRole("region", { name: "The planner's run" }).getByRole("list")).toContainText(/\d/);
});

test("Reactor Idle: a save goes in, and a better one comes out", async ({ page }) => {
  await visit(page, "#reactor");
  await page.locator("input[type=file]").setInputFiles(samplePath("save.txt"));
  const map = page.getByLabel("Map", { exact: true });
  await map.selectOption("Island");
  await settled(page);
  const check = (save: string) => command(["reactor", "check", "--save", "-", "--map", "Island"], save);
  await solveBeyond(page, await score(page));
  const checked = check(await shown(page, "Save"));
  expect(checked.outcome).toBe("stable");
  expect(checked.power).toBeGreaterThan(Number(check(sample("save.txt")).power));
  await page.getByText("Changes from yours").click();
  await expect(page.getByRole("list", { name: "Changes" })).toContainText("→");
});

test("Reactor Idle: profit within a few changes, and advice on upgrades", async ({ page }) => {
  await visit(page, "#reactor");
  await page.getByLabel("Examples").selectOption("A save");
  await expect(headline(page)).toContainText("profit");
  await page.getByLabel("Most tiles to change").fill("6");
  await page.keyboard.press("Enter");
  await solve(page);
  await page.getByText("Changes from yours").click();
  expect(await page.getByRole("list", { name: "Changes" }).getByRole("listitem").count()).toBeLessThanOrEqual(6);
  const profit = async (map: string) =>
    Number(command(["reactor", "check", "--save", "-", "--map", map], await shown(page, "Save")).profit);
  expect((await profit("Village")) / (await score(page))).toBeCloseTo(1, 4);

  const advisor = page.getByRole("region", { name: "What to buy next" });
  await advisor.getByLabel("Search time").selectOption("for 10 seconds");
  await button(page, "Advise").click();
  await expect(advisor.getByText(/^Searched for/)).toBeVisible({ timeout: 60_000 });
  await button(page, "Show").first().click();
  await expect(page.locator("summary", { hasText: "Upgrades" })).toContainText("change");
  await settled(page);
  const map = await page.getByRole("region", { name: "Board" }).getByRole("heading").innerText();
  expect((await profit(map)) / (await score(page))).toBeCloseTo(1, 4);
});

test("a rules file: a 3D answer is gone through level by level", async ({ page }) => {
  await visit(page, "#game");
  await page.getByLabel("Game", { exact: true }).selectOption({ label: "NuclearCraft" });
  await expect(page.getByRole("radio", { name: "Level 4" })).toBeVisible();
  await solveBeyond(page, 0);
  const checked = command(["game", "check", "nuclearcraft", "-"], await shown(page, "Layout"));
  expect(checked.valid).toBe(true);
  expect(checked.score).toBeGreaterThan(0);
  expect(await score(page)).toBeCloseTo(Number(checked.score), -1);
  await page.getByRole("radio", { name: "Level 3" }).check();
  await page.getByRole("grid").press("PageUp");
  await expect(tile(page, "0, 0, 4")).toBeVisible();
});

test("a rules file: the editor marks a mistake, and the mended rules are solved", async ({ page }) => {
  await visit(page, "#game");
  await tile(page, "1, 1").click();
  await button(page, "Edit the rules").click();
  const editor = page.getByRole("textbox", { name: "Rules file", exact: true });
  const rules = await editor.inputValue();
  await editor.fill(rules.replace("any(sides", "any(sidez"));
  await expect(page.locator(".editor mark")).toHaveText("sidez");
  await expect(page.getByRole("alert")).toContainText("sidez");
  const mended = rules.replace("[9, 9]", "[4, 3]");
  await editor.fill(mended);
  await expect(page.getByRole("gridcell")).toHaveCount(12);
  await expect(tile(page, "1, 1")).toHaveAccessibleName("1, 1: Water, does nothing");
  await solveBeyond(page, 7);
  const checked = command(["game", "check", fileOf("rules.toml", mended), "-"], await shown(page, "Layout"));
  expect(checked).toMatchObject({ valid: true, score: 8 });
});

test("railroads: every train gets a route", async ({ page }) => {
  await visit(page, "#railroads");
  await solve(page);
  await page.getByText("The world's file").click();
  const [world, solution] = [await shown(page, "World"), await shown(page, "Solution")];
  const checked = command(["railroads", "check", fileOf("world.txt", world), fileOf("solution.txt", solution)]);
  expect(checked).toMatchObject({ cost: await score(page), stranded: 0 });
  await expect(page.getByRole("rowheader", { name: "Lower bound" })).toBeVisible();
  await page.reload();
  await settled(page);
  expect(await score(page)).toBe(checked.cost);
});

test("Refraction: a mission is laid out round a pin", async ({ page }) => {
  await visit(page, "#refraction");
  await open(page, sample("mission.lp"));
  await button(page, "fork").click();
  const grid = page.getByRole("img", { name: "The grid" });
  const cell = (await grid.boundingBox())!.width / 10;
  await grid.click({ position: { x: 3.5 * cell, y: 4.5 * cell } });
  await solve(page);
  const atoms = fileOf("atoms.txt", await shown(page, "Atoms"));
  expect(command(["refraction", "check", samplePath("mission.lp"), atoms, "--pin", "fork=3,4"])).toMatchObject({
    valid: true,
  });
});

test("Tetris: a game is solved and played back", async ({ page }) => {
  const pieces = "ILJTOSZ".repeat(20);
  await visit(page, "#tetris");
  await open(page, pieces);
  await solve(page);
  const checked = command(
    ["tetris", "check", "-", "--pieces", fileOf("pieces.txt", pieces)],
    await shown(page, "Record"),
  );
  expect(checked.score).toBe(await score(page));
  expect(checked.score).toBeGreaterThan(0);
  await page.getByRole("slider", { name: "Piece" }).press("End");
  await expect(page.getByLabel("So far")).toContainText(Number(checked.score).toLocaleString("en"));
});

test("a search with no limit goes on beside edits and other puzzles, until it is stopped", async ({ page }) => {
  await visit(page, "#ic2");
  const before = await score(page);
  await page.getByLabel("Search time").selectOption("until I stop it");
  await button(page, "Solve").click();
  await expect.poll(() => score(page)).toBeGreaterThan(before);
  await page.getByRole("radio", { name: "Yours" }).check();
  await tile(page, "0, 0").click();
  await expect.poll(() => score(page)).toBe(before + 5);
  await page.getByRole("link", { name: "Any game" }).click();
  await expect(headline(page)).toContainText("Valid");
  await page.getByRole("link", { name: "IC2" }).click();
  await button(page, "Stop").click();
  await expect(button(page, "Solve")).toBeVisible();
  await page.getByRole("radio", { name: "Answer" }).check();
  await settled(page);
  await expectStable(page);
});

for (const puzzle of PUZZLES) {
  test(`${puzzle} is solved in the single file, from the disk, and gives its picture`, async ({ page }) => {
    await page.context().setOffline(true);
    await visit(page, `${new URL("../dist/gridsmith.html", import.meta.url).href}#${puzzle}`);
    await solve(page);
    await expect(headline(page).locator(".badge.good")).toBeVisible();
    await expect(page.locator(".result pre").first()).not.toBeEmpty();
    expect((await downloaded(page, button(page, "PNG"))).subarray(1, 4).toString()).toBe("PNG");
  });
}
