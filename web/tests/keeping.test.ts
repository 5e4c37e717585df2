// What Solve and Plan keep, and that what they copy is what they show.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import type { Page } from "playwright-core";
import { checked, copiedBlueprint, doubleClick, HARD, launch, press, reload, shows, visit } from "./browser";

const browser = await launch();
after(() => browser.close());

/** The shapes a minute that the copied blueprint gives. */
async function copiedRate(page: Page): Promise<number> {
  const { exits }: { exits: { rate: number }[] } = checked(await copiedBlueprint(page));
  return Math.round(exits.reduce((sum, { rate }) => sum + rate, 0));
}

test("a better result, and the code before a paste, are there to come back to", () =>
  // Unasked, no search goes past its first result.
  visit(browser, "#solve&time=0", async (page) => {
    const cost = async () => Number.parseFloat(await page.innerText("#heading"));
    await page.fill("#code", HARD);
    await press(page, "Keep searching");
    // The first recipe has some sixty steps.
    await shows(page, "#heading", /^[123]\d steps/);
    await doubleClick(page.locator("#toggle"));
    await shows(page, "#state", "Stopped");
    const best = await cost();
    await page.fill("#code", "SS--");
    await shows(page, "#heading", /^1 step$/);
    for (const comeBack of [() => page.goBack(), () => reload(page)]) {
      await comeBack();
      await shows(page, "#state", "Stopped");
      assert.equal(await cost(), best);
    }
  }));

test("a blueprint is of the present rate, and its note goes with its question", () =>
  visit(browser, "#plan=CrCrCrCr&rate=960", async (page) => {
    await shows(page, "#proof", "on 4 × 4 and 5 × 4");
    // The rate changes as soon as the note says that the layout has begun.
    await page.evaluate(async () => {
      await new Promise((resume) => {
        const note = document.querySelector("#layout-state") ?? document;
        new MutationObserver(resume).observe(note, { childList: true });
        document.querySelector<HTMLElement>("#copy-blueprint")?.click();
      });
      const field = document.querySelector<HTMLInputElement>("#rate");
      Object.assign(field ?? {}, { value: "1,5" });
      field?.dispatchEvent(new Event("input"));
    });
    await shows(page, "#rate-fault", "write 1.5");
    assert.equal(await page.isVisible("#copy-blueprint"), false);
    await page.fill("#rate", "1,440");
    await page.check("#steps-tab");
    await shows(page, "#body", "For 1440 a minute");
    assert.equal((await page.innerText("#told")).trim(), "");
    await page.fill("#rate", "1/2 belt");
    await shows(page, "#body", "For 60 a minute");
    assert.equal(await copiedRate(page), 60);
    await page.check("#steps-tab");
    await page.check("#sandbox");
    assert.equal((await page.innerText("#told")).trim(), "");

    await page.fill("#code", "P-P-:--P-:-ScS");
    await page.getByRole("button", { name: "the insane scenario" }).click();
    await shows(page, "#proof", /on 5 × 4$/);
    assert.equal(new URL(page.url()).hash, "#plan=P-P-:--P-:-ScS&scenario=insane&rate=1%2F2%20belt&sandbox=true");
  }));

test("the builder, the logo and the samples lose nothing", () =>
  visit(browser, "#solve&accept=vortex&scenario=normal", async (page) => {
    const click = (layer: number, part: number) => page.getByLabel(`Layer ${layer}, part ${part}:`).click();
    const holds = async (code: string) => assert.equal(await page.inputValue("#code"), code);
    await page.uncheck("#in-colour");
    await click(1, 1);
    await holds("S---");
    await page.fill("#code", "RrSgcbWy:P-Cw----");
    await page.uncheck("#in-colour");
    await click(2, 3);
    await holds("SScS:PSS-");
    await page.check("#in-colour");
    await holds("RrSgcbWy:P-CwCu--");
    await page.fill("#code", "RrSgcbWy:P-Cw-");
    await click(1, 1);
    await page.uncheck("#in-colour");
    await holds("RrSgcbWy:P-Cw-");
    await page.click("#home");
    await page.getByRole("link", { name: "Half a crystal" }).click();
    assert.equal(new URL(page.url()).hash, "#solve=cc--:cc--&scenario=normal&accept=vortex");
  }));
