// Boards and chests whose codes are too many to visit.

import { expect, test } from "./playground";

test("boards of more states, and on a torus, get the command's answer", async ({ app }, info) => {
  await app.begin("board");
  await app.showNotation();
  await app.press("10 × 10");
  await expect(app.headline).toHaveText("44 presses turn all the lights off.");
  await app.enter("States", 3);
  await app.field("Torus").check();
  await app.enter("Columns", 7);
  await expect(app.field("Lock")).toHaveValue("lights:10x7:3:wrap");
  await expect(app.headline).toContainText("presses turn");
  expect(await app.runCommand(info.outputDir)).toContain(await app.headline.innerText());
});

test("a board that cannot be put out says so", async ({ app }) => {
  await app.begin("board");
  await app.press("All off");
  await app.light(1, 1).click();
  await expect(app.headline).toHaveText("This board has no solution, so the answer is -1.");
});

test("a long chest is solved, and its steps go on from a slip", async ({ app }, info) => {
  await app.begin("chest");
  await app.showNotation();
  await app.press("12 sliders");
  await expect(app.headline).toContainText("333333333333 takes");
  expect(await app.runCommand(info.outputDir)).toContain(await app.headline.innerText());
  await app.press("L right");
  await expect(app.progress).toContainText(/1 turn made, \d+ turns left/);
  await app.press("Go to the end");
  await expect(app.progress).toContainText("Open in");
});

/** Switches with far more moves than they need. Finding the fewest is decoding a random code. */
function tangled(): string {
  let seed = 752;
  const letter = (at: number) =>
    (at < 26 ? "" : String.fromCharCode(64 + Math.floor(at / 26))) +
    String.fromCharCode(65 + (at % 26));
  const wheel = () => letter((seed = (seed * 48271) % 0x7fff_ffff) % 90);
  const move = () => [...new Set(Array.from({ length: 9 }, wheel))].join("+");
  return `2^90:${Array.from({ length: 180 }, move).join()}`;
}

test("a long search leaves the page alive, and can be stopped", async ({ app, page }) => {
  await app.open({ editor: "chest", lock: tangled(), target: "1".repeat(90) });
  await expect(app.headline).toHaveText("Searching…");
  const [worker] = page.workers();
  await app.region("Answer").getByRole("button", { name: "Stop" }).click();
  await expect(app.headline).toHaveText("The search ended without an answer.");
  await expect.poll(() => page.workers()).not.toContain(worker);
  await app.region("Answer").getByRole("button", { name: "Again" }).click();
  await expect(app.headline).toHaveText("Searching…");
  await app.press("4 sliders");
  await expect(app.headline).toContainText("3333 takes");
});
