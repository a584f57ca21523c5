// Every view fits its window and passes axe's checks, which include contrast and the names of controls.
import { AxeBuilder } from "@axe-core/playwright";
import { expect } from "@playwright/test";
import { PUZZLES, button, test, visit } from "./page";

for (const [colorScheme, width] of [
  ["light", 360],
  ["dark", 1280],
] as const) {
  test.describe(`${colorScheme}, ${width} pixels wide`, () => {
    test.use({ colorScheme, viewport: { width, height: 720 } });

    for (const puzzle of PUZZLES) {
      test(puzzle, async ({ page }) => {
        await visit(page, `#${puzzle}`);
        await expect(button(page, "Solve")).toBeInViewport({ ratio: 1 });
        for (const summary of await page.locator(".setup summary").all()) await summary.click();
        expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
        const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
        expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0]?.html}`)).toEqual([]);
      });
    }
  });
}

test("the chosen theme outlives a reload", async ({ page }) => {
  await visit(page, "#ic2");
  await button(page, "Use the dark theme").click();
  await page.reload();
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(14, 17, 24)");
});
