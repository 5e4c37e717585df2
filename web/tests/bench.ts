// One thread of the browser against one native thread, and the wait for a first recipe. `npm run bench -- [WORK]`

import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";
import { launch, visit } from "./browser";
import { inBrowser, natively } from "./native";

/** The milliseconds from entering a code until the frame after its first recipe. */
function firstRecipe(page: Page, code: string): Promise<number> {
  return page.evaluate(async (text) => {
    const [field, started] = [document.querySelector("input"), performance.now()];
    if (field) field.value = text;
    field?.dispatchEvent(new Event("input"));
    do await new Promise(requestAnimationFrame);
    while (document.querySelector<HTMLElement>("#result")?.hidden);
    return performance.now() - started;
  }, code);
}

const browser = await launch();
const rows: object[] = [];
for (const native of natively(Number(process.argv[2] ?? 40_000_000), "--no-default-features")) {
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
console.table(rows);

const cases = readFileSync("../tests/cases/craftable-5x4.tsv", "utf8")
  .split("\n")
  .map((row) => row.split("\t"));
const craftable = cases.flatMap(([code = "", answer]) => (answer === "true" ? code : []));
const structures = craftable.filter((_, index) => index % Math.ceil(craftable.length / 40) === 0);
const looks = ["Cu", "Rr", "Sg", "Wb"];
const dress = (cell: string, place: number) =>
  cell === "S" ? (looks[place % 4] ?? "") : cell === "c" ? "cy" : `${cell}-`;
const inColour = structures.map((code) => code.replace(/[^:]/g, dress));
for (const [name, codes] of Object.entries({ "short notation": structures, "in colour": inColour })) {
  await visit(browser, "", async (page) => {
    const waits: number[] = [];
    for (const code of codes) waits.push(Math.round(await firstRecipe(page, code)));
    const sorted = waits.toSorted((a, b) => a - b);
    const figures = `median ${sorted[waits.length >> 1]}, longest ${sorted.at(-1)}, the page's first ${waits[0]}`;
    console.log(`ms to a first recipe, ${waits.length} shapes, ${name}: ${figures}`);
  });
}
await browser.close();
