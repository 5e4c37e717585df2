// The answer's side of the page: the recipe or the production line as it improves, and all that is made from it.

import { type Address, type Change, format, questionOf, resolve } from "./address";
import { Chart } from "./chart";
import { button, copyLink, fill, find, h, onSingleClick, save, tell } from "./dom";
import type { Game } from "./game";
import { Layout } from "./layout";
import { ask, Remote } from "./library";
import { type Found, isAlike, messageOf, type Question, type Resolved, type Shape } from "./protocol";
import { keyOf, Search, type State, type Watcher } from "./search";
import { valueView } from "./values";
import { VerdictPanel } from "./verdict";
import { lineView, proofView, recipeView } from "./views";

const WHY = "This is one way to see that it can be made. The steps may go another, shorter way.";

/** A browser draws a chart on the thread of the controls, and takes a tenth of a second over one of so many letters. */
const LARGE_CHART = 400_000;

/** The question in hand, and its search. */
interface Asked {
  key: string;
  address: Address;
  shape: Shape;
  question: Question;
  search: Search;
  /** While a link's result is listed: what to do once the address has lost it. */
  unpin?: (() => void) | undefined;
}

export class AnswerPanel {
  /** Each has a worker of its own, so that no control waits for a step of the search. */
  #searching: Remote;
  #charting = new Remote();
  #explaining = new Remote();
  #chart = new Chart();
  #layout = new Layout(
    () => this.#layOut(false),
    () => tell("remark"),
  );
  #body = find("div", "body");
  #toggle = find("button", "toggle");
  #change: Change;
  #setGame: (game: Game) => void;
  #asked: Asked | undefined;
  /** What is listed. All that is saved or copied is made from this. */
  #best: Found | undefined;
  #state: State = "over";
  #isChartDue = false;

  constructor(searching: Remote, change: Change, setGame: (game: Game) => void) {
    [this.#searching, this.#change, this.#setGame] = [searching, change, setGame];
    find("div", "tabs").onchange = () => {
      this.#isChartDue = false;
      this.#drawBody();
    };
    onSingleClick(this.#toggle, () => this.#stopOrGo());
    const actions = {
      "save-script": async (_: Asked, { is, script }: Found) => this.#save(is === "line" ? "txt" : "shp", script),
      "save-svg": async ({ question }: Asked, { found }: Found) =>
        this.#save("svg", await this.#charting.ask("chart", { found, question })),
      "copy-blueprint": () => this.#layOut(true),
      "copy-link": (asked: Asked, shown: Found) => this.#copyLink(asked, shown),
    };
    for (const [id, act] of Object.entries(actions)) {
      find("button", id).onclick = () => {
        if (this.#asked && this.#best)
          act(this.#asked, this.#best).catch((error) => tell("remark", `That failed: ${messageOf(error)}.`));
      };
    }
  }

  /** Answers the address's question, or with no shape drops the one in hand. */
  show(address: Address, shape: Shape | undefined): void {
    const [question, resolved, asked] = [questionOf(address, shape?.code ?? ""), resolve(address), this.#asked];
    const key = keyOf(question, resolved);
    tell("remark");
    if (shape && asked?.key === key && !this.#hasFailed && [undefined, asked.address.result].includes(address.result)) {
      Object.assign(asked, { address, question });
      if (address.result === undefined) asked.unpin?.();
      this.#offerLayout(false);
      return;
    }
    asked?.search.abandon();
    this.#explaining.end("the question changed");
    this.#asked = this.#best = undefined;
    this.#layout.show(undefined, true);
    this.#chart.reset();
    this.#isChartDue = false;
    for (const id of ["sent-note", "body"]) fill(find("div", id));
    find("section", "result").hidden = true;
    find("div", "progress").hidden = true;
    find("input", "why-tab").parentElement?.toggleAttribute("hidden", question.others.length > 0);
    if (this.#tab === "why" ? question.others.length > 0 : this.#tab === "blueprint" && !question.plans)
      find("input", "steps-tab").checked = true;
    fill(find("button", "save-script"), question.plans ? "Save table" : "Save script");
    const verdict = new VerdictPanel(address, this.#setGame);
    if (!shape) return;
    const search = new Search(
      this.#searching,
      question,
      resolved,
      address.result,
      this.#watcher(question, resolved, verdict),
    );
    this.#asked = { key, address, shape, question, search };
  }

  /** A search with no limit must not go on unseen, and another view may take the clipboard. */
  leave(): void {
    this.#layout.noteUncopied();
    if (this.#asked?.search.isUnlimited) this.#asked.search.stop();
  }

  #watcher(question: Question, { board, isHeightOpen, values }: Resolved, panel: VerdictPanel): Watcher {
    const list = (found: Found) => {
      panel.showFound(found, isHeightOpen);
      this.#showBest(found);
    };
    return {
      verdict: (verdict, isLast) => {
        const asked = this.#asked;
        panel.show(verdict);
        if (isLast && verdict.craftable === null) panel.offerTime(Number(values.time));
        if (!isLast || verdict.craftable !== false) return;
        this.#explaining.ask("remedies", { question }).then(
          (remedies) => asked === this.#asked && panel.offerRemedies(remedies, board),
          () => {},
        );
      },
      onFourLayers: (isCraftable) => panel.noteFourLayers(isCraftable),
      best: (best, isStored) => {
        find("p", "result-unkept").hidden = isStored;
        if (this.#asked?.unpin && this.#best && !isAlike(best, this.#best)) this.#pin(this.#best, best, list);
        else if (best.found !== this.#best?.found) list(best);
      },
      sent: (sent) => {
        if (typeof sent === "string")
          return tell("sent-note", `The link's result cannot be used: ${sent}. This is a new search.`);
        list(sent);
        this.#pin(sent, undefined, list);
      },
      choice: (boards) => {
        const words = "No line was found that makes it on both four layers and five. Name your game: ";
        panel.offerBoards(
          words,
          boards.map((its) => [its, ""]),
        );
      },
      refusal: (message) => panel.showRefusal(message),
      state: (state) => this.#showState(state),
    };
  }

  /** The sender's result stays listed while the search proves its bound. Another that is found is only offered. */
  #pin(sent: Found, own: Found | undefined, list: (found: Found) => void): void {
    const asked = this.#asked;
    if (asked?.address.result === undefined) return;
    asked.unpin = () => {
      asked.unpin = undefined;
      tell("sent-note");
      if (own) list(own);
    };
    const offer =
      own && button(`Show the one found here: ${own.heading}`, () => this.#change({ result: undefined }), "advice");
    tell("sent-note", `This is the ${sent.is} that the link brought, checked by replay. `, offer);
  }

  #showBest(best: Found): void {
    const [isFirst, isAnother] = [!this.#best, !this.#best || !isAlike(best, this.#best)];
    this.#best = best;
    find("section", "result").hidden = false;
    fill(find("h2", "heading"), best.heading);
    const more = best.is === "line" && h("small", {}, `${best.otherCost}, on ${best.holdsOn}`);
    fill(find("div", "proof"), proofView(best), more);
    this.#offerLayout(isAnother);
    // A link that was copied is of the result before.
    if (isAnother) tell("remark");
    const isSteps = this.#tab === "steps" && (isAnother || (best.is === "line" && best.rateProof));
    if (isFirst || isSteps || (isAnother && this.#tab === "chart")) this.#drawBody();
    if (isFirst) setTimeout(() => this.#charting.start(), 300);
  }

  #offerLayout(isAnother: boolean): void {
    const [best, asked] = [this.#best, this.#asked];
    this.#layout.show(
      asked && best?.is === "line" ? { found: best.found, question: asked.question } : undefined,
      isAnother,
    );
    this.#layOutIfDue();
  }

  /** Unasked, a line is laid out only once the search has left it alone. */
  #layOutIfDue(): void {
    if (this.#tab === "blueprint" && (this.#state !== "running" || this.#asked?.unpin)) this.#layout.start(false);
  }

  async #layOut(isCopyWanted: boolean): Promise<void> {
    const asked = this.#asked;
    find("input", "blueprint-tab").checked = true;
    // Some browsers allow the clipboard only straight from the click.
    if (this.#state === "running") await asked?.search.stop();
    if (asked !== this.#asked) return;
    this.#layout.start(isCopyWanted);
    await this.#drawBody();
  }

  async #copyLink({ address }: Asked, shown: Found): Promise<void> {
    const { isCopied, told } = await copyLink(format({ ...address, result: ask("pack", { found: shown.found }) }));
    if (isCopied) this.#layout.noteUncopied();
    tell("remark", told[0], ` It opens this very ${shown.is}, of ${shown.heading}.`, told[1]);
  }

  #showState(state: State): void {
    this.#state = state;
    const progress = find("div", "progress");
    const words = { running: "Searching…", stopped: "Stopped at the best so far.", over: "" };
    const hadFocus = document.activeElement === this.#toggle;
    if (this.#asked?.unpin) words.stopped = "The search has stopped.";
    progress.hidden = state === "over";
    progress.className = `progress ${typeof state === "string" ? state : "failed"}`;
    fill(find("span", "state"), typeof state === "string" ? words[state] : `The search ended: ${state.failed}.`);
    fill(this.#toggle, this.#hasFailed ? "Start again" : state === "running" ? "Stop" : "Keep searching");
    if (hadFocus && progress.hidden) find("h2", "heading").focus();
    if (this.#isChartDue && state !== "running" && this.#tab === "chart") this.#drawBody();
    this.#layOutIfDue();
  }

  get #hasFailed(): boolean {
    return typeof this.#state !== "string";
  }

  #stopOrGo(): void {
    if (!this.#asked) return;
    const { address, shape, search } = this.#asked;
    if (this.#hasFailed) {
      this.show(address, shape);
    } else if (this.#state === "stopped") {
      search.resume();
      this.#change({ result: undefined });
    } else if (this.#best) {
      search.stop();
    } else {
      // With nothing to keep, there is no need to wait for the step in hand.
      this.#searching.end("it was stopped before it had a result");
    }
  }

  get #tab(): string | undefined {
    return find("div", "tabs").querySelector<HTMLInputElement>(":checked")?.value;
  }

  async #drawBody(): Promise<void> {
    const [tab, shown, asked] = [this.#tab, this.#best, this.#asked];
    if (!asked || !shown) return;
    const [{ question }, { found }] = [asked, shown];
    const isCurrent = () =>
      asked === this.#asked && tab === this.#tab && (tab === "why" || isAlike(shown, this.#best ?? shown));
    // The chart and the blueprint stay in place, and so keep their focus and what is in view.
    const put = (view: Node) => isCurrent() && this.#body.firstChild !== view && fill(this.#body, view);
    try {
      if (tab === "steps") {
        put(shown.is === "recipe" ? recipeView(shown) : lineView(shown));
      } else if (tab === "blueprint") {
        put(this.#layout.element);
        this.#layOutIfDue();
      } else if (tab === "why") {
        put(h("p", "waiting", "Working it out…"));
        put(h("div", {}, h("p", "note", WHY), valueView(await this.#explaining.ask("story", { question }))));
      } else {
        if (!this.#chart.element.isConnected && !this.#isChartDue) put(h("p", "waiting", "Drawing…"));
        const svg = await this.#charting.ask("chart", { found, question });
        this.#isChartDue = this.#state === "running" && svg.length > LARGE_CHART;
        const stop = button("Stop and draw it", () => asked.search.stop());
        put(
          this.#isChartDue
            ? h("p", "waiting", "A chart this large is drawn when the search stops. ", stop)
            : this.#chart.element,
        );
        if (isCurrent() && !this.#isChartDue) this.#chart.show(svg);
      }
    } catch (error) {
      put(h("p", "note", `This cannot be drawn: ${messageOf(error)}.`));
    }
  }

  #save(extension: string, text: string): void {
    const name = this.#asked?.question.code.replaceAll(":", "_").slice(0, 60);
    save(`shape_${name}.${extension}`, text);
  }
}
