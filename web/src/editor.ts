// The shell's input: a transparent text area over a highlighted copy of its text.

import { DEFAULT_BOARD } from "./address";
import { button, fill, find, h } from "./dom";
import type { History } from "./history";
import { ask } from "./library";
import type { Board } from "./protocol";

/** A longer text is left plain, so that typing stays quick. */
const MOST_HIGHLIGHTED = 20_000;
/** More words than this are not offered until more of one is typed. */
const MOST_OFFERED = 8;

export function highlighted(text: string, board: Board): (Node | string)[] {
  if (text.length > MOST_HIGHLIGHTED) return [text];
  return ask("highlight", { text: wellFormed(text), board }).pieces.map(([kind, piece]) =>
    kind ? h("span", kind, piece) : piece,
  );
}

/** Half of a surrogate pair cannot cross to the library. */
export function wellFormed(text: string): string {
  return text.replace(/\p{Surrogate}/gu, "\uFFFD");
}

/** What is typed and not yet run. `recalled` is an input of the history, perhaps edited, that is shown in its place. */
export interface Draft {
  typed: string;
  recalled?: string;
}

export class Editor {
  #field = find("textarea", "input");
  #offers = find("div", "offers");
  #history: History;
  /** Where in the history the text is from, and what was typed before going there. */
  #recalled: { place: number; typed: string } | undefined;
  #edited: () => void;
  board: Board = DEFAULT_BOARD;

  constructor(history: History, submit: () => void, edited: () => void) {
    const field = this.#field;
    this.#history = history;
    this.#edited = edited;
    field.oninput = () => {
      this.#change(field.value);
      this.#offerWords();
    };
    // The offers are for the place where the caret was.
    field.onclick = () => fill(this.#offers);
    field.onkeydown = (event) => {
      const { key, shiftKey, ctrlKey, metaKey, isComposing } = event;
      const offer = this.#offers.querySelector("button");
      if (/^(Arrow|Home|End|Page|Escape)/.test(key)) fill(this.#offers);
      if (isComposing || shiftKey) return;
      if (key === "Enter" && (ctrlKey || metaKey || !this.#isIncomplete())) submit();
      else if (key === "ArrowUp" && this.#isOnRowOf(field.selectionStart, 0)) this.#recall(-1);
      else if (key === "ArrowDown" && this.#isOnRowOf(field.selectionEnd, field.value.length)) this.#recall(1);
      else if (key === "Tab" && offer) offer.click();
      else return;
      event.preventDefault();
    };
    // A phone's keyboard has no arrows, and no Shift+Enter.
    find("button", "previous").onclick = () => this.#recall(-1);
    find("button", "next").onclick = () => this.#recall(1);
    find("button", "new-line").onclick = () => {
      field.setRangeText("\n", field.selectionEnd, field.selectionEnd, "end");
      this.#change(field.value);
      field.focus();
    };
  }

  get text(): string {
    return wellFormed(this.#field.value);
  }

  get draft(): Draft {
    return this.#recalled ? { typed: this.#recalled.typed, recalled: this.text } : { typed: this.text };
  }

  set draft({ typed, recalled }: Draft) {
    const { inputs } = this.#history;
    // An edited input stands for the last one, and so joins the history at its end.
    const place = inputs.includes(recalled ?? "") ? inputs.lastIndexOf(recalled ?? "") : inputs.length - 1;
    this.#recalled = recalled === undefined ? undefined : { place, typed };
    this.#draw(recalled ?? typed);
  }

  /** Moves the text to the history. What was typed before it was recalled comes back. */
  take(): string {
    const [text, typed] = [this.text, this.#recalled?.typed ?? ""];
    this.#history.add(text);
    this.#recalled = undefined;
    this.#change(typed);
    return text;
  }

  /** Shows `text`. What was typed or edited goes into the history. */
  offer(text: string): void {
    this.#keepEdit();
    if (this.draft.typed !== text) this.#history.add(this.draft.typed);
    this.#recalled = undefined;
    this.#change(text);
  }

  focus(): void {
    this.#field.focus();
  }

  /** Whether two places in the text are on one row of the screen. A field does not tell where it wraps, but its copy does. */
  #isOnRowOf(place: number, other: number): boolean {
    const topOf = (offset: number) => {
      const [walker, range] = [
        document.createTreeWalker(find("pre", "highlighted"), NodeFilter.SHOW_TEXT),
        new Range(),
      ];
      for (let node = walker.nextNode(); node instanceof Text; node = walker.nextNode()) {
        range.setStart(node, Math.min(offset, node.length));
        range.setEnd(node, Math.min(offset + 1, node.length));
        if (offset < node.length) break;
        offset -= node.length;
      }
      return range.getClientRects()[0]?.top ?? 0;
    };
    const between = this.#field.value.slice(Math.min(place, other), Math.max(place, other));
    return !between.includes("\n") && Math.abs(topOf(place) - topOf(other)) < 8;
  }

  #isIncomplete(): boolean {
    return this.text.length <= MOST_HIGHLIGHTED && ask("highlight", { text: this.text, board: this.board }).incomplete;
  }

  /** Shows the words that could complete the one before the caret. Tab takes the first. */
  #offerWords(): void {
    const field = this.#field;
    const caret = field.selectionEnd;
    const line = this.text.slice(0, caret).split("\n").at(-1) ?? "";
    if (line.length > MOST_HIGHLIGHTED) return;
    const { begun, words } = ask("complete", { line: wellFormed(line) });
    const offer = (word: string) =>
      button(word, () => {
        field.setRangeText(word.slice(begun.length), caret, caret, "end");
        this.#change(field.value);
        field.focus();
      });
    const longer = words.filter((word) => word !== begun);
    if (begun && longer.length <= MOST_OFFERED) fill(this.#offers, ...longer.map(offer));
  }

  /** An edit of a recalled input joins the history, after that input. */
  #keepEdit(): void {
    if (this.#recalled && this.#history.add(this.text, this.#recalled.place + 1)) this.#recalled.place++;
  }

  #recall(by: number): void {
    this.#keepEdit();
    const { inputs } = this.#history;
    const { place, typed } = this.#recalled ?? { place: inputs.length, typed: this.text };
    if (place + by < 0 || place + by > inputs.length) return;
    const input = inputs[place + by];
    this.#recalled = input === undefined ? undefined : { place: place + by, typed };
    this.#change(input ?? typed);
  }

  #change(text: string): void {
    this.#draw(text);
    this.#edited();
  }

  #draw(text: string): void {
    fill(this.#offers);
    // Setting a field's value, even to itself, can move its caret.
    if (this.#field.value !== text) this.#field.value = text;
    // The last line break gives an empty last line its height.
    fill(find("pre", "highlighted"), ...highlighted(this.text, this.board), "\n");
  }
}
