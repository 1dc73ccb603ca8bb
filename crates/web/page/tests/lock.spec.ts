import { expect, test } from "./playground";

test("the wheels play the solution forwards and back, beside its steps", async ({ app, page }) => {
  await app.open({ lock: "10^2", target: "38" });
  await expect(app.steps).toHaveText([/A up 3 times/, /B down twice/]);
  await app.press("One turn forward", "One turn forward");
  await expect(page.getByRole("img", { name: "Wheel A at 2, target 3" })).toBeVisible();
  await expect(app.progress).toContainText("2 turns made, 3 turns left");
  await app.press("One turn back");
  await expect(app.progress).toContainText("10");
  await app.steps.first().click();
  await expect(app.steps.last()).toHaveAttribute("aria-current", "step");
  await app.press("Play");
  await expect(app.progress).toContainText("Open in 5 turns, the fewest possible");
  await expect(page.getByRole("img", { name: "Wheel B at 8, target 8" })).toBeVisible();
  await app.press("Go to the start");
  await expect(app.progress).toContainText("0 turns made, 5 turns left");
});

test("moves made by hand count what is left, and a blockage stops them", async ({ app }) => {
  await app.open({ target: "0002", blocked: "0001 0000/0010" });
  await app.press("D up");
  await expect(app.progress).toContainText("0001 is blocked.");
  await app.press("C up");
  await expect(app.progress).toContainText("The turn from 0000 to 0010 is blocked.");
  await app.press("D down", "A up");
  await expect(app.progress).toHaveText(/^1009.*, 4 turns left$/);
  await app.press("D up", "D up", "D up", "A down");
  await expect(app.progress).toHaveText(/Open in 6 turns$/);
  await app.press("Back to the solution");
  await expect(app.progress).toContainText("0 turns made, 4 turns left");
});

test("a slider drags those linked to it, and stops at its end", async ({ app, page }) => {
  await app.open({ lock: "5s^2:A-B,B", start: "11", target: "22" });
  await expect(app.steps.filter({ hasText: "A-B once" })).toContainText("A up");
  await app.press("A up");
  await expect(page.getByRole("img", { name: "Slider B at 0, target 2" })).toBeVisible();
  await app.press("A up");
  await expect(app.progress).toContainText("A slider would go past its end.");
});

test("a light flips its neighbours", async ({ app, page }) => {
  await app.open();
  await app.press("Lights Out", "Light B");
  await expect(app.progress).toContainText("010000101");
  await expect(page.getByRole("button", { name: /^Light \w$/, pressed: true })).toHaveCount(3);
});

test("moves that belong to no wheel have buttons, and one way can be a dead end", async ({
  app,
}) => {
  await app.open({ lock: "9s:2A,3A:one-way", target: "5" });
  await expect(app.button("2A backwards")).toHaveCount(0);
  await app.press("3A", "3A");
  await expect(app.progress).toContainText("no way from here");
});
