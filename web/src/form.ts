// The question's side of the page: the code, its picture, the builder and the settings.

import { type Address, DEFAULT_BOARD, fits, format, inScenario, OPTIONS, questionOf } from "./address";
import { Builder } from "./builder";
import { capitalised, fill, find, h } from "./dom";
import { Keystrokes } from "./keystrokes";
import { ask } from "./library";
import { plate } from "./pictures";
import { type Board, messageOf, type Shape } from "./protocol";

const OTHER_SIZE = "other";
/** Only a plan can leave the height open. */
const OPEN_HEIGHT = { scenario: new Option("Not chosen: 4 or 5 layers", ""), layers: new Option("Not chosen", "") };
const LABELS: Record<string, string> = {
  puzzle: "Puzzle: six operations",
  game: "Game: every machine",
  exact: "This shape only",
  rotated: "Any rotation",
  vortex: "All that the vortex takes",
  machines: "Machines",
  raw: "Raw shapes",
};

/** `isAmendment` marks a change that takes the last one's place in the browser's history. */
type Change = (change: Partial<Address>, isAmendment?: boolean) => void;

function attempt<T>(read: () => T): T | string {
  try {
    return read();
  } catch (error) {
    return messageOf(error);
  }
}

function report(field: HTMLInputElement, ...fault: (Node | string | undefined)[]): void {
  field.ariaInvalid = `${fault.length > 0}`;
  fill(find("p", `${field.id}-fault`), ...fault);
}

export class Form {
  #code = find("input", "code");
  #rate = find("input", "rate");
  #board: Board = DEFAULT_BOARD;
  #builder: Builder;
  #keystrokes = new Keystrokes();
  /** What the two fields held when they were last drawn. */
  #typed = { text: "", rate: "" };
  #isTyping = false;
  /** As it is typed, if that is a rate. */
  rate: string | undefined;

  constructor(change: Change) {
    this.#builder = new Builder((text) => change({ text }));
    find("details", "builder").open = matchMedia("(min-width: 900px)").matches;
    find("details", "settings").open = find("details", "builder").open;
    for (const [name, field] of [
      ["text", this.#code],
      ["rate", this.#rate],
    ] as const) {
      field.oninput = () => {
        const isAmendment = this.#keystrokes.amends(name, this.#typed[name], field.value, field.ariaInvalid !== "true");
        this.#isTyping = true;
        change({ [name]: field.value }, isAmendment);
        this.#isTyping = false;
      };
      field.onchange = () => this.#keystrokes.end();
    }
    const sides = Array.from({ length: 20 }, (_, index) => `${index + 1}`);
    const { factories: factory, accepts: accept, objectives: minimise } = OPTIONS;
    for (const [name, values] of Object.entries({ factory, accept, minimise, layers: sides, "parts-count": sides })) {
      const select = find("select", name);
      fill(select, ...values.map((value) => new Option(LABELS[value] ?? value, value)));
      select.onchange = () => change({ [select.name]: select.value || undefined });
    }
    const scenario = find("select", "scenario");
    const named = OPTIONS.scenarios.map(
      ({ name, board }) => new Option(`${capitalised(name)}: ${board.join(" × ")}`, name),
    );
    fill(scenario, ...named, new Option("Another size", OTHER_SIZE));
    scenario.onchange = () =>
      change(
        scenario.value === OTHER_SIZE
          ? { scenario: undefined, layers: `${this.#board[0]}`, parts: `${this.#board[1]}` }
          : { scenario: scenario.value || undefined, layers: undefined, parts: undefined },
      );
  }

  /** Sets every control. Gives the shape, if there is one. */
  show(address: Address): Shape | undefined {
    const { code, board, factory, accept, isHeightOpen } = questionOf(address);
    const isOtherSize = address.layers !== undefined || address.parts !== undefined;
    const scenario = isOtherSize ? OTHER_SIZE : isHeightOpen ? "" : (address.scenario ?? "insane");
    const typedRate = address.rate ?? OPTIONS.rate;
    const minimise = address.minimise ?? "machines";
    for (const [id, option] of Object.entries(OPEN_HEIGHT)) {
      if (address.view !== "plan") option.remove();
      else if (!option.isConnected) find("select", id).prepend(option);
    }
    const values = {
      scenario,
      factory,
      accept,
      minimise,
      layers: isHeightOpen ? "" : board[0],
      "parts-count": board[1],
    };
    for (const [id, value] of Object.entries(values)) find("select", id).value = `${value}`;
    find("div", "size").hidden = !isOtherSize;
    find("div", "production").hidden = address.view !== "plan";
    const size = isHeightOpen ? "no height chosen" : board.join(" × ");
    fill(find("small", "settings-summary"), `${size}, ${factory}, ${accept}`);
    this.#board = board;
    this.#typed = { text: code, rate: typedRate };
    if (!this.#isTyping) this.#keystrokes.end();
    // Setting a field's value, even to itself, can move its caret.
    if (this.#code.value !== code) this.#code.value = code;
    if (this.#rate.value !== typedRate) this.#rate.value = typedRate;

    const read = code.trim() ? attempt(() => ask("read", { code, board })) : undefined;
    const shape = typeof read === "string" ? undefined : read;
    report(this.#code, ...(typeof read === "string" ? [read, wayOut(address)] : []));
    const rate = attempt(() => ask("rate", { rate: typedRate }));
    this.rate = typeof rate === "string" ? undefined : typedRate;
    report(this.#rate, ...(typeof rate === "string" ? [rate] : []));

    const label = { role: "img", "aria-label": "The shape, as the game draws it" };
    fill(find("div", "portrait"), shape && h("div", label, plate(shape.code, board)));
    this.#builder.show(shape, board, typeof read === "string");
    return shape;
  }
}

/** A link to the first scenario in which the code is a shape. */
function wayOut(address: Address): HTMLElement | undefined {
  const way = OPTIONS.scenarios.find(({ name }) => fits(inScenario(address, name)));
  return way && h("a", { href: format(inScenario(address, way.name)) }, `Use the ${way.name} scenario`);
}
