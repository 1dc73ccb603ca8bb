import { command, shell } from "./command";
import { expect, test } from "./playground";

/** Counting the shortest paths across this takes many seconds. */
const SLOW = { lock: "4096s^2", start: "0-0", target: "4095-4095" };

test("a long search leaves the page alive, hides the old answer, and can be cancelled", async ({
  app,
  page,
}) => {
  await app.open({ ...SLOW, target: "0-3" });
  await expect(app.headline).toHaveText("0-3 takes 3 turns.");
  const [worker] = page.workers();
  await app.field("Target").fill(SLOW.target);
  await expect(app.headline).toHaveText("Searching…");
  await expect(page.locator(".steps")).toHaveAttribute("inert");
  await expect(app.why).not.toContainText("Shortest paths");

  await app.press("Cancel");
  await expect(app.headline).toHaveText("The search was cancelled.");
  await expect.poll(() => page.workers()).not.toContain(worker);
  await app.press("Search again");
  await expect(app.headline).toHaveText("Searching…");
  await app.press("Classic");
  await expect(app.headline).toHaveText("0202 takes 6 turns.");
});

test("however fast the edits come, an answer is to the target beside it", async ({ app }) => {
  await app.open();
  await expect(app.headline).toContainText("takes");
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

test("a lock too large is refused with a command that works", async ({ app }) => {
  await app.open({ lock: "10^9", target: "000000012", blocked: "1????????" });
  await expect(app.headline).toHaveText("Too large for the page.");
  expect(shell(await app.copied("Copy command", app.region("Answer")))).toMatch(/^3\b/);
});

test("a lock too large to map is still solved", async ({ app, page }) => {
  await app.open({ lock: "10^7", target: "0000012" });
  await expect(app.headline).toHaveText("0000012 takes 3 turns.");
  await expect(page.getByRole("region", { name: "Map" })).toContainText("ninja-safe plot");
});

test("bad input stays, with the library's message beside it", async ({ app }) => {
  await app.open();
  for (const [label, text, args] of [
    ["Lock", "10^4:A+Z", ["0202", "--lock", "10^4:A+Z"]],
    ["Start", "00", ["0202", "--start", "00"]],
    ["Target", "02o2", ["02o2"]],
    ["Blocked", "0001 0000/0002", ["0202", "--blocked", "0001 0000/0002"]],
  ] as const) {
    await app.field(label).fill(text);
    await expect(app.field(label)).toHaveValue(text);
    await expect(app.field(label)).toHaveAccessibleDescription(/^found .*, expected/);
    await expect(app.headline).toContainText("cannot be read");
    const message = await app.region("Notation").getByRole("alert").innerText();
    expect(() => command(["query", ...args])).toThrow(message);
    await app.press("Undo");
    await expect(app.headline).toHaveText("0202 takes 6 turns.");
  }

  await app.field("Pasted text").fill("1\n2\n0001 00x2\n0003");
  await expect(app.field("Pasted text")).toHaveAccessibleDescription(/line 3: found "00x2"/);
  await app.enter("Slots of B", 1);
  await expect(app.field("Slots of B")).toHaveValue("1");
  await expect(app.region("Describe a lock").getByRole("alert")).toContainText("2 to 32768 slots");
});

test("markup in a link or a paste is only text", async ({ app, page }) => {
  const markup = "<u id=planted>x</u>";
  await app.open({ lock: markup, blocked: markup });
  await expect(app.region("Notation").getByRole("alert")).toContainText(markup);
  await expect(page.locator("#planted")).toHaveCount(0);
  await app
    .field("Pasted text")
    .fill(JSON.stringify({ name: markup, blocked: [], target: "0001" }));
  await expect(app.region("Paste or drop a puzzle").getByRole("status")).toContainText(markup);
  await expect(page.locator("#planted")).toHaveCount(0);
});
