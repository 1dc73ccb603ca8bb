import { crc32, deflateSync } from "node:zlib";
import { expect, test } from "./playground";

/** A wall with a gap at the bottom. From corner to corner along the top is 8 steps. */
const WALLS = [0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0];

function png(): Buffer {
  const chunk = (kind: string, data: Buffer) => {
    const [body, ends] = [Buffer.concat([Buffer.from(kind), data]), Buffer.alloc(8)];
    ends.writeUInt32BE(data.length);
    ends.writeUInt32BE(crc32(body), 4);
    return Buffer.concat([ends.subarray(0, 4), body, ends.subarray(4)]);
  };
  const rows = WALLS.flatMap((wall, at) => [...(at % 5 ? [] : [0]), wall ? 0 : 255]);
  return Buffer.concat([
    Buffer.from("\x89PNG\r\n\x1a\n", "latin1"),
    chunk("IHDR", Buffer.from([0, 0, 0, 5, 0, 0, 0, 3, 8, 0, 0, 0, 0])),
    chunk("IDAT", deflateSync(Buffer.from(rows))),
    chunk("IEND", Buffer.alloc(0)),
  ]);
}

function npy(): Buffer {
  const header = "{'descr': '|u1', 'fortran_order': False, 'shape': (3, 5), }".padEnd(117) + "\n";
  return Buffer.concat([
    Buffer.from(`\x93NUMPY\x01\x00\x76\x00${header}`, "latin1"),
    Buffer.from(WALLS),
  ]);
}

const MAP = "type octile\nheight 3\nwidth 5\nmap\n..@..\n..@..\n.....\n";

for (const [name, bytes, steps] of [
  ["plan.png", png(), 8],
  ["plan.npy", npy(), 8],
  ["plan.map", MAP, 6],
] as const) {
  test(`${name} is dropped, and asks for its target`, async ({ app }) => {
    await app.begin("case");
    await app.drop({ [name]: bytes });
    await expect(app.headline).toHaveText("There is no target yet.");
    await app.chart.click(await app.cell(0, 4, 3, 5));
    await expect(app.headline).toContainText(`to row 0, column 4 takes ${steps} steps.`);
  });
}

test("diagonal steps, corners and lengths give the command's answers", async ({ app }, info) => {
  await app.begin("maze");
  await app.showNotation();
  await app.paste("S.#.E\n..#..\n.....");
  await expect(app.headline).toContainText("takes 8 steps");
  for (const [option, answer] of [
    ["Diagonal steps", "takes 6 steps"],
    ["Cut corners", "takes 4 steps"],
    ["Count lengths", "5.656854"],
  ] as const) {
    await app.field(option).check();
    await expect(app.region("Answer")).toContainText(answer);
    expect(await app.runCommand(info.outputDir)).toContain(answer);
  }
});

test("of several starts and targets, the nearest two are joined", async ({ app }) => {
  await app.begin("maze");
  await app.paste("S.....\n.....E");
  await expect(app.headline).toContainText("takes 6 steps");
  await app.field("Several starts and targets").check();
  await app.field("Start").check();
  await app.chart.click(await app.cell(0, 4, 2, 6));
  await expect(app.headline).toContainText("from row 0, column 4 to row 1, column 5 takes 2 steps");
  await app.field("Target").check();
  await app.chart.click(await app.cell(1, 0, 2, 6));
  await expect(app.headline).toContainText("from row 0, column 0 to row 1, column 0 takes 1 step");
});

test("a stroke is one step of undo, and the eraser opens a way", async ({ app }) => {
  await app.begin("maze");
  await app.paste("S...E\n.....\n.....");
  await expect(app.headline).toContainText("takes 4 steps");
  await app.drag(await app.cell(0, 2, 3, 5), await app.cell(2, 2, 3, 5));
  await expect(app.headline).toContainText("No way leads");
  await expect(app.why).toContainText("Taking out 1 wall would open a way");
  await app.field("Erase").check();
  await app.chart.click(await app.cell(1, 2, 3, 5));
  await expect(app.headline).toContainText("takes 6 steps");
  await app.press("Undo", "Undo");
  await expect(app.headline).toContainText("takes 4 steps");
});

test("a map of 512 by 512 is drawn on, and fits in a link", async ({ app, page }) => {
  await app.begin("maze");
  await app.drop({ "wide.txt": `S${".".repeat(510)}E\n${`${".".repeat(512)}\n`.repeat(511)}` });
  await expect(app.headline).toContainText("takes 511 steps");
  const from = await app.cell(20, 256, 512);
  await app.drag(from, { position: { ...from.position, y: -5 } });
  await expect(app.headline).toContainText(/takes 55\d steps/);
  await page.reload();
  await expect(app.headline).toContainText(/takes 55\d steps/);
});
