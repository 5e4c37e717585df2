// The goals that a line makes besides the first, each with a rate of its own.

import { type Address, type Change, resolve } from "./address";
import { button, fill, find, h } from "./dom";
import { attempt, textField } from "./fields";
import { onTyping, setText } from "./keystrokes";
import { ask } from "./library";
import { plate } from "./pictures";
import { clause } from "./prose";
import type { Board, Shape } from "./protocol";

const MIXED = "the goals of one line must all have types and colours, or all lack them; write this one like the first";

function isShort({ code, structure }: Shape): boolean {
  return code === structure;
}

class Row {
  readonly code: HTMLInputElement;
  readonly element: HTMLElement;
  #rate: HTMLInputElement;
  #picture = h("span");
  #fault = h("p", { class: "fault", "aria-live": "polite" });

  constructor(number: number, edited: (goal: string, isAmendment: boolean) => void, removed: () => void) {
    this.code = textField({ "aria-label": `Goal ${number}`, placeholder: "Shape code" });
    this.#rate = textField({ "aria-label": `Rate of goal ${number}`, placeholder: "Same rate" });
    for (const field of [this.code, this.#rate])
      onTyping(field, (isAmendment) =>
        edited(this.code.value + (this.#rate.value && `@${this.#rate.value}`), isAmendment),
      );
    const remove = button("✕", removed);
    remove.ariaLabel = `Remove goal ${number}`;
    this.element = h("div", "goal", this.#picture, this.code, this.#rate, remove, this.#fault);
  }

  /** Gives whether it can be planned. A row with no code is left out. */
  show(goal: string, board: Board, first: Shape | undefined): boolean {
    const [code = "", rate = ""] = goal.split(/@(.*)/s);
    setText(this.code, code);
    setText(this.#rate, rate);
    const shape = code.trim() ? attempt(() => ask("read", { code, board })) : undefined;
    const isMixed = typeof shape === "object" && first && isShort(shape) !== isShort(first);
    const codeFault = typeof shape === "string" ? shape : isMixed ? MIXED : undefined;
    const rateFault = rate.trim() ? resolve({ view: "plan", text: "", rate }).faults.rate : undefined;
    [this.code.ariaInvalid, this.#rate.ariaInvalid] = [`${Boolean(codeFault)}`, `${Boolean(rateFault)}`];
    fill(this.#picture, typeof shape === "object" && plate(shape.code, board));
    fill(this.#fault, ...clause(codeFault ?? rateFault ?? ""));
    return !codeFault && !rateFault;
  }
}

export class OtherGoals {
  #rows: Row[] = [];
  #goals: string[] = [];
  #change: Change;

  constructor(change: Change) {
    this.#change = change;
    find("button", "add-goal").onclick = () => {
      change({ also: [...this.#goals, ""] });
      this.#rows.at(-1)?.code.focus();
    };
  }

  /** Gives whether all of them can be planned. */
  show({ also = [] }: Address, board: Board, first: Shape | undefined): boolean {
    this.#goals = also;
    for (const row of this.#rows.splice(also.length)) row.element.remove();
    return also.map((goal, index) => (this.#rows[index] ?? this.#add(index)).show(goal, board, first)).every(Boolean);
  }

  #add(index: number): Row {
    const edited = (goal: string, isAmendment: boolean) =>
      this.#change({ also: this.#goals.with(index, goal) }, isAmendment);
    const row = new Row(index + 2, edited, () => {
      this.#change({ also: this.#goals.toSpliced(index, 1) });
      find("button", "add-goal").focus();
    });
    this.#rows.push(row);
    find("div", "goals").append(row.element);
    return row;
  }
}
