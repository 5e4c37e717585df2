// One question's search, stepped from the page's thread so that it can stop between any two steps.

import { OPTIONS } from "./address";
import type { Remote } from "./library";
import { type Board, type Found, messageOf, type Question, type Resolved, type Verdict } from "./protocol";
import { recall, replace } from "./results";

/** The least time between two showings of a better result. */
const PAUSE_MS = 250;

export type State = "running" | "stopped" | "over" | { failed: string };

export interface Watcher {
  verdict(verdict: Verdict, onFourLayers?: boolean | null): void;
  /** `isStored` is false if a reload would lose it. */
  best(best: Found, isStored: boolean): void;
  /** No one line was found for every height. The shape can be made on `boards`. */
  choice(boards: Board[]): void;
  state(state: State): void;
}

/** Questions with the same key have the same search. A blueprint's settings change only what is made of its result. */
export function keyOf({ code, plans }: Question, { board, isHeightOpen, factory, values }: Resolved): string {
  const { scenario, layers, parts, threads, sandbox, loose, "layout-time": _, ...others } = values;
  for (const { name, isForPlans } of OPTIONS.settings) if (isForPlans && !plans) delete others[name];
  return JSON.stringify([code, board, isHeightOpen, { ...others, factory }]);
}

export class Search {
  #remote: Remote;
  #watcher: Watcher | undefined;
  #isStopped = false;
  #turns: Promise<void> = Promise.resolve();
  /** What the result is stored under, and the last one that was stored there and that the search knows. */
  #key: string;
  #known: string | undefined;
  #hasShown = false;
  /** At fixed work the answer must be the one that anybody gets, so results are neither recalled nor stored. */
  #isFixed: boolean;

  constructor(remote: Remote, question: Question, resolved: Resolved, watcher: Watcher) {
    this.#remote = remote;
    this.#watcher = watcher;
    this.#key = keyOf(question, { ...resolved, values: { ...resolved.values, time: "" } });
    this.#isFixed = resolved.values.work !== "default";
    this.#run(async () => {
      await remote.free();
      const { verdict, onFourLayers } = await this.ask("judge", { question });
      if (verdict.is !== "verdict") return "over";
      // With the height open, what cannot be made on one board may yet be made on the other.
      if (!resolved.isHeightOpen) watcher.verdict(verdict, onFourLayers);
      else if (verdict.craftable) watcher.verdict(verdict);
      if (verdict.craftable === false && !resolved.isHeightOpen) return "over";
      const refusal = await this.ask("start", { question });
      if (!refusal) return this.#improve(false);
      if (refusal.is === "choice") watcher.choice(refusal.boards);
      else if (refusal.is === "verdict") watcher.verdict(refusal);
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
    this.#isStopped = true;
    return this.#turns;
  }

  resume(): void {
    this.#run(() => this.#improve(true));
  }

  abandon(): void {
    this.#watcher = undefined;
  }

  /** Shows and stores the better of the search's result and the stored one. Gives how long that took. */
  async #show(): Promise<number> {
    const [started, stored] = [performance.now(), this.#isFixed ? undefined : await recall(this.#key)];
    if (stored !== undefined && stored !== this.#known) {
      // A result that fails its check is replaced.
      await this.ask("offer", { found: stored }).catch((error) => this.#remote.isAlive || Promise.reject(error));
    }
    const best = await this.ask("best", {});
    if (best.is === "verdict") {
      this.#watcher?.verdict(best);
    } else if (best.is === "recipe" || best.is === "line") {
      // The first result is found again at once, so it need not wait to be stored. What is shown later is safe.
      if (!this.#hasShown) this.#watcher?.best(best, true);
      const outcome = this.#isFixed ? "stored" : await replace(this.#key, stored, best.found);
      if (outcome === "overtaken") return this.#show();
      if (this.#hasShown) this.#watcher?.best(best, outcome === "stored");
      [this.#known, this.#hasShown] = [best.found, true];
    }
    return performance.now() - started;
  }

  #run(work: () => Promise<State>): void {
    this.#isStopped = false;
    this.#watcher?.state("running");
    this.#turns = work()
      .catch((error) => ({ failed: messageOf(error) }))
      .then((state) => this.#watcher?.state(state));
  }

  /** Steps the search until its budget is spent, or if it is `unlimited` until it is stopped. */
  async #improve(unlimited: boolean): Promise<State> {
    let [isStale, isOver, isGoing, due] = [true, false, true, 0];
    while (isGoing && !isOver && !this.#isStopped) {
      if (isStale && performance.now() >= due) {
        // A recipe of thousands of steps takes long to show, and is shown less often.
        const pause = Math.max(PAUSE_MS, 5 * (await this.#show()));
        [isStale, due] = [false, performance.now() + pause];
      }
      const { gained, going, over } = await this.ask("advance", { unlimited });
      [isStale, isOver, isGoing] = [isStale || gained, over, going];
    }
    if (isStale) await this.#show();
    return isOver ? "over" : "stopped";
  }
}
