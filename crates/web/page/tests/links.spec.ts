import { expect, test } from "./playground";

test("a reload keeps the puzzle, even one half typed", async ({ app, page }) => {
  await app.begin("case");
  await app.field("Target").fill("0303");
  await app.field("Deadends").fill("0001 1??3 & 50%+");
  await page.reload();
  await expect(app.field("Target")).toHaveValue("0303");
  await expect(app.field("Deadends")).toHaveValue("0001 1??3 & 50%+");
});

test("a reload keeps the place in the steps, and the theme", async ({ app, page }) => {
  await app.open({ target: "0005" });
  await app.press("A up", "Dark theme");
  await expect(app.progress).toContainText("6 turns left");
  await app.press("One move forward");
  const progress = await app.progress.textContent();
  await page.reload();
  await expect(app.progress).toHaveText(progress ?? "");
  await expect(app.button("Light theme")).toBeVisible();
});

test("each editor's link and command give its answer", async ({ app, page }, info) => {
  for (const editor of ["case", "chest", "board", "maze"] as const) {
    await app.begin(editor);
    const [headline, link] = [await app.headline.innerText(), await app.copied("Copy link")];
    await page.goto("about:blank");
    await page.goto(link);
    await expect(app.headline).toHaveText(headline);
    await app.showNotation();
    expect(await app.runCommand(info.outputDir)).toContain(headline);
  }
});

test("a link that is cut short says so, and answers nothing", async ({ app, page }) => {
  await app.begin("case");
  await app.press("Wall");
  const link = await app.copied("Copy link");
  await page.goto(link.slice(0, link.indexOf("+", 600)));
  for (let loads = 0; loads < 2; loads++) {
    await expect(page.getByRole("alert")).toContainText("This link is incomplete");
    await expect(app.headline).toHaveCount(0);
    await page.reload();
  }
});

test("the first release's links, and typed ones, open the same puzzle", async ({ app, page }) => {
  const lights = "A+B+D,B+A+C+E,C+B+F,D+A+E+G,E+B+D+F+H,F+C+E+I,G+D+H,H+E+G+I,I+F+H";
  for (const [fragment, headline] of [
    ["lock=10%5E4&start=0000&target=0202&blocked=0201+0101+0102+1212+2002", "0202 takes 6 turns."],
    ["lock=7s%5E3:+A+%2B+C,+B-A,+C&start=050&target=333&blocked=", "333 takes 5 turns."],
    [
      `lock=2%5E9:${lights.replaceAll("+", "%2B")}&start=111111111&target=000000000&blocked=`,
      "5 presses",
    ],
    ["lock=5s%5E2&start=&target=02&blocked=00/01+1?", "walled in"],
    ["lock=7s^3:A+C,B-A,C&start=050&target=333", "333 takes 5 turns."],
    ["target=0002&blocked=0001,0010", "0002 takes 4 turns."],
  ] as const) {
    await page.goto("about:blank");
    await page.goto(`${app.url}#${fragment}`);
    await expect(app.headline).toContainText(headline);
  }
});

test("Back returns to the last link, and then to the first screen", async ({ app, page }) => {
  await app.begin("case");
  await app.open({ target: "0003" });
  await expect(app.headline).toHaveText("0003 takes 3 turns.");
  await page.goBack();
  await expect(app.headline).toHaveText("0202 takes 6 turns.");
  await page.goBack();
  await expect(page.getByRole("heading", { name: "What do you have?" })).toBeVisible();
});

test("a puzzle too long for a link says so, and survives a reload", async ({ app, page }) => {
  const blocked = Array.from({ length: 8000 }, (_, at) => (at + 9).toString(2).padStart(128, "0"));
  const target = "1".padStart(128, "0");
  await app.begin("chest");
  await app.drop({ "big.jsonl": JSON.stringify({ lock: "3^128", target, blocked }) });
  await expect(app.headline).toContainText("takes 1 turn.");
  await app.press("Copy link");
  await expect(app.button("Too long")).toBeVisible();
  await page.reload();
  await expect(app.headline).toContainText("takes 1 turn.");
});

test("the command's file gets a new name with each edit", async ({ app }, info) => {
  const blocked = Array.from({ length: 2900 }, (_, at) => 1001 + 3 * at).join(" ");
  await app.open({ target: "0002", blocked });
  await app.showNotation();
  expect(await app.runCommand(info.outputDir)).toContain("0002 takes 2 turns.");
  const before = await app.copied("Copy command");
  await app.field("Deadends").fill(`${blocked} 0001`);
  await expect(app.page.locator(".command code")).not.toHaveText(before);
  expect(await app.runCommand(info.outputDir)).toContain("0002 takes 4 turns.");
});
