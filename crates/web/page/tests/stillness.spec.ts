// Nothing moves under the user's finger.

import type { Locator } from "@playwright/test";
import { expect, PHONE, test } from "./playground";

test.use(PHONE);

/** Where a control is on the page, and on the screen. */
function placeOf(control: Locator) {
  return control.evaluate((one) => {
    const { x, y } = one.getBoundingClientRect();
    return { x, y, scrollY };
  });
}

test("the map stays put as taps change the answer", async ({ app }) => {
  await app.open({ lock: "5s^2", start: "20", target: "24", blocked: "02 12 32" });
  await expect(app.why).toContainText("Shortest paths");
  await app.chart.evaluate((chart) => chart.scrollIntoView({ block: "center" }));
  const before = await placeOf(app.chart);
  for (const [row, reason] of [
    [2, "4 extra turns"],
    [4, "Lifting 1 blockage"],
    [2, "No blockage makes"],
  ] as const) {
    await app.chart.tap(await app.cell(row, 2, 5));
    expect(await placeOf(app.chart)).toEqual(before);
    await expect(app.why).toContainText(reason);
    expect(await placeOf(app.chart)).toEqual(before);
  }
});

test("a notice that vanishes does not shift the links", async ({ app, page }) => {
  await app.begin("chest");
  await app.press("Remove the last slider");
  await expect(app.detail).toContainText("no longer fits");
  const link = page.getByRole("button", { name: "Moving C, A:" });
  await link.evaluate((one) => one.scrollIntoView({ block: "center" }));
  const before = await placeOf(link);
  for (const outcome of ["with", "against"]) {
    await page.touchscreen.tap(before.x + 10, before.y + 10);
    await expect(link).toHaveAccessibleName(`Moving C, A: ${outcome}`);
    await expect(app.detail).not.toContainText("no longer fits");
    expect(await placeOf(link)).toEqual(before);
  }
});

test("the board and the lock's buttons stay put as they are pressed", async ({ app }) => {
  for (const [editor, control] of [
    ["board", app.light(5, 5)],
    ["chest", app.button("D left")],
  ] as const) {
    await app.begin(editor);
    await control.evaluate((one) => one.scrollIntoView({ block: "center" }));
    const before = await placeOf(control);
    await control.tap();
    await expect(app.region("Answer")).not.toHaveAttribute("data-state", "searching");
    await expect.poll(() => placeOf(control)).toEqual(before);
  }
});

test("a lock that is too large is said to be so at once, and in view", async ({ app }) => {
  await app.begin("chest");
  await app.showNotation();
  await app.field("Lock").scrollIntoViewIfNeeded();
  const before = await placeOf(app.field("Lock"));
  await app.field("Lock").fill("7s^300");
  await expect(app.detail).toContainText("at most 256 wheels");
  await expect(app.detail).toBeInViewport({ ratio: 1 });
  expect(await placeOf(app.field("Lock"))).toEqual(before);
});
