import { expect, Playground, test } from "./playground";

test("a reload keeps the puzzle, even one half typed", async ({ app, page }) => {
  await app.open();
  await app.field("Target").fill("0303");
  await app.field("Blocked").fill("0001 1??3 & 50%");
  await page.reload();
  await expect(app.field("Target")).toHaveValue("0303");
  await expect(app.field("Blocked")).toHaveValue("0001 1??3 & 50%");
});

test("a link gives someone else the same puzzle", async ({ app, page, browser }) => {
  await app.open();
  await app.press("Chest");
  await expect(app.headline).toContainText("3333 takes");
  const link = await app.copied("Copy link");
  await expect(page).toHaveURL(link);

  const other = new Playground(await browser.newPage(), link);
  await other.open();
  await expect(other.headline).toHaveText(await app.headline.innerText());
  await other.page.close();
});

test("a link followed in the same tab replaces the puzzle, and Back returns", async ({
  app,
  page,
}) => {
  await app.open({ target: "0001" });
  await app.open({ target: "0003" });
  await expect(app.headline).toHaveText("0003 takes 3 turns.");
  await page.goBack();
  await expect(app.headline).toHaveText("0001 takes 1 turn.");
});

test("a puzzle too long for a link says so, and survives a reload", async ({ app, page }) => {
  const codes = Array.from({ length: 150_000 }, (_, at) => 200_000 + at).join(" ");
  await app.open({ lock: "10^6", target: "000002" });
  const buffer = Buffer.from(
    JSON.stringify({ lock: "10^6", target: "000003", blocked: codes.split(" ") }),
  );
  await page
    .locator("[type=file]")
    .setInputFiles({ name: "big.jsonl", mimeType: "text/plain", buffer });
  await expect(app.headline).toHaveText("000003 takes 3 turns.");
  await app.press("Copy link");
  await expect(app.button("Too long for a link")).toBeVisible();
  await expect(page).toHaveURL(app.url);
  await page.reload();
  await expect(app.headline).toHaveText("000003 takes 3 turns.");
});
