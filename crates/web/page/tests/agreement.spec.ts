import { command, SEED } from "./command";
import { expect, test } from "./playground";

interface Case {
  start?: string;
  target: string;
  blocked: string[];
}

const FAMILIES = [
  ["10^4", "--kind=random", "--blockages=500"],
  ["10^4", "--kind=maze"],
  ["10^4", "--kind=trap"],
  ["10^4", "--kind=sealed"],
  ["40sx30", "--kind=random", "--blockages=35%"],
  ["12s^2", "--kind=random-turns", "--blockages=40%"],
  ["2^12", "--kind=random", "--blockages=60%"],
  ["7s^5:A+C,B-A,C-D+E,D,E+B", "--kind=random", "--blockages=10%"],
  ["9x8x7s:2A+B,B-C,C,-A:one-way", "--kind=random", "--blockages=20%"],
  ["20x20x20x20", "--kind=random", "--blockages=900"],
];

const squeezed = (text: string) => text.replace(/\s+/g, " ").trim();

for (const [lock = "", ...flags] of FAMILIES) {
  test(`the page says what the command says on ${lock} ${flags.join(" ")}`, async ({ app }) => {
    const lines = command([
      "generate",
      `--lock=${lock}`,
      "--count=4",
      `--seed=${SEED}`,
      "--format=jsonl",
      ...flags,
    ]);
    for (const line of lines.trim().split("\n")) {
      const { start = "", target, blocked } = JSON.parse(line) as Case;
      const printed = squeezed(
        command(["explain", target, "--blocked-file=-", "--input-format=jsonl"], line),
      );
      await app.open({ editor: "case", lock, start, target, blocked: blocked.join(" ") });
      await expect(app.field("Target")).toHaveValue(target);
      await expect(app.why).toHaveAttribute("aria-busy", "false");

      const headline = await app.headline.innerText();
      const reasons = squeezed((await app.why.getByRole("paragraph").allInnerTexts()).join(" "));
      expect(printed.slice(0, headline.length)).toBe(headline);
      expect(printed.slice(-reasons.length)).toBe(reasons);

      const steps = [...printed.matchAll(/ \d+\. (.+?) to (\S+)/g)].slice(0, 100);
      const listed = await app.steps.locator(".instruction, code").allInnerTexts();
      expect(listed).toEqual(steps.flatMap(([, instruction, to]) => [instruction, to]));
    }
  });
}
