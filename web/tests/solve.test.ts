import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import type { Page } from "playwright-core";
import { cli, enter, follow, HARD, IS_FIREFOX, launch, press, saved, shows, visit } from "./browser";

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
    assert.match(await saved(page, "Save SVG"), /^<svg.*6 steps.*Crystal Generator/s);

    await page.getByRole("radio", { name: "Flow chart" }).check();
    await page.waitForFunction(() => document.querySelector<HTMLImageElement>(".frame img")?.naturalWidth);
    await press(page, "Fit");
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

test("a bad code gets the command line's message, and a way out if there is one", () =>
  visit(browser, "", async (page) => {
    await page.fill("#code", "SSSS:cS");
    const { error } = JSON.parse(cli(["solve", "--json", "SSSS:cS"]));
    assert.equal(await page.innerText("#code-fault"), error.replaceAll("`", ""));
    await page.fill("#code", Array(7).fill("SSSS").join(":"));
    assert.doesNotMatch(await page.innerText("#code-fault"), /--layers|`/);
    await press(page, "7 layers");
    await shows(page, "#verdict", "Can be made");
    await page.fill("#code", "CUCUCUCU");
    await press(page, "Use CuCuCuCu");
    await page.selectOption("#scenario", "normal");
    await page.fill("#code", "HuHuHuHuHuHu");
    await press(page, "the hex scenario");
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
    await enter(page.locator("#from"), "CuCu");
    await shows(page, "#from-fault", "layer 1");
    await enter(page.locator("#from"), "CuCuCuCu");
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
      [`#plan=SS--&also=${markup}@${markup}`, ".goal", "<img"],
      [`#plan=SS--&supply=${markup}@1`, "#supply-fault", /./],
      [`#solve=-SS-&result=${markup}`, "#sent-note", "cannot be used"],
      [`#check=SHAPEZ2-${markup}`, "#check-verdict", "cannot be checked"],
      ["#solve=SS--", "#heading", "1 step"],
    ] as const;
    for (const [hash, place, text] of links) {
      await follow(page, hash);
      await shows(page, place, text);
      assert.equal(await page.locator("img[src=x]").count(), 0);
    }
  }));

test("a search that runs out of memory says so, and the next one runs", { skip: IS_FIREFOX }, async () => {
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

test("a reason fits what is shown, and an impossible shape gets a next step", () =>
  visit(browser, "#solve=CkCkCkCk", async (page) => {
    await shows(page, "#verdict", "The recipe below makes it");
    await shows(page, ".step", /Painter.*black paint/);
    await page.fill("#code", Array(5).fill("CuCuCuCu").join(":"));
    await shows(page, "#board-note", "On four layers it cannot be made");
    assert.equal(await page.locator("#board-note button").count(), 0);
    await follow(page, "#plan=--------:CuCuCuCu&scenario=normal");
    await shows(page, "#remedies", /P-.*counts as it/);
    await press(page, "Accept all that the vortex takes");
    await shows(page, "#body", "counts as --------:CuCuCuCu");
  }));

test("a printed recipe has all its pictures", () =>
  visit(browser, `#solve=${HARD}&time=0`, async (page) => {
    await page.locator(".step").first().waitFor();
    const blank = await page.evaluate(() => {
      dispatchEvent(new Event("beforeprint"));
      // A picture is drawn in a shadow root, and an element can have only one.
      const isBlank = (plate: Element) => {
        try {
          return Boolean(plate.attachShadow({ mode: "open" }));
        } catch {
          return false;
        }
      };
      return [...document.querySelectorAll(".step .plate")].map(isBlank);
    });
    assert.ok(blank.length > 60 && !blank.includes(true));
  }));

test("fast typing writes the address no more often than Safari allows", () =>
  visit(browser, "", async (page) => {
    const writes = await page.evaluate(() => {
      let count = 0;
      for (const name of ["pushState", "replaceState"] as const) {
        const write = history[name].bind(history);
        history[name] = (...given) => {
          count++;
          write(...given);
        };
      }
      const field = document.querySelector<HTMLInputElement>("#code");
      for (let length = 1; length <= 150; length++) {
        Object.assign(field ?? {}, { value: "x".repeat(length) });
        field?.dispatchEvent(new Event("input"));
      }
      return count;
    });
    assert.ok(writes < 100, `${writes}`);
    await page.waitForFunction(() => location.hash.endsWith("x".repeat(150)));
  }));
