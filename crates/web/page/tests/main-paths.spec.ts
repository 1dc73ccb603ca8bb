// From the first screen to a solved puzzle in each editor.

import { expect, test } from "./playground";

test("a LeetCode case is pasted, played and shared", async ({ app, page }) => {
  await app.begin("case");
  await expect(app.headline).toHaveText("0202 takes 6 turns.");
  await app.paste('deadends = ["0001", "8888"], target = "0002"', app.field("Pasted text"));
  await expect(app.headline).toHaveText("0002 takes 4 turns.");
  await expect(app.why).toContainText("One blockage alone forces the 2 extra turns: 0001");
  await app.field("Fast").check();
  await app.press("Play");
  await expect(app.progress).toContainText("Open in 4 turns, the fewest possible");

  const link = page.url();
  await page.goto("about:blank");
  await page.goto(link);
  await expect(app.headline).toHaveText("0002 takes 4 turns.");
});

test("a chest is described without notation, and opened by its steps", async ({ app }) => {
  await app.begin("chest");
  await app.press("Remove the last slider");
  await app.press("Moving A, B: against", "Moving B, A: still", "Moving B, A: with");
  await app.enter("Start of all", 0);
  await app.enter("Start of B", 5);
  await expect(app.headline).toHaveText("333 takes 5 turns.");
  await expect(app.field("Lock")).toHaveValue("7s^3:A+C,B-A,C");
  for (let left = 5; left > 0; left--) {
    await expect(app.progress).toContainText(new RegExp(`${left} turns? left`));
    const step = await app.page.locator("[aria-current=step] .instruction").innerText();
    await app.press(step.split(" ").slice(0, 2).join(" "));
  }
  await expect(app.progress).toContainText("Open in 5 turns, the fewest possible");
});

test("a board is set by tapping, and put out by the ringed lights", async ({ app, page }) => {
  await app.begin("board");
  await app.press("All off");
  await app.enter("Rows", 6);
  await app.enter("Columns", 6);
  await app.light(1, 1).click();
  await app.light(6, 3).click();
  await expect(app.headline).toHaveText(/^\d+ presses turn all the lights off/);
  await app.field("Play it").check();
  const ringed = page.getByRole("button", { name: /, press \d/ });
  for (let left = parseInt(await app.headline.innerText()); left > 0; left--) {
    await expect(ringed).toHaveCount(left);
    await ringed.last().click();
  }
  await expect(app.progress).toContainText("the fewest possible");
  await expect(page.getByRole("button", { name: /: on/ })).toHaveCount(0);
});

test("a maze is pasted, drawn on and walked", async ({ app }) => {
  await app.begin("maze");
  await app.paste("S....\n.....\n.....\n....E", app.field("Pasted text"));
  await expect(app.headline).toContainText("to row 3, column 4 takes 7 steps.");
  await app.field("Target").check();
  await app.chart.click(await app.cell(0, 4, 4, 5));
  await app.field("Wall").check();
  await app.drag(await app.cell(0, 2, 4, 5), await app.cell(2, 2, 4, 5));
  await expect(app.headline).toContainText("to row 0, column 4 takes 10 steps.");
  await expect(app.steps).toHaveText([/down 3 times/, /right 4 times/, /up 3 times/]);
  await app.press("right", "right");
  await expect(app.progress).toContainText("A wall is in the way.");
  await app.press("Go to the end");
  await expect(app.progress).toContainText("There in 10 steps, the fewest possible");
});
