import { expect, test } from "./playground";

test("the wheels play the solution forwards and back, beside its steps", async ({ app, page }) => {
  await app.open({ lock: "10^2", target: "38" });
  await expect(app.steps).toHaveText([/A up 3 times/, /B down twice/]);
  await app.press("One move forward", "One move forward");
  await expect(page.getByRole("img", { name: "Wheel A at 2, target 3" })).toBeVisible();
  await expect(app.progress).toContainText("2 turns made, 3 turns left");
  await app.press("One move back");
  await expect(app.progress).toContainText("10");
  await app.steps.first().click();
  await expect(app.steps.last()).toHaveAttribute("aria-current", "step");
  await app.press("Play");
  await expect(app.progress).toContainText("Open in 5 turns, the fewest possible");
  await app.press("Go to the start");
  await expect(app.progress).toContainText("0 turns made, 5 turns left");
});

test("the steps go on from a slip, whether or not it is taken back", async ({ app }) => {
  await app.open({ target: "0003" });
  await app.press("A up");
  await expect(app.steps).toHaveText([/A down once/, /D up 3 times/]);
  await app.press("A down", "D up");
  await expect(app.progress).toContainText("3 turns made, 2 turns left");
  await app.press("B down", "One move back");
  await expect(app.steps).toHaveText([/D up twice/]);
  await app.press("Go to the end");
  await expect(app.progress).toHaveText(/Open in 5 turns$/);
});

test("an equally short move is as good as the one listed", async ({ app }) => {
  await app.open({ lock: "10^2", target: "21" });
  await expect(app.steps.first()).toContainText("A up twice");
  await app.press("B up");
  await expect(app.steps).toHaveText([/A up twice/]);
  await app.press("A up", "A up");
  await expect(app.progress).toContainText("Open in 3 turns, the fewest possible");
});

test("a slider's steps are in a player's words, and a refusal names it", async ({ app, page }) => {
  await app.open({ lock: "5s^2:A-B,B", start: "31", target: "22" });
  await expect(app.steps).toHaveText([/A left once.*A left, B right/]);
  await app.press("B left", "A right");
  await expect(app.progress).toContainText("B would pass its left end.");
  await expect(page.getByRole("img", { name: "Slider A at 3, target 2" })).toBeVisible();
});

test("a blockage stops a move", async ({ app }) => {
  await app.open({ target: "0002", blocked: "0001 0000/0010" });
  await app.press("D up");
  await expect(app.progress).toContainText("0001 is blocked.");
  await app.press("C up");
  await expect(app.progress).toContainText("The turn from 0000 to 0010 is blocked.");
});

test("play goes slowly or fast", async ({ app, page }) => {
  await page.clock.install();
  await app.open({ lock: "100s", target: "90" });
  await expect(app.progress).toContainText("90 turns left");
  await page.clock.pauseAt(Date.now() + 3_600_000);
  for (const [speed, made] of [
    ["Slow", 1],
    ["Fast", 4],
  ] as const) {
    await app.field(speed).check();
    await app.press("Play");
    for (let tick = 0; tick < 3; tick++) await page.clock.runFor(60);
    await expect(app.progress).toContainText(new RegExp(` ${made} turns? made`));
    await app.press("Pause", "Go to the start");
  }
});

test("moves that belong to no wheel have buttons, and one way can be a dead end", async ({
  app,
}) => {
  await app.open({ lock: "9s:2A,3A:one-way", target: "5" });
  await expect(app.button("A left by 2")).toHaveCount(0);
  await app.press("A right by 3", "A right by 3");
  await expect(app.progress).toContainText("no way from here");
});

test("a way too long to list at once is still played to its end", async ({ app }) => {
  await app.open({ lock: "5000s^20", target: Array(20).fill(4999).join("-") });
  await expect(app.headline).toContainText("takes 99,980 turns.");
  await app.press("Go to the end");
  await expect(app.progress).toContainText("52,427 turns made, 47,553 turns left");
  await app.press("Go to the end");
  await expect(app.progress).toContainText("Open in 99,980 turns, the fewest possible");
});
