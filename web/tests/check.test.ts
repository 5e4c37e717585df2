import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { checked, cli, copiedLink, enter, follow, launch, press, reload, shows, visit } from "./browser";

const browser = await launch();
after(() => browser.close());

const DRY_PIPE = readFileSync("../tests/cases/dry-pipe.spz2bp", "utf8");

test("a pasted blueprint is fed input by input, and a reload and a link keep that", () =>
  visit(browser, "#check", async (page) => {
    const blueprint = cli(["plan", "CuCuCuCu:RrRrRrRr", "--rate", "30", "--time", "0", "--blueprint"]);
    await page.fill("#pasted", `Try this one:\n> ${blueprint}`);
    await shows(page, "#check-verdict", "No faults");
    await shows(page, ".totals", /It makesCuCuCuCu:RrRrRrRr30 a minute/);
    await shows(page, ".findings", /Held back by.*Painter/);
    await page.locator(".ports li", { hasText: "In: red" }).getByRole("combobox").selectOption("blue");
    const top = page.locator(".ports li", { hasText: "In: RuRuRuRu" }).locator("input");
    await enter(top, "SuSu");
    await shows(page, ".feeds .fault", "this is not fed in: layer 1");
    await enter(top, "SuSu----");
    await enter(page.locator("#speed"), "150");
    const made = /It makesCuCuCuCu:SbSb----45 a minute/;
    await shows(page, ".totals", made);

    await reload(page);
    await shows(page, ".totals", made);
    await visit(browser, new URL(await copiedLink(page)).hash, (receiver) => shows(receiver, ".totals", made));
    await follow(page, `#check=${encodeURIComponent(DRY_PIPE)}`);
    await shows(page, "#check-verdict", /\d+ fault/);
    await reload(page);
    // A link with no game stays in the default one.
    await shows(page, "#game-note", "This is not your game");
    await page.fill("#pasted", blueprint);
    await page.selectOption("#paint", "green");
    await page.setInputFiles("#blueprint-file", "../tests/cases/stall.spz2bp");
    await shows(page, ".blueprint .needs", "Cutter");
    assert.equal(await page.inputValue("#paint"), "green");
    await press(page, "Undo");
    await shows(page, ".totals", /It makesCuCuCuCu:RgRgRgRg/);
    await press(page, "Clear all feeds");
    await shows(page, ".totals", /It makesCuCuCuCu:RrRrRrRr/);
  }));

test("a dropped file is checked, and its faults are the command line's, marked on the picture", () =>
  visit(browser, "#solve=SS--", async (page) => {
    await page.evaluate((text) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], "dry-pipe.spz2bp"));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    }, DRY_PIPE);
    await shows(page, "#check-verdict", /^✕\d+ faults?On 4/);
    const [{ message, x, y }] = checked(DRY_PIPE).faults;
    await page.locator(".findings li", { hasText: `${message} (at x ${x}, y ${y}` }).click();
    assert.match(`${await page.getAttribute(".marks", "d")}`, /^M\d/);
    assert.doesNotMatch(await page.innerText("#checked"), /--feed|--paint/);
    await page.click("#to-solve");
    await shows(page, "#heading", "1 step");
  }));
