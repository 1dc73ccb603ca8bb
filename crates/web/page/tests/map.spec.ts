import { expect, PHONE, test } from "./playground";

const GRID = { lock: "5s^2", start: "20", target: "24", blocked: "02 12 32" };

test("blocking and freeing a code updates everything, and can be undone", async ({ app, page }) => {
  await app.open(GRID);
  await expect(app.headline).toHaveText("24 takes 4 turns.");
  const before = await app.picture();

  await app.chart.click(await app.cell(2, 2, 5));
  await expect(app.headline).toHaveText("24 takes 8 turns.");
  await expect(app.readout).toHaveText("22 blocked");
  await expect(app.field("Deadends")).toHaveValue("02 12 32 22");
  await expect(app.why).toContainText("4 extra turns");
  expect(await app.picture()).not.toBe(before);
  await app.chart.hover(await app.cell(2, 3, 5));
  await expect(app.readout).toHaveText("23 7 turns, a detour of 4");

  await app.chart.click(await app.cell(1, 2, 5));
  await expect(app.headline).toHaveText("24 takes 6 turns.");
  await app.press("Undo");
  await page.keyboard.press("ControlOrMeta+Z");
  await expect(app.headline).toHaveText("24 takes 4 turns.");
  expect(await app.picture()).toBe(before);
  await app.press("Redo");
  await expect(app.headline).toHaveText("24 takes 8 turns.");
});

test("the start and the target are set on the map, and detours have their own colours", async ({
  app,
}) => {
  await app.open(GRID);
  await app.field("Set target").check();
  await app.chart.click(await app.cell(0, 3, 5));
  await app.field("Set start").check();
  await app.chart.click(await app.cell(0, 1, 5));
  await expect(app.headline).toHaveText("03 takes 6 turns.");
  const distances = await app.picture();
  await app.field("Detour").check();
  await expect(app.page.getByRole("list", { name: "Legend" })).toContainText("4 extra turns");
  expect(await app.picture()).not.toBe(distances);
});

test("the path, the culprits and the seal are drawn where they lie", async ({ app, page }) => {
  await app.open({ ...GRID, blocked: "02 12 22 32 00" });
  await page.getByLabel("Culprits").check();
  await page.getByLabel("Seal").check();
  const cells = async (kind: string) => {
    const side = ((await app.chart.boundingBox())?.width ?? 0) / 5;
    const path = (await app.chart.locator(`.${kind} .halo`).getAttribute("d")) ?? "";
    return [...path.matchAll(/M([\d.]+) ([\d.]+)/g)].map(([, x, y]) =>
      [y, x].map((pixel) => Math.floor(Number(pixel) / side)).join(""),
    );
  };
  expect(await cells("culprits")).toEqual(["12", "22", "32"]);
  const [seal = ""] = await cells("remedy");
  await expect(app.why).toContainText(`would leave no way: ${seal}`);
  expect(await cells("way")).toHaveLength(8);
  expect(await cells("way")).toContain("42");
});

test("-1 is explained in words", async ({ app, page }) => {
  await app.open({ ...GRID, blocked: "?1" });
  await expect(app.headline).toHaveText("The start 20 is walled in, so the answer is -1.");
  await expect(app.why).toContainText("Lifting 1 blockage opens it");
  await page.getByLabel("To lift").check();
  await expect(app.chart.locator(".remedy")).toBeVisible();
  await app.chart.hover(await app.cell(0, 4, 5));
  await expect(app.readout).toHaveText("04 cut off");

  await app.chart.click(await app.cell(2, 1, 5));
  await expect(app.headline).toHaveText("24 takes 4 turns.");
  await expect(app.field("Deadends")).toHaveValue("01 11 31 41");
});

test("Space after a click blocks nothing", async ({ app, page }) => {
  await app.open(GRID);
  await app.chart.click(await app.cell(4, 4, 5));
  await page.mouse.move(0, 0);
  await page.keyboard.press("Space");
  await expect(app.field("Deadends")).toHaveValue("02 12 32 44");
});

test("the classic example shows its path clear of the edges, and both culprits", async ({
  app,
  page,
}) => {
  await app.begin("case");
  await page.getByLabel("Culprits").check();
  await expect(app.chart.locator(".culprits")).toBeVisible();
  const { gaps, culprits, radius } = await app.chart.evaluate((chart) => {
    const box = (of: string) => chart.querySelector(of)?.getBoundingClientRect() ?? new DOMRect();
    const [map, way, pin] = [box("canvas"), box(".way"), box(".target")];
    const path = chart.querySelector(".culprits path")?.getAttribute("d") ?? "";
    const fromPin = ([, x, y]: string[]) =>
      Math.hypot(
        map.x + Number(x) - pin.x - pin.width / 2,
        map.y + Number(y) - pin.y - pin.height / 2,
      );
    return {
      gaps: [
        way.left - map.left,
        way.top - map.top,
        map.right - way.right,
        map.bottom - way.bottom,
      ],
      culprits: [...path.matchAll(/M([\d.]+) ([\d.]+)/g)].map(fromPin),
      radius: pin.width / 2,
    };
  });
  expect(Math.min(...gaps)).toBeGreaterThan(20);
  expect(culprits).toHaveLength(2);
  expect(Math.min(...culprits)).toBeGreaterThan(2 * radius);
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a tap on cells too small for a finger zooms in, and the next one blocks", async ({
    app,
  }) => {
    await app.open({ target: "5555" });
    await expect(app.headline).toContainText("takes");
    await app.chart.tap();
    await expect(app.field("Deadends")).toHaveValue("");
    await app.chart.tap();
    await expect(app.field("Deadends")).toHaveValue(/^\d{4}$/);
  });
});

test("a list with no target has its map, on which the target is picked", async ({ app }) => {
  await app.begin("case");
  await app.paste('{"lock": "5s^2", "start": "20", "blocked": ["02", "12", "22", "32"]}');
  await expect(app.headline).toHaveText("There is no target yet.");
  await app.chart.hover(await app.cell(2, 3, 5));
  await expect(app.readout).toHaveText("23 7 turns, a detour of 4");
  await app.field("Set target").check();
  await app.chart.click(await app.cell(2, 4, 5));
  await expect(app.headline).toHaveText("24 takes 8 turns.");
});
