// One question's search, stepped from the page's thread so that it can stop between any two steps.

import { OPTIONS } from "./address";
import type { Remote } from "./library";
import { type Board, type Found, isFound, messageOf, type Question, type Resolved, type Verdict } from "./protocol";
import { recall, replace } from "./results";

/** The least time between two showings of a better result. */
const PAUSE_MS = 250;
/** How long a stop waits for the step in hand. A few take seconds. */
const GRACE_MS = 80;

export type State = "running" | "stopped" | "over" | { failed: string };

export interface Watcher {
  /** `isLast` if the search will not change it. */
  verdict(verdict: Verdict, isLast: boolean): void;
  onFourLayers(isCraftable: boolean): void;
  /** `isStored` is false if a reload would lose it. */
  best(best: Found, isStored: boolean): void;
  /** The result that the link brought, once it has been replayed, or else why it cannot be used. */
  sent(sent: Found | string): void;
  /** No one line was found for every height. The shape can be made on `boards`. */
  choice(boards: Board[]): void;
  refusal(message: string): void;
  state(state: State): void;
}

/** From a start or a resumption to the next stop. Once it `isSilent`, what it finds is stored but not shown. */
interface Run {
  isUnlimited: boolean;
  isStopped: boolean;
  isSilent: boolean;
}

/** These settings change only what is made of a result, so a search and a link's result outlive them. */
export const OF_LAYOUT = ["sandbox", "loose", "layout-time"];

/** Questions with the same key have the same search. */
export function keyOf({ code, others, plans }: Question, { board, isHeightOpen, factory, values }: Resolved): string {
  const { scenario, layers, parts, threads, ...rest } = values;
  for (const { name, isForPlans } of OPTIONS.settings)
    if ((isForPlans && !plans) || OF_LAYOUT.includes(name)) delete rest[name];
  return JSON.stringify([code, board, isHeightOpen, { ...rest, factory }, ...others]);
}

export class Search {
  #remote: Remote;
  #watcher: Watcher | undefined;
  #run: Run = { isUnlimited: false, isStopped: false, isSilent: false };
  #turns: Promise<State>;
  #hasJob = false;
  /** What the result is stored under, and the last one that was stored there and that the search knows. */
  #key: string;
  #known: string | undefined;
  #hasShown = false;
  /** At fixed work the answer must be the one that anybody gets, so results are neither recalled nor stored. */
  #isFixed: boolean;

  /** `packed` is a result that a link brings. */
  constructor(remote: Remote, question: Question, resolved: Resolved, packed: string | undefined, watcher: Watcher) {
    this.#remote = remote;
    this.#watcher = watcher;
    this.#key = keyOf(question, { ...resolved, values: { ...resolved.values, time: "" } });
    this.#isFixed = resolved.values.work !== "default";
    this.#turns = this.#report(this.#start(question, resolved.isHeightOpen, packed, this.#run));
  }

  get isUnlimited(): boolean {
    return this.#run.isUnlimited;
  }

