// The built page, opened from disk in headless Chromium, or in Firefox if FIREFOX names its program.
// CHROMIUM names Chromium's, if that is not `chromium` on the PATH.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import {
  type Browser,
  type BrowserContext,
  type BrowserContextOptions,
  chromium,
  firefox,
  type Locator,
  type Page,
} from "playwright-core";

export const PAGE = pathToFileURL("dist/index.html").href;
export const DESKTOP = { width: 1280, height: 860 };
export const PHONE = { width: 360, height: 740 };
/** Its recipes have some twenty steps, far more than can be proven. */
export const HARD = "P-PP:SSSS:P--P:PcS-:ScSS";

export const IS_FIREFOX = Boolean(process.env.FIREFOX);

/** `args` are for Chromium. */
export function launch(...args: string[]): Promise<Browser> {
  const program = process.env.FIREFOX || process.env.CHROMIUM || "chromium";
  const executablePath = execFileSync("which", [program], { encoding: "utf8" }).trim();
  // This channel drives Mozilla's own builds, where Playwright's default needs a patched one.
  if (IS_FIREFOX) return firefox.launch({ executablePath, channel: "moz-firefox" });
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic", ...args] });
}

/** Runs `use` on a new page. Fails if the page throws, logs an error, or requests anything but itself. */
export async function visit(
  browser: Browser,
  hash: string,
  use: (page: Page) => Promise<void>,
  options: BrowserContextOptions = {},
): Promise<void> {
  const permissions = IS_FIREFOX ? [] : ["clipboard-read", "clipboard-write"];
  const context = await browser.newContext({ viewport: DESKTOP, permissions, ...options });
  const faults: string[] = [];
  context.setDefaultTimeout(Number(process.env.TIMEOUT_MS ?? 60_000));
  context.on("weberror", (error) => faults.push(`${error.error()}`));
  context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  context.on(
    "request",
    (request) => /^(blob|data):/.test(request.url()) || request.url().startsWith(PAGE) || faults.push(request.url()),
  );
  try {
    await use(await openTab(context, PAGE + hash));
  } finally {
    await context.close();
    assert.deepEqual(faults, []);
  }
}

export async function openTab(context: BrowserContext, address: string): Promise<Page> {
  const page = await context.newPage();
  await page.goto(address);
  await page.locator("#loading").waitFor({ state: "detached" });
  return page;
}

/** As if a link were followed within the page. */
export function follow(page: Page, hash: string): Promise<void> {
  return page.evaluate(
    (link) =>
      new Promise<void>((resume) => {
        addEventListener("hashchange", () => resume(), { once: true });
        location.assign(link);
      }),
    hash,
  );
}

/** What a paste gives. Firefox lets no script read the clipboard unasked. */
export async function pasted(page: Page): Promise<string> {
  const field = await page.evaluateHandle(() => {
    const field = document.body.appendChild(document.createElement("textarea"));
    field.onpaste = (event) => event.stopPropagation();
    field.focus();
    return field;
  });
  await page.keyboard.press("Control+v");
  return field.evaluate((its) => its.parentElement?.removeChild(its).value ?? "");
}

/** Presses Copy blueprint, and gives what it copies. */
export async function copiedBlueprint(page: Page): Promise<string> {
  await press(page, "Copy blueprint");
  await shows(page, "#blueprint-note", /is copied|refused/);
  // Firefox allows the clipboard only within a few seconds of a click.
  if (await page.isVisible("#blueprint-note button")) await page.click("#blueprint-note button");
  await shows(page, "#blueprint-note", "is copied");
  return pasted(page);
}

/** Presses the Copy link that is in view, and gives what it copies. */
export async function copiedLink(page: Page): Promise<string> {
  await press(page, "Copy link");
  await shows(page, ".note:visible", "The link is copied");
  return pasted(page);
}

export async function reload(page: Page): Promise<void> {
  await page.reload();
  await page.locator("#loading").waitFor({ state: "detached" });
}

/** The text of the file that a button saves. */
export async function saved(page: Page, button: string): Promise<string> {
  if (IS_FIREFOX) return offered(page, button);
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, button)]);
  return readFileSync(await download.path(), "utf8");
}

/** Playwright is not told of Firefox's downloads, so this takes the file as the page hands it over. */
async function offered(page: Page, button: string): Promise<string> {
  const file = await page.evaluateHandle(() => {
    const text = new Promise<string>((resolve) => {
      HTMLAnchorElement.prototype.click = () => {};
      const create = URL.createObjectURL;
      URL.createObjectURL = (blob) => {
        URL.createObjectURL = create;
        resolve((blob as Blob).text());
        return "";
      };
    });
    return { text };
  });
  await press(page, button);
  return file.evaluate(({ text }) => text);
}

/** Types over a field's text, and presses Enter. */
export async function enter(field: Locator, text: string): Promise<void> {
  await field.press("Control+a");
  await field.pressSequentially(text);
  await field.press("Enter");
}

/** In Firefox, Playwright's two clicks each count as a first. */
export async function doubleClick(target: Locator): Promise<void> {
  if (!IS_FIREFOX) return target.dblclick();
  await target.click();
  await target.dispatchEvent("click", { detail: 2 });
}

/** Playwright cannot send Firefox a touch. */
export function tap(target: Locator): Promise<void> {
  return IS_FIREFOX ? target.click() : target.tap();
}

/** What the command line prints. */
export function cli(args: string[], input = ""): string {
  return spawnSync("../target/debug/shapesh", args, { input, encoding: "utf8" }).stdout;
}

/** Waits until the element is visible and holds the text. */
export function shows(page: Page, selector: string, text: string | RegExp): Promise<void> {
  return page.locator(selector, { hasText: text }).first().waitFor();
}

export function press(page: Page, name: string): Promise<void> {
  return page.getByRole("button", { name, exact: true }).click();
}

/** Runs a script in the shell, and gives the text of its output. */
export async function run(page: Page, script: string): Promise<string> {
  await page.fill("#input", script);
  await page.press("#input", "Control+Enter");
  return output(page);
}

export async function output(page: Page): Promise<string> {
  await page.locator("#transcript[aria-busy=false]").waitFor();
  return (await page.locator(".entry:last-child > :not(.typed)").allTextContents()).join("\n");
}

/** What the command line finds in a blueprint. */
export function checked(blueprint: string, ...flags: string[]) {
  return JSON.parse(cli(["blueprint", "--json", "-", ...flags], blueprint));
}
