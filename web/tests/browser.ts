// The built page, opened from disk in headless Chromium. CHROMIUM names the browser, if it is not `chromium` on the PATH.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { type Browser, type BrowserContextOptions, chromium, type Page } from "playwright-core";

export const PAGE = pathToFileURL("dist/index.html").href;
export const DESKTOP = { width: 1280, height: 860 };
export const PHONE = { width: 360, height: 740 };
/** Its recipes have some twenty steps, far more than can be proven. */
export const HARD = "P-PP:SSSS:P--P:PcS-:ScSS";

export function launch(...args: string[]): Promise<Browser> {
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic", ...args] });
}

/** Runs `use` on a new page. Fails if the page throws, logs an error, or requests anything but itself. */
export async function visit(
  browser: Browser,
  hash: string,
  use: (page: Page) => Promise<void>,
  options: BrowserContextOptions = {},
): Promise<void> {
  const context = await browser.newContext({ viewport: DESKTOP, ...options });
  const faults: string[] = [];
  context.setDefaultTimeout(90_000);
  context.on("weberror", (error) => faults.push(`${error.error()}`));
  context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  context.on(
    "request",
    (request) => /^(blob|data):/.test(request.url()) || request.url().startsWith(PAGE) || faults.push(request.url()),
  );
  try {
    const page = await context.newPage();
    await page.goto(PAGE + hash);
    await page.locator("#loading").waitFor({ state: "detached" });
    await use(page);
  } finally {
    await context.close();
    assert.deepEqual(faults, []);
  }
}

export async function reload(page: Page): Promise<void> {
  await page.reload();
  await page.locator("#loading").waitFor({ state: "detached" });
}

/** The text of the file that a button saves. */
export async function saved(page: Page, button: string): Promise<string> {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, button)]);
  return readFileSync(await download.path(), "utf8");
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
