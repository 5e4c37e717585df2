// The question's side of the page: the code, its picture, the builder and the settings.

import { type Address, CHOSEN, DEFAULT_BOARD, fits, format, inScenario, OPTIONS, resolve } from "./address";
import { Builder } from "./builder";
import { capitalised, fill, find, h } from "./dom";
import { Keystrokes } from "./keystrokes";
import { ask } from "./library";
import { plate } from "./pictures";
import { type Board, messageOf, type SettingName, type Shape } from "./protocol";

const OTHER_SIZE = "other";
/** Only a plan can leave the height open. */
const OPEN_HEIGHT = { scenario: new Option("Not chosen: 4 or 5 layers", ""), layers: new Option("Not chosen", "") };
const LABELS: Record<string, string> = {
  puzzle: "Puzzle: six operations",
  game: "Game: every machine",
  exact: "This shape only",
  rotated: "Any rotation",
  vortex: "All that the vortex takes",
  buildings: "Buildings",
  machines: "Machines a belt",
  raw: "Raw shapes",
};

/** The settings that have controls of their own. The page has one thread and one goal. Any other setting gets a text field. */
const OWN_CONTROLS: SettingName[] = [...CHOSEN, "rate"];
const TYPED = OPTIONS.settings.filter(({ name }) => !OWN_CONTROLS.includes(name));
const TICKED = ["sandbox", "loose"] as const;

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
  field.ariaInvalid = `${fault.some(Boolean)}`;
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
    const choices = (setting: SettingName) => OPTIONS.settings.find(({ name }) => name === setting)?.choices ?? [];
    const lists = { factory: choices("factory"), accept: choices("accept"), minimise: choices("minimise") };
    for (const [name, values] of Object.entries({ ...lists, layers: sides, "parts-count": sides })) {
      const select = find("select", name);
      fill(select, ...values.map((value) => new Option(LABELS[value] ?? value, value)));
      select.onchange = () => change({ [select.name]: select.value || undefined });
    }
    for (const { name, help, default: placeholder } of TYPED) {
      const aria = { "aria-describedby": `${name}-fault` };
      const field = h("input", {
        id: name,
        placeholder,
        title: help,
        spellcheck: "false",
        autocapitalize: "off",
        ...aria,
      });
      field.onchange = () => change({ [name]: field.value.trim() || undefined });
      const fault = h("p", { id: `${name}-fault`, class: "fault", "aria-live": "polite" });
      find("details", "more").append(h("label", "row", capitalised(name), field), fault);
    }
    for (const name of TICKED) {
      const box = find("input", name);
      box.onchange = () => change({ [name]: box.checked ? "true" : undefined });
    }
    const scenario = find("select", "scenario");
    const named = OPTIONS.scenarios.map(
      ([name, board]) => new Option(`${capitalised(name)}: ${board.join(" × ")}`, name),
    );
    fill(scenario, ...named, new Option("Another size", OTHER_SIZE));
    scenario.onchange = () =>
      change(
        scenario.value === OTHER_SIZE
          ? { scenario: undefined, layers: `${this.#board[0]}`, parts: `${this.#board[1]}` }
          : { scenario: scenario.value || undefined, layers: undefined, parts: undefined },
      );
  }

  /** Sets every control. Gives the shape, if there is one and the settings allow a search for it. */
  show(address: Address): Shape | undefined {
    const { board, factory, isHeightOpen, values: set, faults } = resolve(address);
    const [code, accept, minimise] = [address.text, set.accept, set.minimise];
    const isOtherSize = address.layers !== undefined || address.parts !== undefined;
    const scenario = isOtherSize ? OTHER_SIZE : isHeightOpen ? "" : (address.scenario?.toLowerCase() ?? "insane");
    const typedRate = address.rate ?? set.rate ?? "";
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
    for (const name of TICKED) find("input", name).checked = set[name] === "true";
    for (const { name } of TYPED) {
      find("input", name).value = address[name] ?? "";
      report(find("input", name), faults[name]);
      if (address[name] !== undefined) find("details", "settings").open = find("details", "more").open = true;
    }
    this.#board = board;
    this.#typed = { text: code, rate: typedRate };
    if (!this.#isTyping) this.#keystrokes.end();
    // Setting a field's value, even to itself, can move its caret.
    if (this.#code.value !== code) this.#code.value = code;
    if (this.#rate.value !== typedRate) this.#rate.value = typedRate;

    const read = code.trim() ? attempt(() => ask("read", { code, board })) : undefined;
    const shape = typeof read === "string" ? undefined : read;
    report(this.#code, ...(typeof read === "string" ? [read, wayOut(address)] : []));
    report(this.#rate, faults.rate);

    const label = { role: "img", "aria-label": "The shape, as the game draws it" };
    fill(find("div", "portrait"), shape && h("div", label, plate(shape.code, board)));
    this.#builder.show(shape, board, typeof read === "string");
    return TYPED.some(({ name }) => faults[name]) || (address.view === "plan" && faults.rate) ? undefined : shape;
  }
}

/** A link to the first scenario in which the code is a shape. */
function wayOut(address: Address): HTMLElement | undefined {
  const way = OPTIONS.scenarios.find(([name]) => fits(inScenario(address, name)))?.[0];
  return way ? h("a", { href: format(inScenario(address, way)) }, `Use the ${way} scenario`) : undefined;
}
