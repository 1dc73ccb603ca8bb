import type { Page } from "@playwright/test";
import { expect, test } from "./playground";

const EXAMPLES = ["Wall", "Chest", "Lights Out", "Mesh", "Classic"];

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
      ":is(h1, h2, h3, p, li, th, label, code, button, .hint):not(.padlock *)",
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
  await app.open();
  await app.field("Pasted text").fill("2 1 0001 0002 1 0003 0004");
  for (const name of EXAMPLES) {
    await app.press(name);
    const tree = await page.locator("body").ariaSnapshot();
    const controls =
      tree.match(
        /- '?(button|textbox|spinbutton|checkbox|radio|slider|combobox|img|application)\b.*/g,
      ) ?? [];
    expect(controls.length).toBeGreaterThan(40);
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

test("nothing moves for those who ask for less motion", async ({ app, page }) => {
  await app.open();
  const barrel = page.locator(".barrel").first();
  await expect(barrel).not.toHaveCSS("transition-duration", "0s");
  await page.emulateMedia({ reducedMotion: "reduce" });
  await app.press("Go to the end");
  await expect(barrel).toHaveCSS("transition-duration", "0s");
  expect(await page.evaluate(() => document.getAnimations().length)).toBe(0);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 340, height: 700 }, hasTouch: true, isMobile: true });

  test("nothing is wider than the screen, and the answer stays in view", async ({ app, page }) => {
    await app.open();
    for (const name of EXAMPLES) {
      await app.press(name, "Edit");
      await expect(app.headline).toContainText("takes");
      await expect(app.headline).toBeInViewport();
      await expect(app.field("Pasted text")).toBeInViewport();
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(340);
    }
  });

  test("a tap on cells too small for a finger zooms in, and the next one blocks", async ({
    app,
  }) => {
    await app.open({ target: "0001" });
    await app.chart.tap();
    await expect(app.button("Show the whole map")).toBeEnabled();
    await expect(app.field("Blocked")).toHaveValue("");
    await app.chart.tap();
    await expect(app.field("Blocked")).toHaveValue(/^\d{4}$/);
  });
});