  /** Resolves in a moment, and from then on what is on show stays as it is. */
  async stop(): Promise<void> {
    const run = this.#run;
    run.isStopped = true;
    const state = await Promise.race([this.#turns, new Promise<void>((resume) => setTimeout(resume, GRACE_MS))]);
    if (state || run !== this.#run) return;
    run.isSilent = true;
    this.#watcher?.state("stopped");
  }

  resume(): void {
    const run = { isUnlimited: true, isStopped: false, isSilent: false };
    this.#run = run;
    const goOn = (last: State) => (this.#hasJob && typeof last === "string" ? this.#improve(run) : last);
    this.#turns = this.#report(this.#turns.then(goOn));
  }

  abandon(): void {
    this.#watcher = undefined;
  }

  /** As `Remote.ask`. Once the search is abandoned, it asks nothing and gives nothing. */
  #ask: Remote["ask"] = async (verb, given) => {
    const reply = this.#watcher && this.#remote.ask(verb, given);
    await reply?.catch(() => {});
    return reply && this.#watcher ? reply : new Promise<never>(() => {});
  };

  /** Gives the library's message in place of a reply. Only a worker that has died is an error. */
  #refused = (error: unknown): string => {
    if (!this.#remote.isAlive) throw error;
    return messageOf(error);
  };

  async #report(work: Promise<State>): Promise<State> {
    const run = this.#run;
    this.#watcher?.state("running");
    const state = await work.catch((error): State => ({ failed: messageOf(error) }));
    if (run === this.#run && (!run.isSilent || typeof state !== "string")) this.#watcher?.state(state);
    return state;
  }

  async #start(question: Question, isHeightOpen: boolean, packed: string | undefined, run: Run): Promise<State> {
    await this.#remote.free();
    const opened = packed === undefined ? packed : await this.#ask("open", { question, packed }).catch(this.#refused);
    const sent = typeof opened === "object" && isFound(opened) ? opened : undefined;
    if (opened !== undefined) this.#watcher?.sent(sent ?? `${opened}`);

    // Both are asked at once, so that the worker does not wait while the verdict is drawn.
    const [judging, starting] = [this.#ask("judge", { question }), this.#ask("start", { question })];
    starting.catch(() => {});
    const judged = await judging.catch(this.#refused);
    if (typeof judged === "object" && judged.verdict.is === "verdict") {
      const { verdict, onFourLayers } = judged;
      // With the height open, what cannot be made on one board may yet be made on the other.
      const isRuledOut = verdict.craftable === false && !isHeightOpen;
      if (verdict.craftable || !isHeightOpen) this.#watcher?.verdict(verdict, isRuledOut);
      if (onFourLayers !== null && !isHeightOpen) this.#watcher?.onFourLayers(onFourLayers);
      if (isRuledOut) return "over";
    }
    const refusal = await starting.catch(this.#refused);
    if (refusal === null) {
      this.#hasJob = true;
      if (sent) {
        // Of two that are as good, the one that is offered last is kept.
        this.#known = await this.#offerStored();
        await this.#ask("offer", { found: sent.found }).catch(this.#refused);
      }
      return this.#improve(run);
    }
    if (sent) return "over";
    if (typeof refusal === "string") this.#watcher?.refusal(refusal);
    else if (refusal.is === "choice") this.#watcher?.choice(refusal.boards);
    else if (refusal.is === "verdict") this.#watcher?.verdict(refusal, true);
    return "over";
  }

  /** Gives the stored result. One that fails its check is ignored, and so is later replaced. */
  async #offerStored(): Promise<string | undefined> {
    const stored = this.#isFixed ? undefined : await recall(this.#key);
    if (stored !== undefined && stored !== this.#known)
      await this.#ask("offer", { found: stored }).catch(this.#refused);
    return stored;
  }

  /** Shows and stores the better of the search's result and the stored one. Gives how long that took. */
  async #show(run: Run): Promise<number> {
    const [started, stored] = [performance.now(), await this.#offerStored()];
    const watcher = () => (run.isSilent ? undefined : this.#watcher);
    const best = await this.#ask("best", {});
    if (best.is === "verdict") {
      watcher()?.verdict(best, false);
    } else if (isFound(best)) {
      // The first result is found again at once, so it need not wait to be stored. What is shown later is safe.
      if (!this.#hasShown) watcher()?.best(best, true);
      const outcome = this.#isFixed ? "stored" : await replace(this.#key, stored, best.found);
      if (outcome === "overtaken") return this.#show(run);
      if (this.#hasShown) watcher()?.best(best, outcome === "stored");
      [this.#known, this.#hasShown] = [best.found, true];
    }
    return performance.now() - started;
  }

  /** Steps the search until its budget is spent, or if the run is unlimited until it is stopped. */
  async #improve(run: Run): Promise<State> {
    let [isStale, isOver, isGoing, due] = [true, false, true, 0];
    while (isGoing && !isOver && !run.isStopped) {
      if (isStale && performance.now() >= due) {
        // A recipe of thousands of steps takes long to show, and is shown less often.
        const pause = Math.max(PAUSE_MS, 5 * (await this.#show(run)));
        [isStale, due] = [false, performance.now() + pause];
      }
      const { gained, going, over } = await this.#ask("advance", { unlimited: run.isUnlimited });
      [isStale, isOver, isGoing] = [isStale || gained, over, going];
    }
    if (isStale) await this.#show(run);
    return isOver ? "over" : "stopped";
  }
}
