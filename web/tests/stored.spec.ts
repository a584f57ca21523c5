// Reloads and links. The files in `samples` are what earlier pages stored: add to them, and never make them again.
import { expect, type Page } from "@playwright/test";
import { readdirSync, readFileSync } from "node:fs";
import { unpack } from "../src/store/link";
import { button, headline, open, sample, score, settled, shown, solve, test, tile, visit } from "./page";

interface Sample {
  puzzle: string;
  link: string;
  storage: Record<string, string>;
  /** The texts to copy, by name, that the link must give, and the stored work. */
  linkShows: Record<string, string>;
  storageShows: Record<string, string>;
  /** The values of fields, by label, in both. */
  fields: Record<string, string>;
}

async function expectWhole(page: Page, texts: Record<string, string>, fields: Sample["fields"]): Promise<void> {
  await settled(page);
  for (const summary of await page.locator("summary").all()) await summary.click();
  for (const [name, text] of Object.entries(texts)) await expect.poll(() => shown(page, name)).toBe(text);
  for (const [name, value] of Object.entries(fields)) {
    const [choice, box] = [
      page.getByRole("combobox", { name, exact: true }),
      page.getByRole("textbox", { name, exact: true }),
    ];
    if (await choice.count()) await expect(choice.locator("option:checked")).toHaveText(value);
    else await expect(box).toHaveValue(value);
  }
}

const folder = new URL("samples/", import.meta.url);
for (const file of readdirSync(folder)) {
  const samples = JSON.parse(readFileSync(new URL(file, folder), "utf8")) as Sample[];
  for (const [index, stored] of samples.entries()) {
    test(`${file}, ${index}: ${stored.puzzle}'s link opens`, async ({ page }) => {
      await visit(page, stored.link);
      await expect(page.getByText("Opened the link")).toBeVisible();
      await expectWhole(page, stored.linkShows, stored.fields);
    });

    test(`${file}, ${index}: ${stored.puzzle}'s work opens`, async ({ page }) => {
      await page.addInitScript((storage) => void Object.assign(localStorage, storage), stored.storage);
      await visit(page, `#${stored.puzzle}`);
      await expectWhole(page, stored.storageShows, stored.fields);
    });
  }
}

test("a design, its answer and its undo survive a reload, and a search goes on from that answer", async ({ page }) => {
  await visit(page, "#game");
  await tile(page, "2, 2").click();
  await solve(page);
  const answer = await shown(page, "Layout");
  await page.reload();
  await expect.poll(() => shown(page, "Layout")).toBe(answer);
  await settled(page);
  const first = await score(page);
  await button(page, "Solve").click();
  await button(page, "Stop").click();
  await expect(button(page, "Solve")).toBeVisible();
  await settled(page);
  expect(await score(page)).toBeGreaterThanOrEqual(first);
  await page.getByRole("radio", { name: "Yours" }).check();
  await expect(page.getByRole("gridcell", { name: "Water" })).toHaveCount(1);
  await button(page, "Undo").click();
  await expect(page.getByRole("gridcell", { name: "Water" })).toHaveCount(0);
});

test("a short link carries a design and its options, and Undo brings one's own back", async ({ page }) => {
  await visit(page, "#ic2");
  await open(page, sample("code.txt"));
  await page.getByLabel("Pack", { exact: true }).selectOption("GregTech 5");
  await page.getByRole("grid").press("l");
  await button(page, "Share").click();
  const link = await shown(page, "Link");
  expect(new URL(link).hash.length).toBeLessThan(250);
  await settled(page);
  const output = await score(page);

  await page.getByLabel("Examples").selectOption("No chambers");
  await page.goto(link);
  await expect(page.getByText("Opened the link")).toBeVisible();
  await expect.poll(() => score(page)).toBe(output);
  await expect(page.getByRole("gridcell", { name: ", locked" })).toHaveCount(1);
  await button(page, "Undo").click();
  await expect(tile(page, "4, 2")).toHaveAccessibleName("4, 2: Blocked");

  await page.goto(link.slice(0, -9));
  await expect(page.getByRole("alert")).toContainText("cut short");
  await expect(tile(page, "4, 2")).toHaveAccessibleName("4, 2: Blocked");
});

test("a link to a plant gives the same figure, without the save", async ({ page }) => {
  await visit(page, "#reactor");
  await open(page, sample("save.txt"));
  const verdict = await headline(page).innerText();
  await button(page, "Share").click();
  const link = await shown(page, "Link");
  expect(await unpack(link.split("#reactor/")[1]!)).toMatchObject({ options: { source: { kind: "scenario" } } });
  await page.goto(link);
  await expect(page.getByText("Opened the link")).toBeVisible();
  await settled(page);
  expect(await headline(page).innerText()).toBe(verdict);
});
