import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import type { Page } from "playwright-core";
import { cli, HARD, launch, PHONE, press, run, saved, shows, visit } from "./browser";

const browser = await launch();
after(() => browser.close());

async function length(page: Page): Promise<number> {
  await shows(page, "#heading", "steps");
  return Number.parseInt(await page.innerText("#heading"), 10);
}

test("the page is one file of at most 3 MB gzipped", () => {
  assert.ok(gzipSync(readFileSync("dist/index.html")).length <= 3_000_000);
});

test("a link shows its recipe, which can be saved and zoomed", () =>
  visit(browser, "#solve=cc--:cc--", async (page) => {
    await shows(page, "#proof", /^proven minimal/);
    assert.equal(await page.innerText("#heading"), "6 steps");
    await shows(page, "#verdict", "Can be made");
    assert.equal(await page.locator(".step").count(), 6);
    assert.equal(JSON.parse(cli(["check", "--json", "-"], await saved(page, "Save script"))).length, 6);
    assert.match(await saved(page, "Save SVG"), /^<svg.*6 steps/s);

    await page.getByRole("radio", { name: "Flow chart" }).check();
    await page.waitForFunction(() => document.querySelector<HTMLImageElement>(".frame img")?.naturalWidth);
    const width = async () => (await page.locator(".frame img").boundingBox())?.width ?? 0;
    const fitted = await width();
    await page.press(".frame", "+");
    assert.ok((await width()) > 1.3 * fitted);
    await press(page, "Fit");
    assert.equal(await width(), fitted);
    await page.getByRole("radio", { name: "Why" }).check();
    await shows(page, ".sheet", "crystal");
  }));

test("a recipe improves, and Stop keeps the best", () =>
  visit(browser, "#solve&time=1000000", async (page) => {
    await page.fill("#code", HARD);
    const first = await length(page);
    await page.waitForFunction(
      (was) => Number.parseInt(document.querySelector("#heading")?.textContent ?? "", 10) < was,
      first,
    );
    await press(page, "Stop");
    await shows(page, "#state", "Stopped");
    await shows(page, "#proof", /not proven minimal \(lower bound \d+\)/);
    assert.equal(
      JSON.parse(cli(["check", "--json", "-"], await saved(page, "Save script"))).length,
      await length(page),
    );
    await press(page, "Keep searching");
    await shows(page, "#state", "Searching");
    await page.fill("#code", "SS--");
    await shows(page, "#heading", /^1 step$/);
  }));

test("the controls change the question and the address, and back and forward work", () =>
  visit(browser, "#solve=-SS-", async (page) => {
    await shows(page, "#heading", "2 steps");
    await page.selectOption("#accept", "rotated");
    await shows(page, "#heading", /^1 step$/);
    await shows(page, "#body", "counts as -SS-");
    await page.fill("#code", "");
    await page.locator("#code").pressSequentially("XrXr----");
    await shows(page, "#verdict", "Cannot be made");
    await page.selectOption("#factory", "game");
    await shows(page, "#verdict", "Can be made");
    assert.equal(new URL(page.url()).hash, "#solve=XrXr----&factory=game&accept=rotated");
    for (const _ of ["factory", "typing", "accept"]) await page.goBack();
    await shows(page, "#heading", "2 steps");
    assert.deepEqual([await page.inputValue("#code"), await page.inputValue("#accept")], ["-SS-", "exact"]);
    await page.goForward();
    await shows(page, "#heading", /^1 step$/);
  }));

test("a shape can be put together by keyboard alone", () =>
  visit(browser, "", async (page) => {
    const keys = async (...names: string[]) => {
      for (const name of names) await page.keyboard.press(name);
    };
    await page.focus("#builder summary");
    // A square, in red, in the first two cells, and another over the second.
    await keys("Tab", "ArrowRight", "Tab", "ArrowRight", "Tab", "Enter", "ArrowRight", "Enter", "ArrowUp", "Enter");
    assert.equal(await page.inputValue("#code"), "RrRr----:--Rr----");
    await shows(page, "#verdict", "Can be made");
    await keys("Enter", "Tab", "Space");
    assert.equal(await page.inputValue("#code"), "SS--");
  }));

test("a bad code gets the command line's message, and a way out if there is one", () =>
  visit(browser, "", async (page) => {
    await page.fill("#code", "SSSS:cS");
    assert.equal(await page.innerText("#code-fault"), JSON.parse(cli(["solve", "--json", "SSSS:cS"])).error);
    await page.fill("#code", "HuHuHuHuHuHu");
    await page.getByRole("link", { name: "Use the hex scenario" }).click();
    await shows(page, "#heading", "0 steps");
    await page.fill("#code", " {HuHuHu------}\u00a0");
    await shows(page, "#heading", /^1 step$/);
  }));

