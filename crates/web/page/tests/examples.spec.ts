import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { shell } from "./command";
import { SITE } from "./host";
import { expect, test } from "./playground";

test("it opens on a solved example", async ({ app }) => {
  await app.open();
  await expect(app.headline).toHaveText("0202 takes 6 turns.");
  await expect(app.button("Classic")).toHaveAttribute("aria-pressed", "true");
  await expect(app.steps.last()).toContainText("0202");
});

test("each example is a click away, and its command line says the same", async ({ app }) => {
  await app.open();
  for (const name of ["Wall", "Chest", "Lights Out", "Mesh", "Classic"]) {
    await app.press(name);
    await expect(app.button(name)).toHaveAttribute("aria-pressed", "true");
    await expect(app.headline).toContainText("takes");
    const printed = shell(await app.copied("Copy command"));
    expect(printed).toContain(await app.headline.innerText());
  }
});

test("the folder is at most 1 MB compressed", () => {
  const files = readdirSync(SITE, { recursive: true, withFileTypes: true }).filter((file) =>
    file.isFile(),
  );
  const sizes = files.map(
    (file) => gzipSync(readFileSync(join(file.parentPath, file.name))).length,
  );
  expect(files.some(({ name }) => name.endsWith(".wasm"))).toBe(true);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(1_000_000);
});
