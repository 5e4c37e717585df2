// A plan for the player's own game, its blueprint, and links to it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import type { Page } from "playwright-core";
import {
  checked,
  copiedBlueprint,
  copiedLink,
  doubleClick,
  enter,
  follow,
  HARD,
  launch,
  openTab,
  PAGE,
  press,
  reload,
  run,
  saved,
  shows,
  visit,
} from "./browser";

const browser = await launch();
after(() => browser.close());

/** The number, the machine and the count of each step that is listed. */
function steps(page: Page): Promise<string[][]> {
  return page
    .locator("#body .step")
    .evaluateAll((all) =>
      all.map((step) => [".number", "b", "strong"].map((part) => step.querySelector(part)?.textContent ?? "")),
    );
}

test("the copied blueprint is the listed line, for a goal with crystals, and a step marks its machines", () =>
  visit(browser, "#plan=cc--:cc--&rate=40&work=1e5", async (page) => {
    await shows(page, "#state", "Stopped");
    await shows(page, "#body", /Red paint800 litres a minute/);
    const listed = await steps(page);
    const { buildings, makes, takes, faults } = checked(await copiedBlueprint(page));
    assert.deepEqual([makes, takes.r, faults], [{ "crcr----:crcr----": 40 }, 800, []]);
    const IDS = {
      Crystal: /^Crystal/,
      Stacker: /^Stacker/,
      Rotator: /^Rotator/,
      Cutter: /^CutterDefault/,
      Half: /^CutterHalf/,
      Swapper: /^Halves/,
    };
    for (const [word, id] of Object.entries(IDS)) {
      const built = Object.entries<number>(buildings).reduce(
        (sum, [its, count]) => sum + (id.test(its) ? count : 0),
        0,
      );
      const counts = listed.map(([, machine = "", count = ""]) =>
        machine.includes(word) ? Number.parseInt(count, 10) : 0,
      );
      assert.equal(
        built,
        counts.reduce((sum, count) => sum + count),
        word,
      );
    }

    assert.deepEqual(await steps(page), listed);
    await shows(page, ".ports li", /on the (north|east|south|west).*Red paint/);
    await shows(page, ".blueprint .needs", "Crystal Generator");
    await page.locator(".step", { hasText: "Crystal Generator" }).hover();
    // Each of its two machines covers two tiles of its floor.
    assert.equal((await page.getAttribute(".marks", "d"))?.split("M").length, 1 + 4);
    await page.getByRole("radio", { name: "Floor 1" }).check();
    assert.equal(await page.getAttribute(".floor img", "alt"), "Floor 1 of the blueprint");

    await copiedLink(page);
    await shows(page, "#blueprint-note", "The blueprint is ready");
  }));

test("a layout can be stopped, and goes on", () =>
  visit(browser, "#plan=CrCrRuRu:P-cbP-cb&rate=24%20belts&time=0", async (page) => {
    await press(page, "Copy blueprint");
    await doubleClick(page.locator("#layout-toggle"));
    await shows(page, "#layout-state", "Stopped");
    await press(page, "Go on");
    await shows(page, "#layout-state", "Laying out");
    await page.fill("#code", "");
    assert.equal(await page.isVisible("#layout-progress"), false);
  }));

test("a link opens its sender's very result, where a search would find another", async () => {
  for (const hash of [`#solve=${HARD}`, "#plan=cr--P-Ru:cr--P-P-:cb--Su--:cg--P---&scenario=normal&rate=30"]) {
    await visit(browser, `${hash}&time=0`, async (sender) => {
      const result = (page: Page) => Promise.all([page.innerText("#heading"), page.textContent("#body")]);
      await shows(sender, "#state", "Stopped");
      const [first, early] = [await result(sender), await copiedLink(sender)];
      await press(sender, "Keep searching");
      await sender.waitForFunction((was) => document.querySelector("#heading")?.textContent !== was, first[0]);
      await press(sender, "Stop");
      await shows(sender, "#state", "Stopped");
      const [best, link] = [await result(sender), await copiedLink(sender)];

      await visit(browser, new URL(link).hash, async (receiver) => {
        await shows(receiver, "#state", "stopped");
        assert.deepEqual(await result(receiver), best);
        const own = await receiver.getAttribute("nav [aria-current]", "id");
        await receiver.click(own === "to-plan" ? "#to-solve" : "#to-plan");
        await receiver.locator(`#${own}:not([aria-current])`).click();
        await shows(receiver, "#sent-note", "that the link brought");
        // This browser now holds a better result than the earlier link does.
        await follow(receiver, new URL(early).hash);
        await shows(receiver, "#sent-note", `Show the one found here: ${best[0]}`);
        assert.deepEqual(await result(receiver), first);
        await receiver.click("#sent-note button");
        await reload(receiver);
        await shows(receiver, "#state", "Stopped");
        assert.deepEqual(await result(receiver), best);
      });
    });
  }
});

