// What a first visit has to download.

import { gzipSync } from "node:zlib";
import { expect, test } from "@playwright/test";

for (const puzzle of ["ic2", "reactor", "game"]) {
  test(`the first view of ${puzzle} loads only its own module, and under 1 MB with gzip`, async ({ page }) => {
    const files = new Map<string, Promise<Buffer>>();
    page.on("response", (response) => response.url().startsWith("http") && files.set(response.url(), response.body()));
    await page.goto(`index.html#${puzzle}`);
    // The verdict is the last thing to show.
    await page
      .getByText(/is (stable|valid)/)
      .first()
      .waitFor();
    await page.evaluate(() => document.fonts.ready);
    const bytes = (await Promise.all(files.values())).reduce((sum, body) => sum + gzipSync(body).length, 0);
    console.log(`${puzzle}: ${files.size} files, ${(bytes / 1000).toFixed(0)} kB with gzip`);
    expect([...files.keys()].filter((url) => url.endsWith(".wasm"))).toEqual([expect.stringContaining(`${puzzle}_bg`)]);
    expect(bytes).toBeLessThan(1_000_000);
  });
}
