// The shell's inputs, each with what it showed.

import { button, fill, find, h } from "./dom";
import { highlighted } from "./editor";
import { report } from "./prose";
import type { Board, Shown } from "./protocol";
import { valueView } from "./values";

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

function shownView({ name, value }: Shown): HTMLElement {
  return h("div", "shown", name && h("b", "name", `${name} =`), valueView(value));
}

/** Keeps `entries` and the page alike. */
export class Transcript {
  #element = find("div", "transcript");
  #entries: Entry[];
  #edit: (text: string) => void;

  /** `edit` puts an input that failed back in the editor. */
  constructor(entries: Entry[], edit: (text: string) => void) {
    [this.#entries, this.#edit] = [entries, edit];
    fill(this.#element, ...entries.map((entry) => this.#entryView(entry, "entry earlier")));
  }

  /** Adds an entry, which the other methods then add to. */
  begin(text: string, board: Board): Entry {
    const entry = { text, board, shown: [], letters: 0, error: null };
    this.#element.append(this.#entryView(entry, "entry"));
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
    if (entry.error) this.#element.lastElementChild?.append(this.#errorView(entry));
  }

  /** The entry that an element of the transcript stands in. */
  entryOf(element: Element): Entry | undefined {
    return this.#entries[[...this.#element.children].findIndex((entry) => entry.contains(element))];
  }

  #entryView(entry: Entry, kind: string): HTMLElement {
    const typed = h("pre", "typed", ...highlighted(entry.text, entry.board));
    return h("div", kind, typed, ...entry.shown.map(shownView), entry.error && this.#errorView(entry));
  }

  #errorView({ text, error }: Entry): HTMLElement {
    return h(
      "div",
      "failure",
      h("pre", "error", ...report(error ?? "")),
      button("Edit", () => this.#edit(text)),
    );
  }
}
