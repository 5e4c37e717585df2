// Clicking a shape together: choose a part, then the cells that hold it.

import { OPTIONS } from "./address";
import { type Child, fill, find, h } from "./dom";
import { ask } from "./library";
import { plate } from "./pictures";
import type { Board, Shape } from "./protocol";
import { load, store } from "./store";
import { swatch } from "./views";

const MOVES: Record<string, [number, number]> = {
  ArrowUp: [1, 0],
  ArrowDown: [-1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

/** The types and colours that unticking took from a code, and the structures that have been built from it since. */
interface Undressed {
  code: string;
  structures: string[];
}

const UNDRESSED = "undressed";

export class Builder {
  #grid = find("fieldset", "cells");
  #inColour = find("input", "in-colour");
  #board: Board = [0, 0];
  /** The text of each cell, from the ground up. */
  #cells: string[][] = [];
  #buttons: HTMLButtonElement[][] = [];
  #kinds = OPTIONS.kinds;
  #part = "C";
  #colour = "u";
  #shape: Shape | undefined;
  /** Whether the code has a fault. The grid is then empty, and a change to it would replace all of the code. */
  #isFaulty = false;
  #undressed = load<Undressed>("sessionStorage", UNDRESSED);
  #edited: (code: string) => void;

  constructor(edited: (code: string) => void) {
    this.#edited = edited;
    this.#inColour.onchange = () => this.#changeNotation();
    find("button", "clear").onclick = () => edited("");
    const colour = ([name, letter]: (typeof OPTIONS.colours)[number]) =>
      choice("colour", name, letter === this.#colour, [swatch(name), letter], () => {
        this.#colour = letter;
        this.#drawParts();
      });
    fill(find("div", "colours"), ...OPTIONS.colours.map(colour));
  }

  /** Without a shape the grid is empty. */
  show(shape: Shape | undefined, board: Board, isFaulty: boolean): void {
    [this.#shape, this.#isFaulty] = [shape, isFaulty];
    fill(find("p", "cells-fault"));
    if (shape) this.#inColour.checked = shape.code !== shape.structure;
    if (`${board}` !== `${this.#board}`) this.#layOut(board);
    const [layers, width] = [shape?.code.split(":") ?? [], this.#gap.length];
    this.#cells = this.#buttons.map((row, layer) =>
      row.map((button, part) => {
        const cell = layers[layer]?.slice(part * width, (part + 1) * width) ?? this.#gap;
        button.ariaLabel = `Layer ${layer + 1}, part ${part + 1}: ${cell === this.#gap ? "empty" : cell}`;
        fill(button, ...(cell === this.#gap ? [] : [this.#picture(cell, part), h("code", {}, cell)]));
        return cell;
      }),
    );
    this.#drawParts();
  }

  get #gap(): string {
    return this.#inColour.checked ? "--" : "-";
  }

  /** A cell's text for a part, in the notation and colour in use. */
  #spelt(part: string): string {
    if (!this.#inColour.checked) return bare(part);
    return part + ("-P".includes(part) ? "-" : this.#colour);
  }

  #picture(cell: string, part: number): HTMLElement {
    const parts = this.#board[1];
    if (cell.startsWith("P")) return pin();
    return plate(this.#gap.repeat(part) + cell + this.#gap.repeat(parts - part - 1), [1, parts]);
  }

  #layOut(board: Board): void {
    this.#board = board;
    this.#kinds = ask("options", { board }).kinds;
    if (!"-Pc".includes(this.#part)) this.#part = this.#kinds[0]?.[1] ?? "S";
    this.#buttons = Array.from({ length: board[0] }, (_, layer) =>
      Array.from({ length: board[1] }, (_, part) => this.#button(layer, part)),
    );
    this.#grid.style.setProperty("--parts", `${board[1]}`);
    const rows = this.#buttons.map((row, layer) => [h("span", { "aria-hidden": "true" }, `${layer + 1}`), ...row]);
    fill(this.#grid, ...rows.reverse().flat());
  }

  /** The grid is one stop for Tab, and the arrows move within it. */
  #button(layer: number, part: number): HTMLButtonElement {
    const button = h("button", { type: "button", tabindex: layer + part === 0 ? "0" : "-1" });
    button.onclick = () => {
      if (this.#isFaulty) {
        fill(find("p", "cells-fault"), "The code has a fault. Correct it, or press Clear, to build here.");
        return;
      }
      const [row = [], cell] = [this.#cells[layer], this.#spelt(this.#part)];
      row[part] = row[part] === cell ? this.#gap : cell;
      this.#commit(this.#cells.map((cells) => cells.join("")).join(":"));
    };
    button.onfocus = () => {
      for (const other of this.#buttons.flat()) other.tabIndex = other === button ? 0 : -1;
    };
    button.onkeydown = (event) => {
      const move = MOVES[event.key];
      if (!move || event.altKey || event.metaKey) return;
      event.preventDefault();
      this.#buttons[layer + move[0]]?.[part + move[1]]?.focus();
    };
    return button;
  }

  #commit(code: string): void {
    const shape = /[^-:]/.test(code) ? ask("read", { code, board: this.#board }) : undefined;
    const undressed = this.#undressed;
    if (!this.#inColour.checked && undressed?.structures.includes(this.#shape?.structure ?? "")) {
      undressed.structures.push(shape?.structure ?? "");
      store("sessionStorage", UNDRESSED, undressed);
    }
    this.#edited(shape?.code ?? "");
  }

  #changeNotation(): void {
    if (!this.#shape || !/[^-:]/.test(this.#shape.code)) {
      this.show(undefined, this.#board, this.#isFaulty);
    } else if (this.#inColour.checked) {
      this.#commit(this.#dressed(this.#shape.structure));
    } else {
      this.#undressed = { code: this.#shape.code, structures: [this.#shape.structure] };
      this.#commit(this.#shape.structure);
    }
  }

  /** Each part gets back the look that it had, or else the one that is chosen. */
  #dressed(structure: string): string {
    const solid = "-Pc".includes(this.#part) ? (this.#kinds[0]?.[1] ?? "S") : this.#part;
    const before = this.#undressed?.structures.includes(structure) ? this.#undressed.code.split(":") : [];
    const dress = (row: string, layer: number) =>
      row.replace(/./g, (part, place) => {
        const old = before[layer]?.slice(2 * place, 2 * place + 2);
        return old && bare(old.charAt(0)) === part ? old : this.#spelt(part === "S" ? solid : part);
      });
    return structure.split(":").map(dress).join(":");
  }

  #drawParts(): void {
    const first: [string, string] = ["Solid", this.#kinds[0]?.[1] ?? "S"];
    const others = Object.entries({ Pin: "P", Crystal: "c", Empty: "-" });
    const parts = [...(this.#inColour.checked ? this.#kinds : [first]), ...others].map(([name, letter]) => {
      const cell = this.#spelt(letter);
      const picture = letter === "P" ? pin() : plate(cell.repeat(this.#board[1]), [1, this.#board[1]]);
      return choice("part", name, cell === this.#spelt(this.#part), [picture, name], () => {
        this.#part = letter;
      });
    });
    fill(find("div", "parts"), ...parts);
    find("div", "colours").hidden = !this.#inColour.checked;
  }
}

/** A part's letter in short notation. */
function bare(part: string): string {
  return "-Pc".includes(part) ? part : "S";
}

/** From above, a pin is too small to see at this size. */
function pin(): HTMLElement {
  return h("span", "pin");
}

function choice(group: string, name: string, checked: boolean, face: Child[], choose: () => void): HTMLElement {
  const input = h("input", { type: "radio", name: group, "aria-label": name });
  input.checked = checked;
  input.onchange = choose;
  return h("label", { title: name }, input, ...face);
}
