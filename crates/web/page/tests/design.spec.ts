import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import type { Page } from "@playwright/test";
import { SITE } from "./host";
import { expect, PHONE, test } from "./playground";

const EDITORS = ["Chest", "Lights Out", "Maze", "Case"];

/** The lowest contrast ratio of any text that stands on a flat colour. */
function leastContrast(page: Page) {
  return page.evaluate(() => {
    const luminance = (colour: string) => {
      const linear = (colour.match(/[\d.]+/g) ?? []).map(
        (part) => ((Number(part) / 255 + 0.055) / 1.055) ** 2.4,
      );
      return [0.2126, 0.7152, 0.0722].reduce(
        (sum, weight, at) => sum + weight * (linear[at] ?? 0),
        0.05,
      );
    };
    const behind = (element: Element | null): string => {
      const colour = element ? getComputedStyle(element).backgroundColor : "";
      return colour.startsWith("rgba") ? behind(element?.parentElement ?? null) : colour;
    };
    const texts = document.querySelectorAll(
      ":is(h1, h2, h3, p, li, th, label, code, button, .hint):not(.padlock *, .lights *)",
    );
    const ratios = [...texts].map(
      (text) => luminance(getComputedStyle(text).color) / luminance(behind(text)),
    );
    return Math.min(...ratios.map((ratio) => Math.max(ratio, 1 / ratio)));
  });
}

test("text can be read in light and in dark", async ({ app, page }) => {
  await page.emulateMedia({ colorScheme: "dark", reducedMotion: "reduce" });
  await app.open({ lock: "5s^2:A-B,B", target: "22", blocked: "x" });
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(18, 20, 25)");
  expect(await leastContrast(page)).toBeGreaterThan(4.5);
  await app.press("Light theme");
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(244, 241, 234)");
  expect(await leastContrast(page)).toBeGreaterThan(4.5);
});

test("every control has a name", async ({ app, page }) => {
  await app.begin("case");
  for (const name of EDITORS) {
    await app.press(name);
    const tree = await page.locator("body").ariaSnapshot();
    const controls =
      tree.match(
        /- '?(button|textbox|spinbutton|checkbox|radio|slider|combobox|img|application)\b.*/g,
      ) ?? [];
    expect(controls.length).toBeGreaterThan(30);
    expect(controls.filter((control) => !/^- '?\w+ "/.test(control))).toEqual([]);
  }
});

test("the keyboard alone works the lock and the map", async ({ app, page }) => {
  await app.open({ target: "0002" });
  const tabTo = async (control: ReturnType<Page["locator"]>) => {
    while (!(await control.evaluate((one) => one === document.activeElement)))
      await page.keyboard.press("Tab");
    await expect(control).toHaveCSS("outline-style", "solid");
  };
  await tabTo(app.button("D up"));
  await page.keyboard.press("Enter");
  await expect(app.progress).toContainText("1 turn made, 1 turn left");
  await tabTo(app.chart);
  await page.keyboard.press("ArrowDown");
  await expect(app.readout).toHaveText("0011 2 turns");
  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("Enter");
  await expect(app.headline).toHaveText("0002 takes 4 turns.");
});

test("the keyboard alone sets a board and draws a wall", async ({ app, page }) => {
  await app.open({ lock: "lights:3x3" });
  await app.light(1, 1).focus();
  for (const key of ["ArrowDown", "ArrowRight", "Space"]) await page.keyboard.press(key);
  await expect(app.light(2, 2)).toHaveAccessibleName(/: on/);

  await app.paste("S.E\n...");
  await expect(app.headline).toContainText("takes 2 steps");
  await app.button("Clear walls").focus();
  for (const key of ["Tab", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  await expect(app.headline).toContainText("takes 4 steps");
});

test("nothing moves for those who ask for less motion", async ({ app, page }) => {
  await app.begin("case");
  const barrel = page.locator(".barrel").first();
  await expect(barrel).not.toHaveCSS("transition-duration", "0s");
  await page.emulateMedia({ reducedMotion: "reduce" });
  await app.press("Go to the end");
  await expect(barrel).toHaveCSS("transition-duration", "0s");
  expect(await page.evaluate(() => document.getAnimations().length)).toBe(0);
});

test("the footer leads to the licences", async ({ app, page }) => {
  await page.goto(app.url);
  const href = await page.getByRole("link", { name: "Licences" }).getAttribute("href");
  const notices = await page.request.get(app.url + (href ?? ""));
  expect(await notices.text()).toContain("preact");
});

test("the folder is at most 1 MB compressed", () => {
  const entries = readdirSync(SITE, { recursive: true, withFileTypes: true });
  const files = entries.filter((file) => file.isFile());
  const sizes = files.map(
    (file) => gzipSync(readFileSync(join(file.parentPath, file.name))).length,
  );
  expect(files.some(({ name }) => name.endsWith(".wasm"))).toBe(true);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(1_000_000);
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("no example is wider than the screen, and its answer stays in view", async ({
    app,
    page,
  }) => {
    await app.begin("case");
    for (const name of EDITORS) {
      await app.press(name);
      for (const example of await page
        .getByRole("group", { name: "Examples" })
        .getByRole("button")
        .all()) {
        await example.click();
        await expect(app.region("Answer")).toHaveAttribute("data-state", "solved");
        await page.getByRole("contentinfo").scrollIntoViewIfNeeded();
        await expect(app.detail).toBeInViewport({ ratio: 1 });
        expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
      }
    }
  });

  for (const side of [3, 10]) {
    test(`all of a board of ${side} by ${side} is seen at once`, async ({ app, page }) => {
      await app.open({ lock: `lights:${side}x${side}` });
      const board = page.getByRole("group", { name: "Lights" });
      await board.scrollIntoViewIfNeeded();
      for (const corner of [1, side])
        await expect(app.light(corner, corner)).toBeInViewport({ ratio: 1 });
      expect((await app.light(side, side).boundingBox())?.width).toBeGreaterThanOrEqual(24);
    });
  }

  test("long codes leave room for a step's words", async ({ app }) => {
    await app.open({ lock: "100s^12", target: "11-22-33-44-55-66-77-88-99-10-20-30" });
    expect((await app.steps.first().boundingBox())?.height).toBeLessThan(50);
  });
});
