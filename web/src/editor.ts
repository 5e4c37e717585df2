// The shell's input: a transparent text area over a highlighted copy of its text.

import { DEFAULT_BOARD } from "./address";
import { fill, find, h } from "./dom";
import { ask } from "./library";
import type { Board } from "./protocol";

/** A longer text is left plain, so that typing stays quick. */
const MOST_HIGHLIGHTED = 20_000;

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

export class Editor {
  #field = find("textarea", "input");
  /** How far back in the history the text is, and what was typed before going there. */
  #recalled = { depth: 0, typed: "" };
  #edited: () => void;
  board: Board = DEFAULT_BOARD;

  constructor(history: string[], submit: () => void, edited: () => void) {
    const field = this.#field;
    this.#edited = edited;
    field.oninput = () => this.#draw();
    field.onkeydown = (event) => {
      const { key, shiftKey, ctrlKey, metaKey, isComposing } = event;
      if (isComposing || shiftKey) return;
      const [before, after] = [field.value.slice(0, field.selectionStart), field.value.slice(field.selectionEnd)];
      if (key === "Enter" && (ctrlKey || metaKey || !this.#isIncomplete())) submit();
      else if (key === "ArrowUp" && !before.includes("\n")) this.#recall(history, 1);
      else if (key === "ArrowDown" && !after.includes("\n")) this.#recall(history, -1);
      else return;
      event.preventDefault();
    };
  }

  get text(): string {
    return wellFormed(this.#field.value);
  }

  set text(text: string) {
    this.#recalled.depth = 0;
    this.#field.value = text;
    this.#draw();
  }

  focus(): void {
    this.#field.focus();
  }

  #isIncomplete(): boolean {
    return this.text.length <= MOST_HIGHLIGHTED && ask("highlight", { text: this.text, board: this.board }).incomplete;
  }

  #recall(history: string[], by: number): void {
    const depth = this.#recalled.depth + by;
    if (depth < 0 || depth > history.length) return;
    const typed = this.#recalled.depth === 0 ? this.text : this.#recalled.typed;
    this.text = history[history.length - depth] ?? typed;
    this.#recalled = { depth, typed };
  }

  #draw(): void {
    // The last line break gives an empty last line its height.
    fill(find("pre", "highlighted"), ...highlighted(this.text, this.board), "\n");
    this.#edited();
  }
}
