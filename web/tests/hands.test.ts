// The whole job by keyboard alone, and by touch on a phone.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import type { Page } from "playwright-core";
import { checked, follow, launch, output, PHONE, pasted, shows, tap, visit } from "./browser";

const browser = await launch();
after(() => browser.close());

/** Presses Tab until the focus is on what `selector` names. */
async function tabTo(page: Page, selector: string): Promise<void> {
  for (let count = 0; !(await page.evaluate((its) => document.activeElement?.matches(its), selector)); count++) {
    assert.ok(count < 60, `Tab does not reach ${selector}`);
    await page.keyboard.press("Tab");
  }
}

test("a shape is built, planned, laid out and copied by keyboard alone", () =>
  visit(browser, "#plan&rate=30", async (page) => {
    const keys = async (...names: string[]) => {
      for (const name of names) await page.keyboard.press(name);
    };
    await tabTo(page, "#builder summary");
    // A square, in red, in the first two cells, and another over the second.
    await keys("Tab", "ArrowRight", "Tab", "ArrowRight", "Tab", "Enter", "ArrowRight", "Enter", "ArrowUp", "Enter");
    assert.equal(await page.inputValue("#code"), "RrRr----:--Rr----");
    await keys("Enter");
    await shows(page, "#proof", /^proven minimal/);
    await tabTo(page, "#steps-tab");
    await keys("ArrowRight", "ArrowRight");
    await page.locator(".floor").waitFor();
    await tabTo(page, "#copy-blueprint");
    await keys("Enter");
    await shows(page, "#told", "is copied");
    await tabTo(page, ".frame");
    const width = async () => (await page.locator(".floor").boundingBox())?.width ?? 0;
    const fitted = await width();
    await keys("+");
    assert.ok((await width()) > 1.3 * fitted);
    await tabTo(page, ".step");
    assert.match(`${await page.getAttribute(".marks", "d")}`, /^M\d/);
    assert.deepEqual(checked(await pasted(page)).outputs, ["RrRr----"]);
  }));

test("on a phone every view fits, a chart can be read, and a script can be mended and stopped", () =>
  visit(
    browser,
    "",
    async (page) => {
      const button = (name: string) => page.getByRole("button", { name, exact: true });
      const fits = async () => assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
      for (const section of ["builder", "game", "locks"]) await tap(page.locator(`#${section} > summary`));
      await fits();
      for (const hash of [`#solve=${"SP".repeat(10)}&parts=20`, "#solve=CrCrRuRu:P-P-cbcb", "#plan=CrCrRuRu&rate=30"]) {
        await follow(page, `${hash}&time=0`);
        await page.locator(".step").first().waitFor();
        await fits();
      }
      await tap(page.getByRole("radio", { name: "Flow chart" }));
      await page.waitForFunction(() => {
        const chart = document.querySelector<HTMLImageElement>(".frame img");
        return chart?.naturalWidth && chart.width >= 0.9 * chart.naturalWidth;
      });
      await tap(page.getByRole("radio", { name: "Blueprint" }));
      await tap(page.locator(".blueprint .step").last());
      const marks = await page.locator(".marks").boundingBox();
      assert.ok(marks && marks.height > 0 && marks.y >= 0 && marks.y < PHONE.height);
      await fits();

      await tap(page.locator("#to-shell"));
      await page.fill("#input", "help\nrotate(SSSS, a_name_that_is_much_longer_than_a_phone_is_wide)");
      await tap(button("Run"));
      assert.match(await output(page), /error/);
      assert.ok(
        await page.locator(".entry pre").evaluateAll((all) => all.every((its) => its.scrollWidth <= its.clientWidth)),
      );
      // Two taps on Run in quick succession would count as one.
      await page.waitForTimeout(400);
      await tap(button("Edit"));
      assert.match(await page.inputValue("#input"), /^help\nrotate/);
      await page.fill("#input", "for n in 0..60 { print(n) }; while true { }");
      await tap(button("Run"));
      await shows(page, ".shown", /^59$/);
      const stop = await page.locator("#run").boundingBox();
      assert.ok(stop && stop.y >= 0 && stop.y + stop.height <= PHONE.height);
      await page.waitForTimeout(400);
      await tap(button("Stop"));
      assert.match(await output(page), /stopped/);

      // Text that is half as large again leaves this width.
      await page.setViewportSize({ width: 240, height: 490 });
      const [logo, solve] = [await page.locator("#home").boundingBox(), await page.locator("#to-solve").boundingBox()];
      assert.ok(logo && solve && (logo.x + logo.width < solve.x + 1 || logo.y + logo.height < solve.y + 1));
      await fits();
    },
    { viewport: PHONE, hasTouch: true, colorScheme: "dark" },
  ));
