// One question's search, stepped from the page's thread so that it can stop between any two steps.

import type { Remote } from "./library";
import { type Answer, type Board, type Found, messageOf, type Question, type Verdict } from "./protocol";
import { recall, replace } from "./results";

/** The work of one step: ten or twenty milliseconds, for which a new question may have to wait. */
const WORK = 100_000;
/** How long a search runs unasked. */
const PATIENCE_MS = 10_000;
/** The least time between two showings of a better result. */
const PAUSE_MS = 250;

export type State = "running" | "stopped" | "over" | { failed: string };

export interface Watcher {
  verdict(verdict: Verdict, onFourLayers?: Answer | null): void;
  /** `isStored` is false if a reload would lose it. */
  best(best: Found, isStored: boolean): void;
  /** No one line was found for every height. The shape can be made on `boards`. */
  choice(boards: Board[]): void;
  state(state: State): void;
}

/** Questions with the same key have the same search. */
export function keyOf({ code, board, factory, accept, isHeightOpen }: Question, minimise: string | undefined): string {
  return [code, board, isHeightOpen, factory, accept, minimise].join(" ");
}

export class Search {
  #remote: Remote;
  #watcher: Watcher | undefined;
  #end = 0;
  #turns: Promise<void> = Promise.resolve();
  /** What the result is stored under, and the last one that was stored there and that the search knows. */
  #key: string;
  #known: string | undefined;
  #hasShown = false;

  /** With `minimise`, it looks for a production line and not for a recipe. */
  constructor(remote: Remote, question: Question, minimise: string | undefined, watcher: Watcher) {
    this.#remote = remote;
    this.#watcher = watcher;
    this.#key = keyOf(question, minimise);
    this.#run(PATIENCE_MS, async () => {
      await remote.free();
      const { verdict, onFourLayers } = await this.ask("judge", { question });
      // With the height open, what cannot be made on one board may yet be made on the other.
      if (!question.isHeightOpen) watcher.verdict(verdict, onFourLayers);
      else if (verdict.answer === "true") watcher.verdict(verdict);
      if (verdict.answer === "false" && !question.isHeightOpen) return "over";
      const refusal = await (minimise ? this.ask("plan", { question, minimise }) : this.ask("solve", { question }));
      if (!refusal) return this.#improve();
      if (refusal.is === "choice") watcher.choice(refusal.boards);
      else watcher.verdict(refusal);
      return "over";
    });
  }

  /** As `Remote.ask`. Once the search is abandoned, it asks nothing and gives nothing. */
  ask: Remote["ask"] = async (verb, given) => {
    const reply = this.#watcher && this.#remote.ask(verb, given);
    await reply?.catch(() => {});
    return reply && this.#watcher ? reply : new Promise<never>(() => {});
  };

  /** Resolves once the best result so far is on show. */
  stop(): Promise<void> {
    this.#end = 0;
    return this.#turns;
  }

  resume(): void {
    this.#run(Number.POSITIVE_INFINITY, () => this.#improve());
  }

  abandon(): void {
    this.#watcher = undefined;
  }

  /** Shows and stores the better of the search's result and the stored one. Gives how long that took. */
  async #show(): Promise<number> {
    const [started, stored] = [performance.now(), await recall(this.#key)];
    if (stored !== undefined && stored !== this.#known) {
      // A result that fails its check is replaced.
      await this.ask("offer", { found: stored }).catch((error) => this.#remote.isAlive || Promise.reject(error));
    }
    const best = await this.ask("best", {});
    if (best.is === "verdict") {
      this.#watcher?.verdict(best);
    } else {
      // The first result is found again at once, so it need not wait to be stored. What is shown later is safe.
      if (!this.#hasShown) this.#watcher?.best(best, true);
      const outcome = await replace(this.#key, stored, best.found);
      if (outcome === "overtaken") return this.#show();
      if (this.#hasShown) this.#watcher?.best(best, outcome === "stored");
      [this.#known, this.#hasShown] = [best.found, true];
    }
    return performance.now() - started;
  }

  #run(milliseconds: number, work: () => Promise<State>): void {
    this.#end = performance.now() + milliseconds;
    this.#watcher?.state("running");
    this.#turns = work()
      .catch((error) => ({ failed: messageOf(error) }))
      .then((state) => this.#watcher?.state(state));
  }

  async #improve(): Promise<State> {
    let [isStale, isOver, due] = [true, false, 0];
    while (!isOver && performance.now() < this.#end) {
      if (isStale && performance.now() >= due) {
        // A recipe of thousands of steps takes long to show, and is shown less often.
        const pause = Math.max(PAUSE_MS, 5 * (await this.#show()));
        [isStale, due] = [false, performance.now() + pause];
      }
      const { gained, over } = await this.ask("advance", { work: WORK });
      [isStale, isOver] = [isStale || gained, over];
    }
    if (isStale) await this.#show();
    return isOver ? "over" : "stopped";
  }
}
