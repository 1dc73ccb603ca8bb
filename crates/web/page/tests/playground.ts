import { test as base, expect, type Locator, type Page } from "@playwright/test";
import type { Puzzle } from "../src/engine/types";
import { host } from "./host";

export { expect };

/** The page, as its user finds things on it. */
export class Playground {
  readonly headline: Locator;
  readonly progress: Locator;
  readonly steps: Locator;
  readonly chart: Locator;
  readonly readout: Locator;
  readonly why: Locator;

  constructor(
    readonly page: Page,
    readonly url: string,
  ) {
    this.headline = this.region("Answer").getByRole("heading");
    this.progress = this.region("Lock").getByRole("status");
    this.steps = page.getByRole("list", { name: "Steps" }).getByRole("listitem");
    this.chart = page.getByRole("application");
    this.readout = page.locator(".readout");
    this.why = this.region("Why");
  }

  async open(puzzle?: Partial<Puzzle>) {
    await this.page.goto(this.url + (puzzle ? `#${new URLSearchParams(puzzle).toString()}` : ""));
    await this.headline.waitFor();
  }

  region(name: string) {
    return this.page.getByRole("region", { name, exact: true });
  }

  /** A control, by its label. */
  field(name: string) {
    return this.page
      .getByLabel(name, { exact: true })
      .and(this.page.locator("input, textarea, select"));
  }

  button(name: string) {
    return this.page.getByRole("button", { name, exact: true });
  }

  async press(...names: string[]) {
    for (const name of names) await this.button(name).click();
  }

  async enter(name: string, value: number) {
    await this.field(name).fill(String(value));
    await this.field(name).press("Enter");
  }

  /** The middle of a cell, on a map of `side` by `side` without panels. */
  async cell(row: number, column: number, side: number) {
    const { width, height } = (await this.chart.boundingBox()) ?? { width: 0, height: 0 };
    return { position: { x: ((column + 0.5) * width) / side, y: ((row + 0.5) * height) / side } };
  }

  picture() {
    return this.chart.locator("canvas").evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
  }

  async copied(label: string, within: Locator | Page = this.page) {
    await within.getByRole("button", { name: label }).click();
    await within.getByRole("button", { name: "Copied" }).waitFor();
    return this.page.evaluate(() => navigator.clipboard.readText());
  }
}

/** Every test also fails if the page logs an error, or asks for anything outside its folder. */
export const test = base.extend<{ app: Playground }, { site: string }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads the pattern for dependencies.
  site: [({}, use) => host(use), { scope: "worker" }],
  app: async ({ page, site }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("request", (request) => request.url().startsWith(site) || faults.push(request.url()));
    await use(new Playground(page, site));
    expect(faults).toEqual([]);
  },
});
