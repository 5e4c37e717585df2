import assert from "node:assert/strict";
import { after, test } from "node:test";
import {
  checked,
  cli,
  copiedLink,
  doubleClick,
  follow,
  launch,
  openTab,
  output,
  pasted,
  press,
  reload,
  run,
  saved,
  shows,
  visit,
} from "./browser";

const browser = await launch();
after(() => browser.close());

test("the shell highlights, waits for a bracket, and points at a fault", () =>
  visit(browser, "#shell", async (page) => {
    await page.fill("#input", "rotate(SS--");
    assert.deepEqual(await page.locator("#highlighted :is(.function, .code)").allTextContents(), ["rotate", "SS--"]);
    for (const key of ["Enter", ")", "Enter"]) await page.keyboard.press(key);
    assert.equal(await output(page), "-SS-");
    assert.match(await run(page, "1 + rotat(_)"), /1 \| 1 \+ rotat\(_\)\n {2}\| {5}\^{5}\n.*did you mean rotate/s);
    // Lengths have 64 bits, although addresses have 32.
    assert.equal(await run(page, "len(0..4294967298)"), "4294967298");
    assert.match(await run(page, "a, b = 0..4294967298"), /^error/);
    assert.match(await run(page, "[1, 2][4294967296]"), /^error/);
  }));

test("the shell completes a name, and keeps maps and closures across a reload", () =>
  visit(browser, "#shell", async (page) => {
    await page.locator("#input").pressSequentially("d = group_");
    await page.keyboard.press("Tab");
    await page.keyboard.type("(0..4, fn(n) = n % 2); s = set_o");
    await press(page, "set_of");
    await page.keyboard.type("(d); fn by(k) = fn(n) = n * k; f = by(3)");
    assert.match(await page.inputValue("#input"), /^d = group_by\(.*s = set_of\(d\)/);
    await run(page, await page.inputValue("#input"));
    await page.reload();
    assert.equal(await run(page, 'f"{d[1]} {s} {f(2)}"'), "[1, 3] set_of([0, 1]) 6");
  }));

test("the draft, the history and the bindings survive a reload", () =>
  visit(browser, "#shell", async (page) => {
    for (const input of ["rotate(SS--)", "a = _", "len(layers(a))"]) await run(page, input);
    await page.fill("#input", "half typed");
    await page.reload();
    await shows(page, ".earlier", "a = _");
    assert.equal(await page.inputValue("#input"), "half typed");
    await page.press("#input", "ArrowUp");
    assert.equal(await page.inputValue("#input"), "len(layers(a))");
    await page.press("#input", "ArrowDown");
    assert.equal(await page.inputValue("#input"), "half typed");
    assert.equal(await run(page, "print(a, _)"), "-SS- 1");
    await press(page, "Start afresh");
    assert.match(await run(page, "a"), /^error/);
  }));

test("endless recursion, loops and output leave the bindings", () =>
  visit(browser, "#shell", async (page) => {
    await run(page, "a = 7");
    assert.match(await run(page, "fn f(x) = f(x); f(1)"), /the limit is 200/);
    assert.match(await run(page, "fn g(x) = if x == 0 { 0 } else { 1 + g(x - 1) }; print(g(190))"), /190$/);
    assert.match(await run(page, `fn h(x) = ${"[".repeat(150)}h(x)${"]".repeat(150)}; h(1)`), /error/);
    assert.match(await run(page, "while true { print(a) }"), /the page shows 2000 values/);
    await page.fill("#input", "while true { b = a + 1 }");
    await press(page, "Run");
    await press(page, "Stop");
    assert.match(await output(page), /stopped/);
    assert.equal(await run(page, "a"), "7");
  }));

test("a link's script waits to be run, and what it prints and writes stays text", () => {
  const script = 'print("<b>" + "x</b>"); write("<i>.svg", "<svg onload=\'alert(1)\'/>")';
  return visit(browser, `#shell=${encodeURIComponent(script)}`, async (page) => {
    assert.deepEqual([await page.inputValue("#input"), await page.locator(".entry").count()], [script, 0]);
    await press(page, "Run");
    assert.equal(await output(page), "<b>x</b>\nSave <i>.svg");
    assert.equal(await page.locator("#transcript :is(b, i, svg)").count(), 0);
  });
});

test("a session is saved as a script, and shared as a link", () =>
  visit(browser, "#shell", async (page) => {
    await page.fill("#input", "set scenario hex; half = destroy_half(SSSSSS)");
    await doubleClick(page.locator("#run"));
    assert.equal(await output(page), "half =SSS---");
    await reload(page);
    await run(page, "save work.shp");
    assert.equal(cli(["-"], `${await saved(page, "Save work.shp")}rotate(half)`), "-SSS--\n");

    await page.fill("#input", "rotate(SSSS--) + 1");
    const other = await openTab(page.context(), await copiedLink(page));
    await shows(other, "#highlighted", "# From a link");
    assert.match(await other.inputValue("#input"), /\nset layers 4\nset parts 6\nrotate\(SSSS--\) \+ 1$/);
    // This tab has a copy of the session, which is in another scenario than the next link is.
    await follow(other, "#shell=rotate(SS--)");
    await shows(other, "#highlighted", /# From a link.*\nrotate\(SS--\)/);
    await press(other, "Run");
    assert.equal(await output(other), "-SS-");
  }));

test("advice is a button, a blueprint can be copied, and Up moves within a wrapped line", () =>
  visit(browser, "#shell", async (page) => {
    assert.doesNotMatch(await run(page, "len(layers(SSSS:SSSS:SSSS:SSSS:SSSS:SSSS))"), /--layers|`/);
    await press(page, "set layers 6");
    assert.equal(await output(page), "6");
    await run(page, "set layers 4; set time 0; line = plan(CuCu----, 30); string = blueprint(line)");
    await shows(page, ".entry:last-child .step", /Cutter|Half Destroyer/);
    await press(page, "Copy");
    await shows(page, ".entry:last-child button", "Copied");
    assert.deepEqual(checked(await pasted(page)).outputs, ["CuCu----"]);

    const long = `x = [${"1000, ".repeat(40)}]`;
    await page.fill("#input", long);
    await page.press("#input", "ArrowUp");
    assert.equal(await page.inputValue("#input"), long);
    for (const _ of ["the first row", "the history"]) await page.press("#input", "ArrowUp");
    assert.notEqual(await page.inputValue("#input"), long);
  }));