test("my game is set once, goes into links, and outlives another player's link", () =>
  visit(browser, "#plan", async (page) => {
    await page.selectOption("#scenario", "normal");
    await enter(page.locator("#speed"), "150");
    await page.click("#locks summary");
    await press(page, "Nothing from the shop");
    await page.getByLabel("Cutter", { exact: true }).check();

    const later = await openTab(page.context(), `${PAGE}#plan`);
    await later.fill("#code", "CuCu----");
    await shows(later, "#body", "For 180 a minute");
    const game = /&scenario=normal&without=swapper%2Cccw-rotator.*&speed=150/;
    assert.match(await copiedLink(later), game);

    await follow(later, "#plan=CuCu----&speed=125");
    await shows(later, "#body", "For 150 a minute");
    await later.selectOption("#scenario", "insane");
    await press(later, "Use my game");
    await shows(later, "#body", "For 180 a minute");
    assert.match(later.url(), game);
    await later.fill("#code", "");
    await later.getByRole("link", { name: "Six parts" }).click();
    await shows(later, "#game-note", "This is not your game");
    await later.click("#home");
    await later.waitForFunction(() => location.hash.includes("scenario=normal"));
    await later.click("#to-shell");
    assert.match(await run(later, "set"), /set layers 4.*set speed 150/s);
  }));

test("goals come from a scenario file, and share a line within the supplies", () =>
  visit(browser, "#plan&without=shop&time=0", async (page) => {
    // As Windows' Notepad can save it.
    const buffer = Buffer.from(`\ufeff${readFileSync("../tests/cases/scenario.json", "utf8")}`, "utf16le");
    await page.setInputFiles("#scenario-file", { name: "mine.json", mimeType: "application/json", buffer });
    await press(page, "CuCu----");
    await reload(page);
    await page.click("#goal-file summary");
    await page.check("#adds-goal");
    await press(page, "SuSu----");
    await page.getByLabel("Rate of goal 2").fill("1/s");
    await shows(page, "#body", /For 180 a minute in all.*CuCu----120 a minute.*SuSu----60 a minute/);
    assert.match(await saved(page, "Save table"), /^CuCu---- at 120 and SuSu---- at 60 a minute on 4 × 4\n/);

    await press(page, "Remove goal 2");
    await page.fill("#rate", "max");
    await press(page, "Limited supplies");
    await page.getByLabel("Most RuRuRuRu").fill("1,440");
    await page.getByLabel("Most CuCuCuCu").pressSequentially("1 belt");
    await shows(page, "#body", "For 120 a minute, build 4 extractors, 3 machines.");
    assert.match(page.url(), /rate=max&supply=CuCuCuCu%401%20belt%2CRuRuRuRu%401%2C440$/);
  }));

test("where the clipboard is refused, all can be copied by hand", () =>
  visit(browser, "#plan=CrCrCrCr&rate=30", async (page) => {
    await page.evaluate(() => {
      navigator.clipboard.writeText = () => Promise.reject(new DOMException("refused", "NotAllowedError"));
    });
    await press(page, "Copy blueprint");
    assert.deepEqual(checked(await page.inputValue("#blueprint-note textarea")).outputs, ["CrCrCrCr"]);
    await press(page, "Copy link");
    assert.match(await page.inputValue("#remark textarea"), /#plan=CrCrCrCr&rate=30&result=/);
    assert.doesNotMatch(await page.innerText("#told"), /is copied/);
  }));
