import { expect, test } from "../tests/playground";

const [WARM_UP, EDITS] = [10, 200];

test("time an edit on the default lock", async ({ app }) => {
  await app.open();
  for (const example of ["Classic", "Wall"]) {
    await app.press(example);
    await expect(app.why).toContainText("Shortest paths");
    const times = await app.field("Blocked").evaluate(async (field: HTMLTextAreaElement, count) => {
      const [before, taken] = [field.value, [] as number[]];
      const until = (selector: string) =>
        new Promise<void>((done) => {
          const observer = new MutationObserver(() => {
            if (!document.querySelector(selector)) return;
            observer.disconnect();
            done();
          });
          observer.observe(document.body, { subtree: true, attributes: true });
        });
      for (let edit = 0; edit < count; edit++) {
        // The map is painted in the task that marks it current.
        const shown = until(".chart[data-outdated=false]");
        const explained = until(".why[aria-busy=false]");
        const began = performance.now();
        field.value = `${before} ${6000 + 17 * edit}`;
        field.dispatchEvent(new Event("input"));
        await shown;
        document.body.getBoundingClientRect();
        taken.push(performance.now() - began);
        await explained;
        await new Promise((done) => setTimeout(done, 50));
      }
      return taken;
    }, WARM_UP + EDITS);
    const sorted = times.slice(WARM_UP).sort((a, b) => a - b);
    const at = (share: number) => sorted[EDITS * share]?.toFixed(1) ?? "";
    console.log(`${example}: median ${at(0.5)} ms, 95th percentile ${at(0.95)} ms`);
  }
});
