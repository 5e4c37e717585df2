// The answer's side of the page: the verdict, then the recipe or the production line as it improves.

import { type Address, format, inScenario, onBoard, questionOf, resolve } from "./address";
import { BlueprintTools } from "./blueprint";
import { Chart } from "./chart";
import { type Child, copy, fill, find, h, save } from "./dom";
import { Remote } from "./library";
import { type Board, type Found, messageOf, type Question, type Shape, type Verdict } from "./protocol";
import { keyOf, Search, type State } from "./search";
import { valueView } from "./transcript";
import { lineView, proofView, recipeView, verdictView } from "./views";

/** The question in hand, and its search. */
interface Asked {
  key: string;
  address: Address;
  shape: Shape;
  question: Question;
  isHeightOpen: boolean;
  search: Search;
}

function chartOf({ search, question }: Asked, { found }: Found): Promise<string> {
  return search.ask("chart", { found, question });
}

export class AnswerPanel {
  #remote = new Remote();
  #chart = new Chart();
  #blueprint = new BlueprintTools(() => this.#tell());
  #body = find("div", "body");
  #toggle = find("button", "toggle");
  #asked: Asked | undefined;
  #verdict: Verdict | undefined;
  /** What is listed. All that is saved or copied is made from this. */
  #best: Found | undefined;
  #state: State = "over";

