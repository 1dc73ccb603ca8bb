// An answer is shown only beside the input that it belongs to.

import { command } from "./command";
import { expect, test } from "./playground";

test("a paste that is not read takes the answer away", async ({ app, page }) => {
  await app.begin("case");
  await app.paste('deadends = ["0201", "01011"], target = "0009"');
  await expect(app.headline).toHaveText("The paste was not read.");
  await expect(app.detail).toContainText('"01011"');
  await expect(app.steps).toHaveCount(0);
  await expect(app.why).not.toContainText("Shortest paths");
  await expect(page.locator(".chart .way")).toHaveCount(0);
  await expect(app.button("Copy link")).toBeDisabled();
});

test("a CSV with one bad target gets the command's refusal", async ({ app }) => {
  const csv = "blocked,target\n0001,0002\n0001,00x2\n";
  await app.begin("case");
  await app.paste(csv);
  await expect(app.headline).toHaveText("The paste was not read.");
  const refusal = /line 3: [^(]*[^( ]/.exec(await app.detail.innerText())?.[0];
  expect(refusal).toContain('"00x2"');
  expect(() => command(["solve"], csv)).toThrow(refusal);
});

test("an input with no target does not take the last puzzle's", async ({ app }) => {
  await app.begin("case");
  await app.paste("0001, 0010");
  await expect(app.headline).toHaveText("There is no target yet.");
  await app.field("Target").fill("0002");
  await expect(app.headline).toHaveText("0002 takes 4 turns.");
});

test("a new lock has no blockages", async ({ app }) => {
  await app.open({ editor: "chest", target: "0202", blocked: "0201 0101 0102 1212 2002" });
  await app.field("All wrap round").uncheck();
  await app.enter("Slots of all", 7);
  await expect(app.detail).toContainText("The new lock has nothing blocked.");
  for (const [at, letter] of ["A", "B", "C", "D"].entries())
    await app.enter(`Start of ${letter}`, 1 + (at % 2));
  await expect(app.headline).toHaveText("0202 takes 2 turns.");
});

test("a number counts as it is typed, and a bad one leaves no answer", async ({ app }) => {
  await app.open({ lock: "7s^2", start: "56", target: "33" });
  await app.enter("Slots of all", 20);
  await expect(app.field("Start of B")).toHaveValue("6");
  await app.enter("Target of A", 15);
  await expect(app.headline).toHaveText("f3 takes 13 turns.");

  await app.enter("Start of A", 25);
  await app.enter("Start of B", 3);
  await expect(app.headline).toHaveText("Check “Start of A”.");
  await expect(app.detail).toHaveText("A has the slots 0 to 19.");
  await expect(app.steps).toHaveCount(0);
  await app.press("Show");
  await app.page.keyboard.type("14");
  await expect(app.headline).toHaveText("f3 takes 1 turn.");
});

test("the editor's refusals are in its own words", async ({ app }) => {
  await app.begin("chest");
  await app.enter("Slots of B", 1);
  await expect(app.detail).toHaveText("A slider has from 2 to 32768 slots.");
});

test("however fast the edits come, an answer is to the target beside it", async ({ app }) => {
  await app.begin("case");
  const seen = await app.field("Target").evaluate(async (field: HTMLInputElement) => {
    const pairs: [string, string][] = [];
    const look = () =>
      pairs.push([field.value, document.querySelector(".verdict h2")?.textContent ?? ""]);
    new MutationObserver(look).observe(document.body, {
      subtree: true,
      childList: true,
      characterData: true,
    });
    const pause = (ms: number) => new Promise((done) => setTimeout(done, ms));
    for (let edit = 0; edit < 30; edit++) {
      field.value = String(3000 + 37 * edit);
      field.dispatchEvent(new Event("input"));
      await pause(edit % 4);
      while (edit % 10 === 9 && !pairs.at(-1)?.[1].includes("takes")) await pause(10);
    }
    return pairs.filter(([, headline]) => headline.includes("takes"));
  });
  expect(seen.length).toBeGreaterThan(0);
  expect(seen.filter(([target, headline]) => !headline.startsWith(target))).toEqual([]);
});

test("a bad field stays as typed, with the command's message", async ({ app }) => {
  await app.begin("case");
  await app.showNotation();
  for (const [label, text, args] of [
    ["Lock", "10^4:A+Z", ["0202", "--lock", "10^4:A+Z"]],
    ["Start", "00", ["0202", "--start", "00"]],
    ["Target", "02o2", ["02o2"]],
    ["Deadends", "0001 0000/0002", ["0202", "--blocked", "0001 0000/0002"]],
  ] as const) {
    await app.field(label).fill(text);
    await expect(app.field(label)).toHaveAccessibleDescription(/^Found .*, expected/);
    await expect(app.headline).toContainText("cannot be read");
    const message = (await app.detail.innerText()).slice(1, -1);
    expect(() => command(["query", ...args])).toThrow(message);
    await app.press("Undo");
    await expect(app.headline).toHaveText("0202 takes 6 turns.");
  }
});

test("markup in a link or a paste is only text", async ({ app, page }) => {
  const markup = "<u/id=planted>x</u>";
  await app.open({ lock: markup, blocked: markup });
  await expect(app.detail).toContainText(markup);
  await expect(page.locator("#planted")).toHaveCount(0);
  await app.paste(JSON.stringify({ name: markup, blocked: [], target: "0001" }));
  await expect(app.field("Case")).toContainText(markup);
  await expect(page.locator("#planted")).toHaveCount(0);
});
