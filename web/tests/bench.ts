// The wait for a first recipe, for a link and for the controls, and one thread of the browser against a native one.
// `npm run bench -- [WORK]`. With a work of 0, the last is left out.

import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";
import { copiedLink, HARD, launch, press, shows, visit } from "./browser";
import { inBrowser, natively } from "./native";

/** The milliseconds from a click, or from entering a code, until a frame has been drawn in which `done` matches. */
function answerTime(page: Page, target: string, done: string, code?: string): Promise<number> {
  return page.evaluate(
    async ([target, done, value]) => {
      const [control, started] = [document.querySelector<HTMLElement>(target), performance.now()];
      if (value === undefined) control?.click();
      else Object.assign(control ?? document, { value }).dispatchEvent(new Event("input"));
      do await new Promise(requestAnimationFrame);
      while (!document.querySelector(done));
      await new Promise((resume) => setTimeout(resume));
      return Math.round(performance.now() - started);
    },
    [target, done, code] as const,
  );
}

/** The longest time in which the page's thread took no input, while `wait` lasted. */
async function longestStall(page: Page, wait: () => Promise<unknown>): Promise<number> {
  const watch = await page.evaluateHandle(() => {
    const state = { last: performance.now(), longest: 0 };
    setInterval(() => {
      state.longest = Math.max(state.longest, performance.now() - state.last);
      state.last = performance.now();
    }, 4);
    return state;
  });
  await wait();
  return watch.evaluate(({ longest }) => Math.round(longest));
}

function summary(waits: number[]): string {
  const sorted = waits.toSorted((a, b) => a - b);
  return `median ${sorted[waits.length >> 1]}, longest ${sorted.at(-1)}`;
}

const RESULT = "#result:not([hidden])";
const browser = await launch();

const cases = readFileSync("../tests/cases/craftable-5x4.tsv", "utf8")
  .split("\n")
  .map((row) => row.split("\t"));
const craftable = cases.flatMap(([code = "", answer]) => (answer === "true" ? code : []));
const structures = craftable.filter((_, index) => index % Math.ceil(craftable.length / 20) === 0);
const looks = ["Cu", "Rr", "Sg", "Wb"];
const dress = (cell: string, place: number) =>
  cell === "S" ? (looks[place % 4] ?? "") : cell === "c" ? "cy" : `${cell}-`;
const inColour = structures.map((code) => code.replace(/[^:]/g, dress));
for (const [name, codes] of Object.entries({ "short notation": structures, "in colour": inColour })) {
  for (const pause of [0, 1000]) {
    const waits: number[] = [];
    for (const code of codes) {
      await visit(browser, "", async (page) => {
        await page.waitForTimeout(pause);
        waits.push(await answerTime(page, "#code", RESULT, code));
      });
    }
    console.log(`ms to a first recipe, ${pause} ms after loading, ${waits.length} shapes, ${name}: ${summary(waits)}`);
  }
}

for (const hash of [`#solve=${HARD}`, "#plan=CrCrRuRu:P-cbP-cb"]) {
  await visit(browser, hash, async (sender) => {
    await shows(sender, "#state", "Stopped");
    const link = await copiedLink(sender);
    await visit(browser, "", async (page) => {
      await page.evaluate((href) => document.querySelector("#home")?.setAttribute("href", href), link);
      console.log(
        `ms to open ${hash} with its result, ${link.length} letters: ${await answerTime(page, "#home", RESULT)}`,
      );
    });
  });
}

const large = readFileSync("../tests/cases/large-boards.tsv", "utf8").match(/^20\t20\t(\S+)\thard$/m)?.[1] ?? "";
const searches = {
  "a claw, 20 s in": ["#solve=P-P-:--P-:-ScS", 20],
  "a plan": ["#plan=CrCrRuRu:P-cbP-cb", 5],
  "20 × 20": [`#solve=${large}&layers=20&parts=20`, 5],
  "20 × 20 in colour": [
    `#solve=${large.replace(/[^:]/g, dress).replace(/[CRSW]/g, (kind) => ("CR".includes(kind) ? "H" : "G"))}&layers=20&parts=20`,
    5,
  ],
} as const;
const controls: object[] = [];
for (const [during, [hash, seconds]] of Object.entries(searches)) {
  await visit(browser, `${hash}&time=600`, async (page) => {
    const stall = await longestStall(page, async () => {
      await page.locator(RESULT).waitFor();
      await page.waitForTimeout(1000 * seconds);
    });
    const result = await page.innerText("#heading");
    const chart = await answerTime(page, "[value=chart]", "#body :is(.frame, .waiting)");
    const drawing = await longestStall(page, () => page.waitForTimeout(3000));
    const steps = await answerTime(page, "#steps-tab", ".step");
    controls.push({
      during,
      result,
      stall,
      chart,
      drawing,
      steps,
      stop: await answerTime(page, "#toggle", "#progress.stopped"),
    });
  });
}
for (const rate of ["1 belt", "24 belts"]) {
  await visit(browser, `#plan=CrCrRuRu:P-cbP-cb&rate=${rate}&time=0`, async (page) => {
    await press(page, "Copy blueprint");
    const stop = await answerTime(page, "#layout-toggle", "#layout-progress:not(.running)");
    await press(page, "Go on");
    const stall = await longestStall(page, async () => {
      await page.locator(".floor").waitFor({ timeout: 300_000 });
      await page.waitForTimeout(1000);
    });
    const [result, steps] = [await page.innerText(".blueprint .lead"), await answerTime(page, "#steps-tab", ".step")];
    controls.push({ during: `a layout of ${rate}`, result, stall, steps, stop });
  });
}
console.table(controls);

const work = Number(process.argv[2] ?? 40_000_000);
const rows: object[] = [];
for (const native of work > 0 ? natively(work, "--no-default-features") : []) {
  await visit(browser, "", async (page) => {
    const { done, seconds, script } = await inBrowser(page, native);
    const [own, other] = [done / seconds / 1e6, native.done / native.seconds / 1e6];
    const { code, plans, settings } = native.start.question;
    rows.push({
      question: `${plans ? "plan" : "solve"} ${code.slice(0, 18)} ${settings.layers}×${settings.parts} ${settings.factory}`,
      "native, M/s": other.toFixed(1),
      "browser, M/s": own.toFixed(1),
      ratio: (own / other).toFixed(2),
      same: script === native.script,
    });
  });
}
if (rows.length > 0) console.table(rows);

await browser.close();
