// The main paths in a stock Firefox. Playwright needs a build of its own, so Puppeteer drives this
// one, over WebDriver BiDi.

import { execSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { test as base, expect } from "@playwright/test";
import { type Browser, launch, type Page } from "puppeteer-core";
import { host } from "./host";

class Visit {
  constructor(readonly page: Page) {}

  async press(...labels: string[]) {
    for (const label of labels) await this.page.locator(`button[aria-label^="${label}"]`).click();
  }

  async choose(text: string) {
    await this.page
      .locator(`::-p-xpath(//*[self::button or self::label][contains(., "${text}")])`)
      .click();
  }

  async type(selector: string, text: string) {
    await this.page.locator(selector).click({ count: 3 });
    await this.page.keyboard.type(text);
  }

  async sees(selector: string, text: string) {
    const shown = () =>
      this.page.$$eval(selector, (all) => all.map((one) => one.textContent).join());
    await expect.poll(shown).toContain(text);
  }
}

const test = base.extend<{ visit: Visit }, { site: string; firefox: Browser }>({
  /* eslint-disable no-empty-pattern -- Playwright reads the pattern for dependencies. */
  site: [({}, use) => host(use), { scope: "worker" }],
  firefox: [
    async ({}, use) => {
      const usual = () =>
        execSync("command -v firefox-esr || command -v firefox").toString().trim();
      const executablePath = process.env.FIREFOX ?? usual();
      const firefox = await launch({ browser: "firefox", executablePath, timeout: 100_000 });
      await use(firefox);
      await firefox.close();
    },
    { scope: "worker" },
  ],
  visit: async ({ firefox, site }, use) => {
    const [page, faults] = [await firefox.newPage(), [] as unknown[]];
    page.on("pageerror", (error) => faults.push(error));
    await page.setViewport({ width: 1440, height: 1100 });
    await page.goto(site);
    await use(new Visit(page));
    await page.close();
    expect(faults).toEqual([]);
  },
});

test.describe.configure({ mode: "default" });

test("in Firefox, a case is typed, undone, played and reloaded", async ({ visit }) => {
  await visit.choose("A LeetCode or judge case");
  await visit.sees(".verdict", "0202 takes 6 turns.");
  await visit.type("#source", 'deadends = ["0001"], target = "0002"');
  await visit.sees(".why", "One blockage alone forces the 2 extra turns");
  await visit.type("#field-target", "0003");
  await visit.sees(".verdict", "0003 takes 5 turns.");
  await visit.press("Undo");
  await visit.sees(".verdict", "0002 takes 4 turns.");
  await visit.press("Play");
  await visit.sees(".progress", "Open in 4 turns, the fewest possible");
  await visit.page.reload();
  await visit.sees(".progress", "Open in 4 turns, the fewest possible");
});

test("in Firefox, a chest is described, and its steps go on from a slip", async ({ visit }) => {
  await visit.choose("A chest with sliders");
  await visit.press("Remove the last slider", "Moving A, B", "Moving B, A", "Moving B, A");
  await visit.type('[aria-label="Start of all"]', "0");
  await visit.type('[aria-label="Start of B"]', "5");
  await visit.sees(".verdict", "333 takes 5 turns.");
  await visit.press("C right", "C left");
  await visit.sees(".progress", "2 turns made, 5 turns left");
  await visit.press("Go to the end");
  await visit.sees(".progress", "Open in 7 turns");
});

test("in Firefox, a board is set and put out", async ({ visit }) => {
  await visit.choose("A Lights Out board");
  await visit.choose("10 × 10");
  await visit.sees(".verdict", "44 presses turn all the lights off.");
  await visit.choose("All off");
  await visit.press("Row 1, column 1:", "Row 1, column 2:", "Row 2, column 1:");
  await visit.sees(".verdict", "1 press turns all the lights off.");
  await visit.choose("Play it");
  await visit.press("Row 1, column 1: on, press");
  await visit.sees(".progress", "Solved in 1 press");
});

test("in Firefox, a maze is opened and drawn on", async ({ visit }, info) => {
  const { page } = visit;
  await visit.choose("A maze");
  await visit.sees(".verdict", "The shortest way");
  writeFileSync(info.outputPath("room.txt"), "S...E\n.....\n.....\n.....\n");
  await (await page.$("input[type=file]"))?.uploadFile(info.outputPath("room.txt"));
  await visit.sees(".verdict", "takes 4 steps");
  const box = await (await page.$(".chart"))?.boundingBox();
  const { x = 0, y = 0, width = 0, height = 0 } = box ?? {};
  await page.mouse.move(x + width / 2, y + height / 8);
  await page.mouse.down();
  await page.mouse.move(x + width / 2, y + (height * 5) / 8, { steps: 3 });
  await page.mouse.up();
  await visit.sees(".verdict", "takes 10 steps");
});
