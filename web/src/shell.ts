// The shell. A script cannot be asked to stop, so Stop ends its worker, and the next one runs the session again.

import { DEFAULT_BOARD } from "./address";
import { button, fill, find, h, save } from "./dom";
import { Editor, highlighted } from "./editor";
import { Remote } from "./library";
import { shapeView, sourceOf } from "./pictures";
import { messageOf, type Shown, type Value } from "./protocol";
import { load, store } from "./store";
import { proofView, recipeView, sheetView, verdictView } from "./views";

const MOST_LETTERS = 100_000;
const MOST_ENTRIES = 100;

/** Matches every input that can change what a later one sees, and some that cannot. */
const DEFINES = /(?<![=!<>])=(?!=)|\b(fn|for|set|use|write)\b/;
const USES_LAST_VALUE = /\b_\b/;

/** The inputs that give a new worker the session's bindings, settings and last value. */
function needed(session: string[]): string[] {
  let isLastValueUsed = true;
  const isNeeded = (text: string) => {
    const defines = DEFINES.test(text);
    const is = defines || isLastValueUsed;
    isLastValueUsed = is && (USES_LAST_VALUE.test(text) || (defines && isLastValueUsed));
    return is;
  };
  return session.toReversed().filter(isNeeded).reverse();
}

function textView(text: string): HTMLElement {
  const rest = text.length > MOST_LETTERS && button("Save all of it", () => save("output.txt", text));
  return h("div", {}, h("pre", {}, text.slice(0, MOST_LETTERS), rest && "…"), rest);
}

function valueView(value: Value): HTMLElement {
  switch (value.is) {
    case "shapes":
      return h("div", "shapes", ...value.shapes.map(({ code, board }) => shapeView(code, board)));
    case "verdict":
      return verdictView(value);
    case "sheet":
      return sheetView(value);
    case "recipe": {
      const saver = button("Save script", () => save("recipe.shp", value.script));
      return h("div", {}, recipeView(value), h("p", "summary", h("b", {}, value.heading), proofView(value), saver));
    }
    case "file": {
      const isDrawn = value.path.endsWith(".svg") && value.text.length <= 10 * MOST_LETTERS;
      const picture = isDrawn && h("img", { src: sourceOf(value.text), alt: value.path });
      const saver = button(`Save ${value.path}`, () => save(value.path, value.text));
      return h("div", "file", picture, saver);
    }
    case "note":
      return h("p", "note", value.text);
    case "text":
      return textView(value.text);
  }
}

export class Shell {
  #remote = new Remote();
  #kept = load();
  #transcript = find("div", "transcript");
  #run = find("button", "run");
  #isRunning = false;
  #editor: Editor = new Editor(
    this.#kept.history,
    () => this.#submit(),
    () => this.#store(),
  );

  constructor() {
    this.#editor.text = this.#kept.draft;
    this.#run.onclick = () => (this.#isRunning ? this.#remote.end("stopped") : this.#submit());
    find("section", "shell").onkeydown = ({ key }) => {
      if (key === "Escape" && this.#isRunning) this.#remote.end("stopped");
    };
    find("button", "afresh").onclick = () => {
      this.#remote.end("stopped");
      this.#kept.session = [];
      this.#editor.board = DEFAULT_BOARD;
      this.#store();
      fill(this.#transcript);
    };
    for (const text of this.#kept.session.slice(-MOST_ENTRIES)) this.#enter(text).classList.add("earlier");
    const examples = EXAMPLES.flatMap(({ group, title, text }, index) => [
      group !== EXAMPLES[index - 1]?.group && h("h3", {}, group),
      button(title, () => {
        this.offer(text);
        this.#editor.focus();
      }),
    ]);
    fill(find("div", "examples"), ...examples);
  }

  /** Puts a script in the editor, for the user to run. What was there goes into the history. */
  offer(text: string): void {
    if (this.#editor.text !== text) this.#remember(this.#editor.text);
    this.#editor.text = text;
  }

  #remember(text: string): void {
    if (text.trim() && text !== this.#kept.history.at(-1)) this.#kept.history.push(text);
  }

  #store(): void {
    this.#kept.draft = this.#editor.text;
    find("p", "unkept").hidden = store(this.#kept);
  }

  #enter(text: string): HTMLElement {
    const entry = h("div", "entry", h("pre", "typed", ...highlighted(text, this.#editor.board)));
    this.#transcript.append(entry);
    if (this.#transcript.childElementCount > MOST_ENTRIES) this.#transcript.firstElementChild?.remove();
    return entry;
  }

  #setRunning(isRunning: boolean): void {
    this.#isRunning = isRunning;
    this.#transcript.ariaBusy = `${isRunning}`;
    fill(this.#run, isRunning ? "Stop" : "Run");
    this.#run.scrollIntoView({ block: "nearest" });
  }

  async #submit(): Promise<void> {
    const text = this.#editor.text;
    if (this.#isRunning || !text.trim()) return;
    const entry = this.#enter(text);
    const show = ({ name, value }: Shown) =>
      entry.append(h("div", "shown", name && h("b", "name", `${name} =`), valueView(value)));
    this.#remember(text);
    this.#editor.text = "";
    this.#setRunning(true);
    try {
      if (!this.#remote.isAlive) await this.#restore();
      const { error, board } = await this.#remote.ask("run", { text }, show);
      this.#editor.board = board;
      if (error) entry.append(h("pre", "error", error));
      else this.#kept.session.push(text);
    } catch (error) {
      entry.append(h("pre", "error", `error: ${messageOf(error)}\nThe bindings of earlier inputs are kept.`));
    }
    this.#store();
    this.#setRunning(false);
  }

  async #restore(): Promise<void> {
    for (const text of needed(this.#kept.session)) await this.#remote.ask("run", { text });
  }
}
