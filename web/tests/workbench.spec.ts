// Editing by mouse, keyboard and touch, and input that is bad or hostile.
import { expect } from "@playwright/test";
import { command } from "./command";
import {
  PUZZLES,
  button,
  downloaded,
  fileOf,
  headline,
  open,
  paste,
  sample,
  settled,
  shown,
  test,
  tile,
  visit,
} from "./page";

test("a drag paints every tile on its way, and undoes as one step", async ({ page }) => {
  await visit(page, "#ic2");
  const code = await shown(page, "Code");
  await page.getByRole("radio", { name: "Dual uranium" }).check();
  await tile(page, "0, 5").dragTo(tile(page, "4, 5"));
  await expect(page.getByRole("gridcell", { name: "Dual uranium" })).toHaveCount(5);
  await expect(headline(page)).toContainText("Fails");
  await tile(page, "2, 5").click({ button: "right" });
  await expect(page.getByRole("gridcell", { name: "Dual uranium" })).toHaveCount(4);
  await button(page, "Undo").click();
  await page.keyboard.press("Control+z");
  await expect(headline(page)).toContainText("Stable");
  await settled(page);
  expect(await shown(page, "Code")).toBe(code);
  await button(page, "Redo").click();
  await expect(page.getByRole("gridcell", { name: "Dual uranium" })).toHaveCount(5);
});

test("the keyboard paints, erases and locks", async ({ page }) => {
  await visit(page, "#game");
  await page.getByRole("grid").focus();
  for (const key of [
    "Space",
    "ArrowRight",
    "]",
    "Space",
    "Shift+ArrowDown",
    "Shift+ArrowLeft",
    "l",
    "ArrowRight",
    "Delete",
  ]) {
    await page.keyboard.press(key);
  }
  await expect.poll(() => shown(page, "Layout")).toMatch(/^wc\.+\nc\.+\n/);
  await expect(tile(page, "0, 1")).toHaveAccessibleName("0, 1: Cane, locked");
  await expect(page.getByRole("grid")).toHaveAttribute("aria-activedescendant", "tile-10");
  await expect(headline(page).locator("strong")).toHaveText(/^2 /);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true });

  test("a tap and a sideways drag paint, and a scroll does not", async ({ page }) => {
    await visit(page, "#game");
    const device = await page.context().newCDPSession(page);
    const swipe = async (place: string, across: number, down: number) => {
      const box = (await tile(page, place).boundingBox())!;
      for (let step = 0; step <= 8; step++) {
        const point = {
          x: box.x + box.width * (0.5 + (across * step) / 8),
          y: box.y + box.height * (0.5 + (down * step) / 8),
        };
        await device.send("Input.dispatchTouchEvent", {
          type: step ? "touchMove" : "touchStart",
          touchPoints: [point],
        });
      }
      await device.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    };
    await tile(page, "0, 0").tap();
    await swipe("2, 1", 3, 0);
    await swipe("8, 3", 0, -3);
    await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(0);
    await expect(page.getByRole("gridcell", { name: "Water" })).toHaveCount(5);
  });
});

test("a smaller board hides parts, and a larger one has them again", async ({ page }) => {
  await visit(page, "#ic2");
  const code = await shown(page, "Code");
  await page.getByLabel("Chambers").selectOption("0 (3 columns)");
  await expect(tile(page, "4, 2")).toHaveAccessibleName("4, 2: Blocked");
  await page.getByLabel("Chambers").selectOption("6 (9 columns)");
  await expect.poll(() => shown(page, "Code")).toBe(code);
});

test("the largest grid can still be painted", async ({ page }) => {
  await visit(page, "#game");
  for (const side of ["Width", "Height"]) {
    await page.getByRole("textbox", { name: side }).fill("512");
    await page.keyboard.press("Enter");
  }
  await settled(page);
  await page.getByRole("grid").click();
  await expect(page.getByRole("list", { name: "Parts used" })).toContainText("Water");
});

test("a dropped file opens, as Notepad saves it", async ({ page }) => {
  await visit(page, "#ic2");
  const bytes = [...Buffer.from(`\ufeff${sample("code.txt").trim()}\r\n`, "utf16le")];
  const dataTransfer = await page.evaluateHandle((bytes) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([new Uint8Array(bytes)], "code.txt"));
    return transfer;
  }, bytes);
  await page.dispatchEvent("main", "drop", { dataTransfer });
  await expect.poll(() => shown(page, "Code")).toBe(sample("code.txt").trim());
});

for (const puzzle of PUZZLES) {
  test(`${puzzle} refuses bad input, and loses nothing`, async ({ page }) => {
    await visit(page, `#${puzzle}`);
    const before = await page.locator(".columns").innerText();
    await paste(page, "what? 1 < 2");
    await expect(page.getByRole("alert")).toBeVisible();
    await expect(page.getByPlaceholder(/^Paste/)).toHaveValue("what? 1 < 2");
    await page.locator("input[type=file]").setInputFiles(fileOf("photo.png", Buffer.from([137, 80, 0, 255, 0, 1])));
    await expect(page.getByRole("alert")).toContainText("photo.png: ");
    expect(await page.locator(".columns").innerText()).toBe(before);
    await expect(button(page, "Undo")).toBeDisabled();
  });
}

test("a code that is cut short gets the command's message", async ({ page }) => {
  const cut = sample("code.txt").slice(0, 40);
  await visit(page, "#ic2");
  await paste(page, cut);
  const message = await page.getByRole("alert").locator("p").innerText();
  expect(() => command(["ic2", "check", "-"], cut)).toThrow(message);
});

test("names in a file stay text, on the page and in its picture", async ({ page }) => {
  const name = "<img src=x><b>&amp;";
  await visit(page, "#game");
  await open(
    page,
    `name = "${name}"\nsize = [2, 2]\n[parts]\na = { symbol = "<", label = "${name}" }\n[goal]\nmaximise = "count(a)"\n`,
  );
  await tile(page, "0, 0").click();
  await expect(page.getByRole("heading", { name })).toBeVisible();
  await expect(page.getByRole("list", { name: "Parts used" })).toContainText(name);
  await expect(page.locator("img")).toHaveCount(0);
  await settled(page);
  const svg = (await downloaded(page, button(page, "SVG"))).toString();
  expect(svg).toContain("&lt;img src=x&gt;&lt;b&gt;&amp;amp;");
  expect(svg).not.toContain("<img");
});
