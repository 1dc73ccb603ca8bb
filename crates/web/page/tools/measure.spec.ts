import type { Page } from "@playwright/test";
import { expect, test } from "../tests/playground";

const [WARM_UP, EDITS] = [5, 50];

/** Times each edit from the event that ends it until its answer is laid out. */
async function timeEdits(name: string, page: Page, edit: (number: number) => Promise<void>) {
  const times: number[] = [];
  for (let number = 0; number < WARM_UP + EDITS; number++) {
    const timer = await page.evaluateHandle(() => {
      let began = 0;
      for (const kind of ["input", "pointerup"]) {
        addEventListener(kind, () => (began = performance.now()), { capture: true, once: true });
      }
      const ended = new Promise<number>((done) => {
        const observer = new MutationObserver(() => {
          if (!document.querySelector("[data-state=solved], [data-state=shut]")) return;
          observer.disconnect();
          document.body.getBoundingClientRect();
          done(performance.now() - began);
        });
        observer.observe(document.body, { subtree: true, attributeFilter: ["data-state"] });
      });
      return { ended };
    });
    await edit(number);
    times.push(await timer.evaluate(({ ended }) => ended));
    await page.waitForTimeout(100);
  }
  const sorted = times.slice(WARM_UP).sort((a, b) => a - b);
  const at = (share: number) => sorted[Math.floor(EDITS * share)]?.toFixed(0) ?? "";
  console.log(`${name}: median ${at(0.5)} ms, 95th percentile ${at(0.95)} ms`);
}

test("one more deadend", async ({ app, page }) => {
  await app.begin("case");
  const before = await app.field("Deadends").inputValue();
  await timeEdits("10^4", page, (number) =>
    app.field("Deadends").fill(`${before} ${6000 + 17 * number}`),
  );
});

test("one more light", async ({ app, page }) => {
  await app.open({ lock: "lights:10x10" });
  await expect(app.headline).toContainText("off");
  await timeEdits("10 x 10", page, (number) =>
    app.light(1 + (number % 10), 1 + (number % 7)).click(),
  );
});

test("one more wall", async ({ app, page }) => {
  let seed = 752;
  const isWall = () => (seed = (seed * 48271) % 0x7fff_ffff) % 4 === 0;
  const row = () => Array.from({ length: 512 }, () => (isWall() ? "#" : ".")).join("");
  const rows = ["S".padEnd(512, "."), ...Array.from({ length: 510 }, row), "E".padStart(512, ".")];
  await app.begin("maze");
  await app.drop({ "scatter.txt": rows.join("\n") });
  await expect(app.headline).toContainText("row 511, column 511");
  await timeEdits("512 x 512", page, async (number) => {
    await app.drag(
      await app.cell(40 + 8 * number, 200, 512),
      await app.cell(40 + 8 * number, 230, 512),
    );
  });
});
