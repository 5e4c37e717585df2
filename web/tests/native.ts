// The searches of benches/page.rs, run natively and then in a worker of the built page.

import { execFileSync } from "node:child_process";
import type { Page } from "playwright-core";

export interface Run {
  /** The request that starts the search. */
  start: { do: string; question: { code: string; board: number[]; factory: string } };
  /** The work that was asked for. A little more is done, or less if the search ends. */
  work: number;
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

/** The page's own worker runs the same requests, with its clock stopped as the native one is. */
export async function inBrowser(page: Page, { start, work }: Run): Promise<Run> {
  const [worker = await page.waitForEvent("worker")] = page.workers();
  const measured = await worker.evaluate(
    async ([start, work]) => {
      const ask = (request: object) =>
        new Promise<{ work?: number; script: string }>((resolve, reject) => {
          self.postMessage = (reply) => ("ok" in reply ? resolve(reply.ok) : reject(new Error(JSON.stringify(reply))));
          self.dispatchEvent(new MessageEvent("message", { data: JSON.stringify(request) }));
        });
      // A worker can be reached before its script has run.
      while (!self.onmessage) await new Promise((resume) => setTimeout(resume, 10));
      performance.now = () => 0;
      await ask(start);
      const started = Date.now();
      const { work: done = work } = await ask({ do: "advance", work });
      const seconds = (Date.now() - started) / 1000;
      return { done, seconds, script: (await ask({ do: "best", rate: "120" })).script };
    },
    [start, work] as const,
  );
  return { start, work, ...measured };
}