test("a link with work gets the command line's recipe, and each of its settings can be changed", () => {
  const [code, settings] = ["CrRu----:P-cb----:SgSg----", { scenario: "normal", ops: "+cut", work: "1e6" }];
  const flags = Object.entries(settings).flatMap(([name, value]) => [`--${name}`, value]);
  return visit(browser, `#solve=${code}&${new URLSearchParams(settings)}`, async (page) => {
    await page.locator("#result").waitFor();
    await page.locator("#progress.running").waitFor({ state: "hidden" });
    assert.equal(await saved(page, "Save script"), cli(["solve", code, ...flags]));
    assert.equal(await page.inputValue("#ops"), "+cut");
    await page.fill("#from", "CuCu");
    await page.press("#from", "Enter");
    await shows(page, "#from-fault", "layer 1");
    await page.fill("#from", "CuCuCuCu");
    await page.press("#from", "Enter");
    await shows(page, "#verdict", "No start shape supplies type");
    assert.ok(page.url().endsWith("&scenario=normal&from=CuCuCuCu&ops=%2Bcut&work=1e6"));
  });
});

test("a bad link leaves the page usable, and its text stays text", () =>
  visit(browser, "", async (page) => {
    const markup = "<img src=x onerror=alert(1)>";
    const links = [
      [`#solve=${markup}`, "#code-fault", "<img"],
      [`#${markup}`, "#link-faults", "<img"],
      [`#solve=SS--&factory=${markup}`, "#link-faults", markup],
      ["#solve=%E0%A4%", "#code-fault", /./],
      ["#solve=SS--&layers=21", "#link-faults", "1 to 20 layers"],
      ["#solve=SS--&parts=-1", "#link-faults", "1 to 20 parts"],
      [`#solve=${"S".repeat(100_000)}`, "#code-fault", "is long"],
      ["#plan=SS--&rate=0", "#rate-fault", "is no rate"],
      ["#solve=SS--", "#heading", "1 step"],
    ] as const;
    for (const [hash, place, text] of links) {
      await page.evaluate((link) => location.assign(link), hash);
      await shows(page, place, text);
      assert.equal(await page.locator("img[src=x]").count(), 0);
    }
  }));

test("a search that runs out of memory says so, and the next one runs", async () => {
  // 30 MB: the module's stack and tables, and little more.
  const cramped = await launch("--js-flags=--wasm-max-mem-pages=460");
  await visit(cramped, `#solve=${HARD}`, async (page) => {
    await shows(page, "#state", /ran out of memory|Stopped/);
    if ((await page.innerText("#toggle")) === "Keep searching") await press(page, "Keep searching");
    await shows(page, "#state", "ran out of memory");
    assert.ok((await length(page)) > 9);
    await page.fill("#code", "SS--");
    await shows(page, "#heading", /^1 step$/);
  }).finally(() => cramped.close());
});

test("a plan is for the player's game", () =>
  visit(browser, "#plan=CuCu----&speed=150&without=shop&supply=CuCuCuCu@1belt&rate=max", async (page) => {
    await shows(page, "#body", "For 180 a minute, build 4 extractors, 3 machines.");
    await shows(page, "#body", "To unlock: nothing.");
    await page.fill("#without", "trash");
    await page.press("#without", "Enter");
    await shows(page, "#body", "For 360 a minute");
    await shows(page, "#body", "The rate is proven the highest");
  }));

test("a plan follows its rate, and its blueprint makes the shape", () =>
  visit(
    browser,
    "#plan=CrCrCrCr",
    async (page) => {
      await shows(page, "#body", "For 120 a minute, build 4 extractors, 4 machines.");
      await page.fill("#rate", "60");
      await shows(page, "#body", "For 60 a minute, build 2 extractors, 2 machines.");
      assert.match(await saved(page, "Save SVG"), /4 buildings for 60\/min/);
      await page.check("#sandbox");
      await press(page, "Copy blueprint");
      await shows(page, "#told", "The blueprint is copied");
      const copied = await page.evaluate(() => navigator.clipboard.readText());
      const { outputs, faults } = JSON.parse(cli(["blueprint", "--json", "-"], copied));
      assert.deepEqual({ outputs, faults }, { outputs: ["CrCrCrCr"], faults: [] });
    },
    { permissions: ["clipboard-read", "clipboard-write"] },
  ));

test("no view is wider than a phone", () =>
  visit(
    browser,
    "",
    async (page) => {
      const fits = async () => assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
      await page.click("#builder summary");
      await fits();
      for (const hash of ["#solve=CrCrRuRu:P-P-cbcb", "#plan=CrCrRuRu", `#solve=${"SP".repeat(10)}&parts=20`]) {
        await page.evaluate((link) => location.assign(link), hash);
        await page.waitForFunction(
          (link) => link.endsWith(document.title.split(" ")[0] ?? ""),
          hash.split("&")[0] ?? "",
        );
        await page.locator(".step").first().waitFor();
        await fits();
      }
      await page.click("#to-shell");
      await run(page, "help\nwhy cc--:cc--\nrotate(SSSS, a_name_that_is_much_longer_than_a_phone_is_wide)");
      await fits();
    },
    { viewport: PHONE, colorScheme: "dark" },
  ));