  constructor() {
    this.#remote.start();
    find("div", "tabs").onchange = () => this.#drawBody();
    this.#toggle.onclick = () => this.#stopOrGo();
    const actions = {
      "save-script": async (_: Asked, { is, script }: Found) => this.#save(is === "line" ? "txt" : "shp", script),
      "save-svg": async (asked: Asked, shown: Found) => this.#save("svg", await chartOf(asked, shown)),
      "copy-blueprint": ({ search }: Asked) => search.stop().then(() => this.#blueprint.layOutAndCopy()),
    };
    for (const [id, act] of Object.entries(actions)) {
      find("button", id).onclick = () => {
        if (this.#asked && this.#best)
          act(this.#asked, this.#best).catch((error) => this.#tell(`That failed: ${messageOf(error)}.`));
      };
    }
    find("button", "copy-link").onclick = async () => {
      const isCopied = await copy(location.href);
      if (isCopied) this.#blueprint.noteUncopied();
      this.#tell(isCopied ? "The link is copied." : "Copy the page's address.");
    };
  }

  /** Answers the address's question, or with no shape drops the one in hand. */
  show(address: Address, shape: Shape | undefined): void {
    const [question, resolved] = [questionOf(address, shape?.code ?? ""), resolve(address)];
    const key = keyOf(question, resolved);
    this.#tell();
    if (shape && this.#asked?.key === key && !this.#hasFailed) {
      Object.assign(this.#asked, { address, question });
      this.#offerBlueprint();
      return;
    }
    this.#asked?.search.abandon();
    this.#asked = this.#verdict = this.#best = undefined;
    this.#blueprint.show(undefined);
    this.#chart.fit();
    for (const id of ["verdict", "board-note", "body"]) fill(find("div", id));
    find("section", "result").hidden = true;
    find("div", "progress").hidden = true;
    find("div", "blueprint-tools").hidden = !question.plans;
    fill(find("button", "save-script"), question.plans ? "Save table" : "Save script");
    if (!shape) return;
    const search = new Search(this.#remote, question, resolved, {
      verdict: (verdict, onFourLayers) => {
        // A search that has found no recipe yet says nothing against a verdict.
        if (verdict.craftable !== null || !this.#verdict?.craftable) this.#showVerdict(verdict);
        if (typeof onFourLayers === "boolean")
          this.#noteBoard(`On four layers it ${onFourLayers ? "can" : "cannot"} be made.`);
      },
      best: (best, isStored) => {
        find("p", "result-unkept").hidden = isStored;
        if (best.found !== this.#best?.found) this.#showBest(best);
      },
      choice: (boards) => {
        const words = "No line was found that makes it on both four layers and five. Name your game: ";
        this.#noteBoards(
          words,
          boards.map((board) => [board, ""]),
        );
      },
      state: (state) => this.#showState(state),
    });
    this.#asked = { key, address, shape, question, isHeightOpen: resolved.isHeightOpen, search };
  }

  #showVerdict(verdict: Verdict): void {
    this.#verdict = verdict;
    fill(find("div", "verdict"), verdictView(verdict));
  }

  /** A link that changes the question. It is aimed again when it is followed, as the sandbox may have changed. */
  #link(words: string, change: (address: Address) => Address): HTMLElement {
    const link = h("a", {}, words);
    const aim = () => link.setAttribute("href", this.#asked ? format(change(this.#asked.address)) : "");
    link.onclick = aim;
    aim();
    return link;
  }

  #noteBoard(text: string): void {
    const link = this.#link("Use the normal scenario", (address) => inScenario(address, "normal"));
    fill(find("div", "board-note"), h("p", "note", `${text} `, link));
  }

  #noteBoards(text: string, boards: [Board, cost: string][]): void {
    const choices = boards.flatMap(([board, cost], index) => {
      const name = this.#asked && onBoard(this.#asked.address, board).scenario;
      const size = board.join("\u00a0×\u00a0");
      const words = name ? `the ${name} scenario (${size})` : size;
      return [index > 0 && ", or ", cost && `${cost} in `, this.#link(words, (address) => onBoard(address, board))];
    });
    fill(find("div", "board-note"), boards.length > 0 && h("p", "note", text, ...choices, "."));
  }

  #showBest(best: Found): void {
    if (!this.#verdict?.craftable) {
      this.#showVerdict({ is: "verdict", craftable: true, reason: "the search found a recipe", figures: [] });
    }
    const note = find("div", "board-note");
    if (note.textContent.startsWith("This recipe")) fill(note);
    if (best.is === "recipe" && best.needsFifthLayer && !note.textContent)
      this.#noteBoard("This recipe needs five layers.");
    if (best.is === "line" && this.#asked?.isHeightOpen)
      this.#noteBoards("A line for one height is cheaper: ", best.cheaper);
    const isFirst = !this.#best;
    this.#best = best;
    this.#offerBlueprint();
    find("section", "result").hidden = false;
    fill(find("h2", "heading"), best.heading);
    fill(
      find("div", "proof"),
      proofView(best),
      best.is === "line" && h("small", {}, `${best.otherCost}, on ${best.holdsOn}`),
    );
    if (isFirst || this.#tab !== "why") this.#drawBody();
  }

  #offerBlueprint(): void {
    const [best, asked] = [this.#best, this.#asked];
    this.#blueprint.show(asked && best?.is === "line" ? { found: best.found, question: asked.question } : undefined);
  }

  #showState(state: State): void {
    this.#state = state;
    const progress = find("div", "progress");
    const words = { running: "Searching…", stopped: "Stopped at the best so far.", over: "" };
    const hadFocus = document.activeElement === this.#toggle;
    progress.hidden = state === "over";
    progress.className = typeof state === "string" ? state : "failed";
    fill(find("span", "state"), typeof state === "string" ? words[state] : `The search ended: ${state.failed}.`);
    fill(this.#toggle, this.#hasFailed ? "Start again" : state === "running" ? "Stop" : "Keep searching");
    if (hadFocus && progress.hidden) find("h2", "heading").focus();
  }

  get #hasFailed(): boolean {
    return typeof this.#state !== "string";
  }

  #stopOrGo(): void {
    if (!this.#asked) return;
    const { address, shape, search } = this.#asked;
    if (this.#hasFailed) this.show(address, shape);
    else if (this.#state === "stopped") search.resume();
    else if (this.#best) search.stop();
    // With nothing to keep, there is no need to wait for the step in hand.
    else this.#remote.end("it was stopped before it had a result");
  }

  get #tab(): string | undefined {
    return find("div", "tabs").querySelector<HTMLInputElement>(":checked")?.value;
  }

  async #drawBody(): Promise<void> {
    const [tab, shown] = [this.#tab, this.#best];
    if (!this.#asked || !shown) return;
    const { search, question } = this.#asked;
    const isCurrent = () => tab === this.#tab && (tab === "why" || shown === this.#best);
    let view: Node = this.#chart.element;
    try {
      if (tab === "why") view = valueView(await search.ask("story", { question }));
      else if (tab === "steps") view = shown.is === "recipe" ? recipeView(shown) : lineView(shown);
      else await chartOf(this.#asked, shown).then((svg) => isCurrent() && this.#chart.show(svg));
    } catch (error) {
      view = h("p", "note", `This cannot be drawn: ${messageOf(error)}.`);
    }
    // The chart stays in place, and so keeps its focus and what is in view.
    if (isCurrent() && this.#body.firstChild !== view) fill(this.#body, view);
  }

  #save(extension: string, text: string): void {
    const name = this.#asked?.question.code.replaceAll(":", "_").slice(0, 60);
    save(`shape_${name}.${extension}`, text);
  }

  #tell(...told: Child[]): void {
    fill(find("div", "remark"), told.length > 0 && h("p", "note", ...told));
  }
}
