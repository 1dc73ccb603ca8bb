import { expect, test } from "./playground";

const leetCode = (deadend: string, target: string) =>
  `deadends = ["${deadend}"], target = "${target}"`;

test("each paste is a step of its own, and takes the place of the last", async ({ app, page }) => {
  await app.begin("case");
  for (const target of ["0002", "0003"]) {
    await app.paste(leetCode("0001", target), app.field("Pasted text"));
    await expect(app.headline).toContainText(`${target} takes`);
  }
  await page.keyboard.press("ControlOrMeta+Z");
  await expect(app.headline).toHaveText("0002 takes 4 turns.");
  await expect(app.field("Pasted text")).toHaveValue(leetCode("0001", "0002"));
  await page.keyboard.press("ControlOrMeta+Shift+Z");
  await expect(app.headline).toHaveText("0003 takes 5 turns.");
});

test("Ctrl+Z in a field brings back a whole puzzle", async ({ app, page }) => {
  await app.open({ target: "0002", blocked: "0001" });
  await app.field("Deadends").press("End");
  await page.keyboard.type(" 0010");
  await app.press("Wall");
  await app.field("Deadends").press("ControlOrMeta+Z");
  await expect(app.field("Deadends")).toHaveValue("0001 0010");
  await expect(app.field("Target")).toHaveValue("0002");
  await page.keyboard.press("ControlOrMeta+Z");
  await expect(app.field("Deadends")).toHaveValue("0001");
});

test("Ctrl+Z in a number's box brings back the slots with their blockages", async ({
  app,
  page,
}) => {
  await app.open({ editor: "chest", lock: "12s^2", target: "02", blocked: "01" });
  await app.enter("Slots of all", 30);
  await expect(app.headline).toHaveText("02 takes 2 turns.");
  await page.keyboard.press("ControlOrMeta+Z");
  await expect(app.field("Slots of all")).toHaveValue("12");
  await expect(app.headline).toHaveText("02 takes 4 turns.");
});

test("the chooser names only the case that is shown", async ({ app }) => {
  const named = app.field("Case").locator("option:checked");
  await app.begin("case");
  await app.paste("2 1 0001 0002 1 0003 0004");
  await app.press("Next case");
  await expect(app.headline).toContainText("0004 takes");
  await app.press("Undo");
  await expect(app.headline).toContainText("0002 takes");
  await expect(named).toHaveText("pasted-1");
  await app.field("Target").fill("0009");
  await expect(named).toHaveText("Edited");
  await app.press("Wall");
  await expect(named).toHaveText("No cases");
});

test("fewer slots or sliders say what they lose", async ({ app }) => {
  await app.begin("chest");
  await app.enter("Slots of all", 5);
  await expect(app.detail).toContainText("The start of A no longer fits.");
  await app.press("Remove the last slider");
  await expect(app.detail).toContainText("The start of D no longer fits. The target of D");
  await app.press("Undo", "Undo");
  await expect(app.field("Start of A")).toHaveValue("6");
});
