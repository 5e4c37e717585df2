// What the shell keeps, through reloads, stops, examples and other tabs.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import type { Page } from "playwright-core";
import { HARD, launch, openTab, output, PHONE, press, reload, run, saved, shows, visit } from "./browser";

const browser = await launch();
after(() => browser.close());

async function start(page: Page, script: string): Promise<void> {
  await page.fill("#input", script);
  await press(page, "Run");
}

/** What the editor holds after each key. */
async function texts(page: Page, ...keys: string[]): Promise<string[]> {
  const held = [];
  for (const key of keys) held.push(await page.press("#input", key).then(() => page.inputValue("#input")));
  return held;
}

/** Waits until the stored session has a checkpoint with a search's best so far. */
async function hasBestSoFar(page: Page): Promise<void> {
  const read = () =>
    new Promise<string>((resolve) => {
      const opening = indexedDB.open("shapesh");
      opening.onsuccess = () => {
        const all = opening.result.transaction("kept").objectStore("kept").getAll();
        all.onsuccess = () => resolve(JSON.stringify(all.result.map(({ entries }) => entries?.at(-1))));
      };
    });
  for (let tries = 0; !(await page.evaluate(read)).includes("best so far"); tries++) {
    assert.ok(tries < 1000, "no best so far was stored");
    await page.waitForTimeout(50);
  }
}

test("values, files and output survive a reload and a stop, and Start afresh can be undone", () =>
  visit(browser, "#shell", async (page) => {
    for (const input of ["rotate(SS--)", "pin_push(SSSS)", "help stack", "mine = _", 'write("a.txt", mine)'])
      await run(page, input);
    await start(
      page,
      'rows = []; for s in [SS--, SS--:SS--] { rows = rows + [len(solve(s))] }; print("on"); while true {}',
    );
    await shows(page, ".entry:last-child .shown", /^on$/);
    await page.click(".intro");
    await page.keyboard.press("Escape");
    assert.match(await output(page), /stopped/);
    await start(page, `set time 600; r = solve(${HARD})`);
    await hasBestSoFar(page);
    await press(page, "Stop");
    assert.match(await output(page), /^r =.*\d+ steps.*best so far is in r/s);
    const everything = 'print(mine, rows, read_shapes("./a.txt"), steps(r))';
    const before = await run(page, everything);
    assert.match(before, /^PPPP:SSSS \[1, 2\] \[PPPP:SSSS\] \["/);

    await reload(page);
    assert.equal(await output(page), before);
    assert.equal(await saved(page, "a.txt"), "PPPP:SSSS\n");
    assert.equal(await page.locator(".session").count(), 0);
    await press(page, "Start afresh");
    assert.match(await run(page, "mine"), /^error/);
    await press(page, "Undo");
    assert.equal(await run(page, everything), before);
    await shows(page, ".session", "mine");
  }));

test("two tabs keep a session each, and a third can open either", () =>
  visit(browser, "#shell", async (first) => {
    const another = async () => {
      const page = await openTab(first.context(), first.url());
      await page.locator("#transcript[aria-busy=false]").waitFor();
      return page;
    };
    await run(first, "x = 1");
    const second = await another();
    await run(second, "x = x + 10");
    await run(first, "x = x + 1");
    await second.fill("#input", "q");
    await Promise.all([reload(first), reload(second)]);
    assert.deepEqual([await first.inputValue("#input"), await second.inputValue("#input")], ["", "q"]);
    assert.deepEqual(await texts(first, "ArrowUp", "ArrowUp", "ArrowUp"), ["x = x + 1", "x = x + 10", "x = 1"]);
    assert.deepEqual([await run(second, "x + 0"), await run(first, "x")], ["11", "2"]);
    await second.close();
    await first.getByRole("button", { name: /^x \+ 0/ }).click();
    assert.equal(await run(first, "x"), "11");
  }));

test("the editor keeps a draft and an edit, and has buttons for a phone", () =>
  visit(
    browser,
    "#shell",
    async (page) => {
      assert.match(await run(page, "1 + )"), /^error/);
      await page.fill("#input", "draft");
      await press(page, "Previous input");
      await page.fill("#input", "1 + 1");
      assert.deepEqual(await texts(page, "ArrowDown", "ArrowUp", "ArrowUp"), ["draft", "1 + 1", "1 + )"]);
      await page.fill("#input", "1 + 2");
      await reload(page);
      await press(page, "Run");
      assert.deepEqual([await output(page), await page.inputValue("#input")], ["3", "draft"]);
    },
    { viewport: PHONE },
  ));

test("a session of the first release runs once more, and then is kept as values", () =>
  visit(browser, "", async (page) => {
    const stored = JSON.parse(readFileSync("tests/first-release.json", "utf8"));
    await page.evaluate((items) => void Object.assign(localStorage, items), stored);
    await page.click("#to-shell");
    await page.locator("#transcript[aria-busy=false]").waitFor();
    assert.deepEqual(await texts(page, "End", "ArrowUp", "ArrowDown"), ["half typed", "twice(21)", "half typed"]);
    const entries = await page.locator(".entry").count();
    await reload(page);
    assert.equal(await page.inputValue("#input"), "half typed");
    assert.equal(await run(page, "print(_, mine, twice(n), len(steps(claw)) > 0)"), "42 PPPP:SSSS 4 true");
    assert.equal(await page.locator(".entry").count(), entries + 1);
    await shows(page, "#files", "mine.svg");
  }));

test("a link's rules are set, and a storage that refuses is reported", () =>
  visit(browser, "#shell=rotate(SSS---)&scenario=hex", async (page) => {
    await page.evaluate(() => {
      IDBObjectStore.prototype.put = () => {
        throw new DOMException("full", "QuotaExceededError");
      };
    });
    await press(page, "Run");
    assert.equal(await output(page), "-SSS--");
    await shows(page, "#unkept", "a reload will lose changes to the session");
    for (const name of ["Start afresh", "Undo"]) await press(page, name);
    assert.equal(await run(page, "_"), "-SSS--");
  }));

test("the examples do what they say, one after another and under any settings", () =>
  visit(browser, "#shell", async (page) => {
    const examples = await page.locator("#examples button").all();
    assert.ok(examples.length >= 10);
    const own = await run(page, "set scenario hex; set ops -stack; set");
    for (const example of examples) {
      await example.click();
      await press(page, "Run");
      assert.notEqual(await output(page), "", await example.innerText());
      assert.deepEqual(await page.locator(".error").allTextContents(), [], await example.innerText());
    }
    await shows(page, ".shown", "256 of 256");
    assert.equal(await run(page, "set"), own);
  }));
