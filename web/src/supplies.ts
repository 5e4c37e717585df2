// A field for each start shape, for the most of it that a line may take.

import { type Address, type Change, fits, questionOf } from "./address";
import { fill, find, h } from "./dom";
import { attempt, showFault, textField } from "./fields";
import { onTyping, setText } from "./keystrokes";
import { ask } from "./library";
import { codeView, plate } from "./pictures";
import type { Resolved } from "./protocol";

/** One `CODE@RATE` of the setting. A rate may hold commas and spaces, so it ends before the next code. */
const LIMIT = /([^\s,;@]+)@(.*?)(?=[\s,;]\s*[^\s,;@]+@|$)/g;

export class Supplies {
  #fields = new Map<string, HTMLInputElement>();
  #change: Change;

  constructor(change: Change) {
    this.#change = change;
    find("button", "no-limits").onclick = () => change({ supply: undefined });
  }

  show(address: Address, code: string | undefined, { board, faults }: Resolved): void {
    const limits = new Map(
      [...(address.supply ?? "").matchAll(LIMIT)].map(([, start = "", rate = ""]) => [start, rate]),
    );
    // Without a goal, the start shapes are those of any in game notation.
    const question = questionOf(address, code ?? "--".repeat(board[1]));
    const starts = attempt(() => ask("starts", { question }));
    const codes = [...new Set([...(typeof starts === "string" ? [] : starts), ...limits.keys()])];
    if (`${codes}` !== `${[...this.#fields.keys()]}`) {
      this.#fields = new Map(codes.map((start) => [start, this.#field(start)]));
      const row = ([start, field]: [string, HTMLElement]) => {
        const isShape = fits({ ...address, text: start });
        return h("label", "limit", isShape ? plate(start, board) : h("span"), codeView(start), field);
      };
      fill(find("div", "supply"), ...[...this.#fields].map(row));
    }
    for (const [start, field] of this.#fields) setText(field, limits.get(start) ?? "");
    showFault(find("div", "supply"), faults.supply);
    find("button", "no-limits").hidden = address.supply === undefined;
    fill(find("small", "supplies-summary"), limits.size > 0 ? `${limits.size} limited` : "none");
  }

  #field(start: string): HTMLInputElement {
    const field = textField({ placeholder: "No limit", "aria-label": `Most ${start}` });
    onTyping(field, (isAmendment) => {
      const limits = [...this.#fields].flatMap(([code, { value }]) => (value.trim() ? `${code}@${value}` : []));
      this.#change({ supply: limits.join(",") || undefined }, isAmendment);
    });
    return field;
  }
}
