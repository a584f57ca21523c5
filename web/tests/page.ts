// What the tests of the page share: a user's steps, and the samples.
import { test as base, expect, type Locator, type Page } from "@playwright/test";
import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

const inRepository = (path: string) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

export const PUZZLES = ["ic2", "reactor", "game", "railroads", "refraction", "tetris"];
export const samplePath = (name: string) => inRepository(`crates/cli/tests/samples/${name}`);
export const sample = (name: string) => readFileSync(samplePath(name), "utf8");

/** Every test fails if its page throws, or asks another host for anything. */
export const test = base.extend({
  page: async ({ page, baseURL }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()));
    page.context().on("request", (request) => {
      if (!request.url().startsWith(baseURL!) && !/^(blob|data|file):/.test(request.url())) faults.push(request.url());
    });
    await use(page);
    expect(faults).toEqual([]);
  },
});

export function fileOf(name: string, text: string | Buffer): string {
  const path = test.info().outputPath(name);
  writeFileSync(path, text);
  return path;
}

export const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
export const tile = (page: Page, place: string) => page.getByRole("gridcell", { name: new RegExp(`^${place}:`) });
export const headline = (page: Page) => page.locator(".headline");

export async function settled(page: Page): Promise<void> {
  await expect(headline(page).locator(".badge")).toBeVisible();
  await expect(page.locator("[aria-busy=true]")).toHaveCount(0);
}

export async function visit(page: Page, address: string): Promise<void> {
  await page.goto(address);
  await settled(page);
}

export async function paste(page: Page, text: string): Promise<void> {
  await page.getByPlaceholder(/^Paste/).fill(text);
  await button(page, "Open").click();
}

/** Pastes something that the page takes. */
export async function open(page: Page, text: string): Promise<void> {
  await paste(page, text);
  await expect(page.getByPlaceholder(/^Paste/)).toHaveValue("");
  await settled(page);
}

export async function solve(page: Page): Promise<void> {
  await page.locator(".result").getByLabel("Search time").selectOption("for 3 seconds");
  await button(page, "Solve").click();
  await expect(page.locator(".result").getByText(/^Searched for/)).toBeVisible();
  await settled(page);
}

/** A text that is shown for copying. */
export async function shown(page: Page, name: string): Promise<string> {
  return (await page.getByRole("group", { name, exact: true }).and(page.locator("pre")).textContent())!;
}

export async function downloaded(page: Page, control: Locator): Promise<Buffer> {
  const [download] = await Promise.all([page.waitForEvent("download"), control.click()]);
  return readFileSync(await download.path());
}

/** The main figure beside the verdict. */
export async function score(page: Page): Promise<number> {
  return parseFloat((await headline(page).locator("strong").innerText()).replaceAll(",", ""));
}

/** Searches until the main figure has passed `figure`, however slow the machine is. */
export async function solveBeyond(page: Page, figure: number): Promise<void> {
  await page.locator(".result").getByLabel("Search time").selectOption("until I stop it");
  await button(page, "Solve").click();
  await expect(page.getByRole("radio", { name: "Answer" })).toBeChecked({ timeout: 60_000 });
  await expect.poll(() => score(page), { timeout: 60_000 }).toBeGreaterThan(figure);
  await button(page, "Stop").click();
  await expect(button(page, "Solve")).toBeVisible();
  await settled(page);
}
