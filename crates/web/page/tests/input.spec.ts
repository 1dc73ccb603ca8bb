import { readFileSync } from "node:fs";
import { join } from "node:path";
import { command, SEED, shell } from "./command";
import { ROOT } from "./host";
import { expect, test } from "./playground";

const SAMPLE = readFileSync(join(ROOT, "data/sample.txt"), "utf8");

test("every format is read, and any of its cases can be chosen", async ({ app }) => {
  await app.open();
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
      await app.field("Case").selectOption({ index });
      await expect(app.field("Target")).toHaveValue(target);
      await expect(app.headline).toContainText(turns < 0 ? "-1" : `takes ${turns} turn`);
    }
  }
});

test("text pasted anywhere is read", async ({ app, page }) => {
  await app.open();
  await app.headline.click();
  await page.evaluate(() => navigator.clipboard.writeText('deadends = ["8888"], target = "0009"'));
  await page.keyboard.press("ControlOrMeta+V");
  await expect(app.headline).toHaveText("0009 takes 1 turn.");
});

test("a file dropped anywhere is read, in UTF-16 too", async ({ app, page }) => {
  await app.open();
  const bytes = [...Buffer.from(`\ufeff${SAMPLE}`, "utf16le")];
  const dataTransfer = await page.evaluateHandle((bytes) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([new Uint8Array(bytes)], "mine.txt"));
    return transfer;
  }, bytes);
  await app.chart.dispatchEvent("drop", { dataTransfer });
  await app.field("Case").selectOption("mine-3");
  await expect(app.headline).toContainText("3456 is walled in");
});

test("a table file gives its safes", async ({ app, page }, info) => {
  const file = info.outputPath("sets.nst");
  command(["build", join(ROOT, "data/sets"), "--out", file]);
  await app.open({ target: "5559" });
  await page.locator("[type=file]").setInputFiles(file);
  await app.field("Case").selectOption("wall");
  await expect(app.headline).toHaveText("5559 takes 24 turns.");
});

test("bare codes are read on the lock that is chosen for them", async ({ app }) => {
  await app.open({ lock: "5^2", target: "02" });
  await app.field("Pasted text").fill("01, 04");
  await expect(app.region("Paste or drop a puzzle").getByRole("alert")).toContainText("Read on");
  await app.page.getByRole("combobox", { name: "Read on" }).selectOption("5^2");
  await expect(app.headline).toHaveText("02 takes 4 turns.");
});

test("a chest is described without notation", async ({ app }) => {
  await app.open({ target: "0000" });
  await app.press("Remove the last wheel");
  await app.field("Sliders").check();
  await app.enter("Slots of every wheel", 7);
  await app.press("Moving A, C: still", "Moving B, A: still", "Moving B, A: with");
  await app.enter("Start of B", 5);
  for (const letter of "ABC") await app.enter(`Target of ${letter}`, 3);
  await expect(app.field("Lock")).toHaveValue("7s^3:A+C,B-A,C");
  await expect(app.headline).toHaveText("333 takes 5 turns.");
  expect(await app.copied("Copy command")).toBe(
    'ninja-safe explain 333 --lock "7s^3:A+C,B-A,C" --start 050',
  );

  await app.field("Lock").fill("7s^3:A-B,B,C");
  await expect(app.button("Moving A, B: against")).toBeVisible();
});

test("a smaller lock says what it drops, and undo brings it back", async ({ app, page }) => {
  await app.open();
  await app.press("Remove the last wheel");
  await expect(page.getByRole("alert")).toContainText("no place for 5 blockages");
  await app.press("Undo");
  await expect(app.headline).toHaveText("0202 takes 6 turns.");
});

test("blockages too many for a command line come in a file", async ({ app, page }, info) => {
  const blocked = Array.from({ length: 3000 }, (_, at) => 1001 + 3 * at).join(" ");
  await app.open({ target: "5554", blocked });
  await expect(app.headline).toContainText("takes");
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    app.press("Save blocked.txt"),
  ]);
  await download.saveAs(info.outputPath(download.suggestedFilename()));
  expect(shell(await app.copied("Copy command"), info.outputDir)).toContain(
    await app.headline.innerText(),
  );
});
