// The searches of benches/page.rs, run natively and then in a worker of the built page.

import { execFileSync } from "node:child_process";
import type { Page } from "playwright-core";

export interface Run {
  /** The request that starts the search. */
  start: { do: string; question: { code: string; plans: boolean; settings: Record<string, string> } };
  /** The work that was done: a little more than the setting asks for, or less if the search ends. */
  done: number;
  seconds: number;
  script: string;
}

/** `options` are cargo's. */
export function natively(work: number, ...options: string[]): Run[] {
  const command = ["bench", "--quiet", "--locked", ...options, "--bench", "page", "--", `${work}`];
  const printed = execFileSync("cargo", command, { cwd: "..", encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });
  return printed
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

/** The page's own worker runs the same requests. */
export async function inBrowser(page: Page, { start }: Run): Promise<Run> {
  const [worker = await page.waitForEvent("worker")] = page.workers();
  const measured = await worker.evaluate(async (start) => {
    const ask = (request: object) =>
      new Promise<{ going: boolean; answer: { work: number }; script: string }>((resolve, reject) => {
        self.postMessage = (reply) => ("ok" in reply ? resolve(reply.ok) : reject(new Error(JSON.stringify(reply))));
        self.dispatchEvent(new MessageEvent("message", { data: JSON.stringify(request) }));
      });
    // A worker can be reached before its script has run.
    while (!self.onmessage) await new Promise((resume) => setTimeout(resume, 10));
    await ask(start);
    const started = performance.now();
    while ((await ask({ do: "advance", unlimited: false })).going);
    const seconds = (performance.now() - started) / 1000;
    const { answer, script } = await ask({ do: "best" });
    return { done: answer.work, seconds, script };
  }, start);
  return { start, ...measured };
}
