import { join } from "node:path";
import { ROOT } from "../tests/host";
import { expect, test } from "../tests/playground";

test.use({ viewport: { width: 1440, height: 900 }, colorScheme: "light" });

test("take the picture for the docs", async ({ app, page }) => {
  await app.begin("case");
  await app.press("Wall");
  await expect(app.headline).toContainText("5559");
  await app.steps.nth(1).click();
  await expect(app.why).toContainText("Shortest paths");
  await page.mouse.move(0, 0);
  await page.screenshot({ path: join(ROOT, "docs/playground.png"), animations: "disabled" });
});
