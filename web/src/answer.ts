// The answer's side of the page: the verdict, then the recipe or the production line as it improves.

import { type Address, format, inScenario, questionOf } from "./address";
import { Chart } from "./chart";
import { button, type Child, copy, fill, find, h, save } from "./dom";
import { Remote } from "./library";
import { type Line, messageOf, type Question, type Recipe, type Shape, type Verdict } from "./protocol";
import { Search, type State } from "./search";
import { lineView, proofView, recipeView, sheetView, verdictView } from "./views";

export class AnswerPanel {
  #remote = new Remote();
  #chart = new Chart();
  #body = find("div", "body");
  #toggle = find("button", "toggle");
  /** The question in hand. Questions with the same `key` have the same search. */
  #asked: { key: string; address: Address; shape: Shape; question: Question; search: Search } | undefined;
  #verdict: Verdict | undefined;
  #best: Recipe | Line | undefined;
  #state: State = "over";

  constructor() {
    this.#remote.start();
    find("div", "tabs").onchange = () => this.#drawBody();
    this.#toggle.onclick = () => this.#stopOrGo();
    const actions = {
      "save-script": async () => this.#save(this.#best?.is === "line" ? "txt" : "shp", this.#best?.script ?? ""),
      "save-svg": async (search: Search) => this.#save("svg", await search.ask("chart", { rate: search.rate })),
      "copy-link": async () =>
        this.#tell((await copy(location.href)) ? "The link is copied." : "Copy the page's address."),
      "copy-blueprint": (search: Search) => this.#blueprint(search),
    };
    for (const [id, act] of Object.entries(actions)) {
      find("button", id).onclick = () => this.#asked && act(this.#asked.search).catch((error) => this.#fail(error));
    }
  }

  /** Answers the address's question, or with no shape drops the one in hand. */
  show(address: Address, shape: Shape | undefined, rate: string): void {
    const question = { ...questionOf(address), code: shape?.code ?? "" };
    const minimise = address.view === "plan" ? (address.minimise ?? "machines") : undefined;
    const key = JSON.stringify([question, minimise]);
    if (this.#asked?.key === key && !this.#hasFailed) {
      this.#asked.address = address;
      this.#changeRate(this.#asked.search, rate);
      return;
    }
    this.#asked?.search.abandon();
    this.#asked = this.#verdict = this.#best = undefined;
    this.#chart.fit();
    for (const id of ["verdict", "board-note", "body", "told"]) fill(find("div", id));
    find("section", "result").hidden = true;
    find("div", "progress").hidden = true;
    find("div", "blueprint-tools").hidden = !minimise;
    fill(find("button", "save-script"), minimise ? "Save table" : "Save script");
    if (!shape) return;
    const search = new Search(this.#remote, question, minimise, rate, {
      verdict: (verdict, onFourLayers) => {
        // A search that has found no recipe yet says nothing against a verdict.
        if (verdict.answer !== "unknown" || this.#verdict?.answer !== "true") this.#showVerdict(verdict);
        if (onFourLayers) this.#noteBoard(`On four layers it ${onFourLayers === "true" ? "can" : "cannot"} be made.`);
      },
      best: (best) => this.#showBest(best),
      state: (state) => this.#showState(state),
    });
    this.#asked = { key, address, shape, question, search };
  }

  #changeRate(search: Search, rate: string): void {
    if (search.rate === rate) return;
    search.rate = rate;
    this.#tell();
    if (this.#best) search.show().catch((error) => this.#fail(error));
  }

  #showVerdict(verdict: Verdict): void {
    this.#verdict = verdict;
    fill(find("div", "verdict"), verdictView(verdict));
  }

  #noteBoard(text: string): void {
    const href = this.#asked ? format(inScenario(this.#asked.address, "normal")) : "";
    fill(find("div", "board-note"), h("p", "note", `${text} `, h("a", { href }, "Use the normal scenario")));
  }

  #showBest(best: Recipe | Line): void {
    if (this.#verdict?.answer !== "true") {
      this.#showVerdict({ is: "verdict", answer: "true", reason: "the search found a recipe", figures: [] });
    }
    const note = find("div", "board-note");
    if (note.textContent.startsWith("This recipe")) fill(note);
    if (best.is === "recipe" && best.needsFifthLayer && !note.textContent)
      this.#noteBoard("This recipe needs five layers.");
    const isFirst = !this.#best;
    this.#best = best;
    find("section", "result").hidden = false;
    fill(find("h2", "heading"), best.heading);
    fill(find("div", "proof"), proofView(best), best.is === "line" && h("small", {}, best.otherCost));
    if (isFirst || this.#tab !== "why") this.#drawBody();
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
    // These need the search itself, and not only its last result.
    for (const id of ["save-svg", "copy-blueprint"]) find("button", id).disabled = this.#hasFailed;
    if (hadFocus && progress.hidden) find("h2", "heading").focus();
  }

  get #hasFailed(): boolean {
    return typeof this.#state !== "string";
  }

  #stopOrGo(): void {
    if (!this.#asked) return;
    const { address, shape, search } = this.#asked;
    if (this.#hasFailed) this.show(address, shape, search.rate);
    else if (this.#state === "stopped") search.resume();
    else if (this.#best) search.stop();
    // With nothing to keep, there is no need to wait for the step in hand.
    else this.#remote.end("it was stopped before it had a result");
  }

  get #tab(): string | undefined {
    return find("div", "tabs").querySelector<HTMLInputElement>(":checked")?.value;
  }

  async #drawBody(): Promise<void> {
    const [tab, best] = [this.#tab, this.#best];
    if (!this.#asked || !best) return;
    const { search, question } = this.#asked;
    let view: Node = this.#chart.element;
    try {
      if (tab === "steps") view = best.is === "recipe" ? recipeView(best) : lineView(best);
      else if (tab === "why") view = sheetView(await search.ask("story", { question }));
      else if (this.#hasFailed) throw new Error("the search has ended");
      else this.#chart.show(await search.ask("chart", { rate: search.rate }));
    } catch (error) {
      view = h("p", "note", `This cannot be drawn: ${messageOf(error)}.`);
    }
    // The chart stays in place, and so keeps its focus and what is in view.
    if (tab === this.#tab && this.#body.firstChild !== view) fill(this.#body, view);
  }

  async #blueprint(search: Search): Promise<void> {
    this.#tell("Laying out the belts…");
    await search.stop();
    const sandbox = find("input", "sandbox").checked;
    const { string, summary } = await search.ask("blueprint", { rate: search.rate, sandbox });
    const field = h("textarea", { readonly: "", rows: "2", "aria-label": "Blueprint" }, string);
    field.onfocus = () => field.select();
    const about = h("span", "lines", summary);
    const copied = ["The blueprint is copied. Paste it in the game.", about, field];
    // A browser may refuse the clipboard so long after the click.
    const again = button("Copy", async () => ((await copy(string)) ? this.#tell(...copied) : field.focus()));
    if (await copy(string)) this.#tell(...copied);
    else this.#tell("The blueprint is ready. ", again, about, field);
  }

  #save(extension: string, text: string): void {
    const name = this.#asked?.question.code.replaceAll(":", "_").slice(0, 60);
    save(`shape_${name}.${extension}`, text);
  }

  #tell(...told: Child[]): void {
    fill(find("div", "told"), told.length > 0 && h("p", "note", ...told));
  }

  #fail(error: unknown): void {
    this.#tell(`That failed: ${messageOf(error)}.`);
  }
}
