import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { command, SEED } from "./command";
import { ROOT } from "./host";
import { expect, test } from "./playground";

test("every format is read, and any of its cases can be chosen", async ({ app }) => {
  await app.begin("case");
  for (const format of ["ninja", "uva", "leetcode", "jsonl", "csv"]) {
    const text = command([
      "generate",
      "--count=3",
      "--blockages=40",
      `--seed=${SEED}`,
      `--format=${format}`,
    ]);
    const rows = command(["solve", "--format=jsonl"], text).trim().split("\n");
    await app.field("Pasted text").fill(text);
    for (const [index, row] of [...rows.entries()].reverse()) {
      const { target, turns } = JSON.parse(row) as { target: string; turns: number };
      await app.field("Case").selectOption(String(index));
      await expect(app.field("Target")).toHaveValue(target);
      await expect(app.headline).toContainText(turns < 0 ? "-1" : `takes ${turns} turn`);
    }
  }
});

test("text pasted on the first screen is read", async ({ app, page }) => {
  await page.goto(app.url);
  await page.getByRole("heading", { name: "What do you have?" }).click();
  await page.evaluate(() => navigator.clipboard.writeText('deadends = ["8888"], target = "0009"'));
  await page.keyboard.press("ControlOrMeta+V");
  await expect(app.headline).toHaveText("0009 takes 1 turn.");
});

test("a spreadsheet's cells are read as text, not as their picture", async ({ app }) => {
  await app.begin("case");
  await app.paste("blocked\ttarget\n0001\t0002", undefined, ["image.png"]);
  await expect(app.headline).toHaveText("0002 takes 4 turns.");
  await app.field("Deadends").clear();
  await app.paste("0010\n0020", app.field("Deadends"), ["image.png"]);
  await expect(app.field("Deadends")).toHaveValue("0010\n0020");
  await expect(app.headline).toHaveText("0002 takes 2 turns.");
});

test("the format and the lock hold for one paste only", async ({ app, page }) => {
  await app.begin("case");
  await app.paste("01, 04");
  await expect(app.detail).toContainText("How to read it");
  await page.getByText("How to read it", { exact: true }).click();
  await page.getByLabel("Format").selectOption("codes");
  await app.field("On the lock").fill("5^2");
  await expect(app.headline).toHaveText("There is no target yet.");
  await app.field("Target").fill("02");
  await expect(app.headline).toHaveText("02 takes 4 turns.");
  await app.paste('deadends = ["8888"], target = "0009"', app.field("Pasted text"));
  await expect(app.headline).toHaveText("0009 takes 1 turn.");
});

test("all the files that are dropped are read, in UTF-16 too", async ({ app }) => {
  const sample = Buffer.from(
    `\ufeff${readFileSync(join(ROOT, "data/sample.txt"), "utf8")}`,
    "utf16le",
  );
  await app.begin("chest");
  await app.drop({ "first.txt": "1 1 0001 0002", "mine.txt": sample });
  await expect(app.headline).toHaveText("0002 takes 4 turns.");
  await app.field("Case").selectOption("mine-3");
  await expect(app.headline).toContainText("3456 is walled in");
});

test("a table file gives its safes, past one that is too large", async ({ app, page }, info) => {
  const [cases, file] = [info.outputPath("sets.jsonl"), info.outputPath("sets.nst")];
  const safes = [
    { name: "big", lock: "2^25", blocked: [] },
    { name: "door", blocked: ["0001"] },
  ];
  writeFileSync(cases, safes.map((safe) => JSON.stringify(safe)).join("\n"));
  command(["build", cases, "--out", file]);
  await app.begin("case");
  await page.locator("[type=file]").setInputFiles(file);
  await expect(app.headline).toHaveText("The case was not read.");
  await app.field("Case").selectOption("door");
  await expect(app.field("Deadends")).toHaveValue("0001");
});

test("a new worker and a new address need no connection", async ({ app, context, page }) => {
  await app.begin("case");
  await context.setOffline(true);
  await app.paste('deadends = ["8888"], target = "0009"');
  await expect(app.headline).toHaveText("0009 takes 1 turn.");
  await expect(page).toHaveURL(/0009/);
  await expect(page.locator("link[rel=icon]")).toHaveAttribute("href", /^data:/);
});
