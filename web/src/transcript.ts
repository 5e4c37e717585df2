// The shell's inputs, each with what it showed.

import { button, fill, find, h, save } from "./dom";
import { highlighted } from "./editor";
import { shapeView, sourceOf } from "./pictures";
import type { Board, Shown, Value } from "./protocol";
import { proofView, recipeView, sheetView, verdictView } from "./views";

const MOST_LETTERS = 100_000;
const MOST_ENTRIES = 100;
/** The output that is stored, besides the last input's. All of it is written again after each input. */
const MOST_STORED_LETTERS = 5_000_000;

export interface Entry {
  text: string;
  board: Board;
  shown: Shown[];
  /** The size of `shown`, as JSON. */
  letters: number;
  error: string | null;
}

function textView(text: string): HTMLElement {
  const rest = text.length > MOST_LETTERS && button("Save all of it", () => save("output.txt", text));
  return h("div", {}, h("pre", {}, text.slice(0, MOST_LETTERS), rest && "…"), rest);
}

export function valueView(value: Value): HTMLElement {
  switch (value.is) {
    case "shapes":
      return h("div", "shapes", ...value.shapes.map(([code, board]) => shapeView(code, board)));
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
    case "line":
      return textView(value.script);
    case "choice":
      return textView(value.boards.map((board) => board.join(" × ")).join(", "));
  }
}

function shownView({ name, value }: Shown): HTMLElement {
  return h("div", "shown", name && h("b", "name", `${name} =`), valueView(value));
}

function errorView(error: string): HTMLElement {
  return h("pre", "error", error);
}

function entryView({ text, board, shown, error }: Entry, kind: string): HTMLElement {
  const typed = h("pre", "typed", ...highlighted(text, board));
  return h("div", kind, typed, ...shown.map(shownView), error && errorView(error));
}

/** Keeps `entries` and the page alike. */
export class Transcript {
  #element = find("div", "transcript");
  #entries: Entry[];

  constructor(entries: Entry[]) {
    this.#entries = entries;
    fill(this.#element, ...entries.map((entry) => entryView(entry, "entry earlier")));
  }

  /** Adds an entry, which the other methods then add to. */
  begin(text: string, board: Board): Entry {
    const entry = { text, board, shown: [], letters: 0, error: null };
    this.#element.append(entryView(entry, "entry"));
    if (this.#entries.push(entry) > MOST_ENTRIES) {
      this.#entries.shift();
      this.#element.firstElementChild?.remove();
    }
    let letters = 0;
    for (const earlier of this.#entries.toReversed()) {
      if (letters + earlier.letters <= MOST_STORED_LETTERS) letters += earlier.letters;
      else earlier.shown = [{ name: null, value: { is: "note", text: "This output was too long to store." } }];
    }
    return entry;
  }

  show(entry: Entry, shown: Shown): void {
    entry.shown.push(shown);
    entry.letters += JSON.stringify(shown).length;
    this.#element.lastElementChild?.append(shownView(shown));
  }

  end(entry: Entry): void {
    if (entry.error) this.#element.lastElementChild?.append(errorView(entry.error));
  }
}
