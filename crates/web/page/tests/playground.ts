import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { test as base, expect, type Locator, type Page } from "@playwright/test";
import type { Fields } from "../src/engine";
import { shell } from "./command";
import { host } from "./host";

export { expect };

type Point = Record<"x" | "y", number>;

export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

/** The page, as its user finds things on it. */
export class Playground {
  readonly headline: Locator;
  readonly detail: Locator;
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
    this.detail = this.region("Answer").getByRole("paragraph");
    this.progress = this.region("Steps").getByRole("status");
    this.steps = page.getByRole("list", { name: "Steps" }).getByRole("listitem");
    this.chart = page.getByRole("application");
    this.readout = page.locator(".readout");
    this.why = this.region("Why");
  }

  /** Goes to a link as someone might type it. */
  async open(fields: Partial<Fields> & { editor?: string }) {
    await this.page.goto(`${this.url}#${new URLSearchParams(fields).toString()}`);
    await this.headline.waitFor();
  }

  /** Goes from the first screen to an editor. */
  async begin(door: "case" | "chest" | "board" | "maze") {
    await this.page.goto(this.url);
    await this.page.getByRole("button", { name: new RegExp(`^A [\\w ]*${door}`) }).click();
    await expect(this.region("Answer")).toHaveAttribute("data-state", "solved");
  }

  async showNotation() {
    await this.page.getByText(/command line$/i).click();
  }

  /** Pastes as the browser would: an event, and the usual insertion unless the page takes it. */
  async paste(text: string, into: Locator = this.page.locator("body"), files: string[] = []) {
    await into.focus();
    await into.evaluate(
      (target, [text, files]) => {
        const clipboardData = new DataTransfer();
        clipboardData.setData("text/plain", text);
        for (const name of files) clipboardData.items.add(new File(["\x89PNG"], name));
        const event = new Event("paste", { bubbles: true, cancelable: true });
        const isLeft = target.dispatchEvent(Object.assign(event, { clipboardData }));
        if (isLeft && target instanceof HTMLTextAreaElement) {
          target.setRangeText(text);
          target.dispatchEvent(new InputEvent("input", { inputType: "insertFromPaste" }));
        }
      },
      [text, files] as const,
    );
  }

  async drop(files: Record<string, string | Uint8Array>) {
    const encoded = Object.entries(files).map(([name, bytes]) => [
      name,
      Buffer.from(bytes).toString("base64"),
    ]);
    await this.page.evaluate((files) => {
      const dataTransfer = new DataTransfer();
      for (const [name = "", text = ""] of files) {
        dataTransfer.items.add(
          new File([Uint8Array.from(atob(text), (c) => c.charCodeAt(0))], name),
        );
      }
      const event = new Event("drop", { bubbles: true, cancelable: true });
      document.body.dispatchEvent(Object.assign(event, { dataTransfer }));
    }, encoded);
  }

  light(row: number, column: number) {
    return this.page.getByRole("button", { name: `Row ${row}, column ${column}:` });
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
    await this.field(name).focus();
    await this.page.keyboard.press("ControlOrMeta+A");
    await this.page.keyboard.type(String(value));
  }

  /** The middle of a cell, on a whole map or maze of so many rows and columns. */
  async cell(row: number, column: number, rows: number, columns = rows) {
    const { width, height } = (await this.chart.boundingBox()) ?? { width: 0, height: 0 };
    return {
      position: { x: ((column + 0.5) * width) / columns, y: ((row + 0.5) * height) / rows },
    };
  }

  async drag(from: { position: Point }, to: { position: Point }) {
    await this.chart.hover(from);
    const { x, y } = (await this.chart.boundingBox()) ?? { x: 0, y: 0 };
    await this.page.mouse.down();
    await this.page.mouse.move(x + to.position.x, y + to.position.y, { steps: 3 });
    await this.page.mouse.up();
  }

  /** Runs the command that the page shows, beside any file that it offers. */
  async runCommand(folder: string) {
    await mkdir(folder, { recursive: true });
    if (await this.button("Save its file").isVisible()) {
      const [file] = await Promise.all([
        this.page.waitForEvent("download"),
        this.press("Save its file"),
      ]);
      await file.saveAs(join(folder, file.suggestedFilename()));
    }
    return shell(await this.page.locator(".command code").innerText(), folder);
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
    page.on(
      "request",
      (request) =>
        /^(blob|data):/.test(request.url()) ||
        request.url().startsWith(site) ||
        faults.push(request.url()),
    );
    await use(new Playground(page, site));
    expect(faults).toEqual([]);
  },
});
