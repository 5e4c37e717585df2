// The question's side of the page: the goals, the game and the rules.

import { type Address, CHOSEN, type Change, format, inScenario, OPTIONS, onBoard, resolve } from "./address";
import { type Advice, TITLES } from "./advice";
import { Builder } from "./builder";
import { button, type Child, fill, find, h } from "./dom";
import { attempt, showFault, textField, unfold } from "./fields";
import { GameControls } from "./game";
import { GoalFile } from "./goal-file";
import { OtherGoals } from "./goals";
import { onTyping, setText } from "./keystrokes";
import { ask } from "./library";
import { plate } from "./pictures";
import type { SettingName, Shape } from "./protocol";
import { Supplies } from "./supplies";

const LABELS: Record<string, string> = {
  puzzle: "Puzzle: six machines",
  game: "Game: every machine",
  exact: "This shape only",
  rotated: "Any rotation",
  vortex: "All that the vortex takes",
  buildings: "Buildings",
  machines: "Machines a belt",
  raw: "Raw shapes",
};

const LISTED = ["factory", "accept", "minimise"] as const;
const TICKED = ["sandbox", "loose"] as const;
/** The page has one thread, and plans its goals together. Any setting with no control of its own gets a text field. */
const OWN_CONTROLS: SettingName[] = [...CHOSEN, "rate", "speed", "supply"];
const TYPED = OPTIONS.settings.filter(({ name }) => !OWN_CONTROLS.includes(name));

export class Form {
  readonly game: GameControls;
  readonly goalFile: GoalFile;
  #code = find("input", "code");
  #rate = find("input", "rate");
  #address: Address = { view: "solve", text: "" };
  #change: Change;
  #builder: Builder;
  #others: OtherGoals;
  #supplies: Supplies;

  constructor(change: Change) {
    this.#change = change;
    this.game = new GameControls(change);
    this.goalFile = new GoalFile(change, (game) => this.game.set(game));
    this.#builder = new Builder((text) => change({ text }));
    this.#others = new OtherGoals(change);
    this.#supplies = new Supplies(change);
    for (const id of ["builder", "game", "settings"])
      find("details", id).open = matchMedia("(min-width: 900px)").matches;
    onTyping(this.#code, (isAmendment) => change({ text: this.#code.value }, isAmendment));
    onTyping(this.#rate, (isAmendment) => change({ rate: this.#rate.value }, isAmendment));
    for (const name of LISTED) {
      const [select, choices] = [
        find("select", name),
        OPTIONS.settings.find((its) => its.name === name)?.choices ?? [],
      ];
      fill(select, ...choices.map((value) => new Option(LABELS[value] ?? value, value)));
      select.onchange = () => change({ [name]: select.value });
    }
    for (const { name, help, default: placeholder } of TYPED) {
      const field = textField({ id: name, placeholder, title: help, "aria-describedby": `${name}-fault` });
      field.onchange = () => change({ [name]: field.value.trim() || undefined });
      const fault = h("p", { id: `${name}-fault`, class: "fault", "aria-live": "polite" });
      find("details", "more").append(h("label", "row", TITLES[name] ?? name, field), fault);
    }
    for (const name of TICKED) {
      const box = find("input", name);
      box.onchange = () => change({ [name]: box.checked ? "true" : undefined });
    }
  }

  /** Sets every control. Gives the first goal, if there is one and the settings allow a search for it. */
  show(address: Address): Shape | undefined {
    const [resolved, code, isPlan] = [resolve(address), address.text, address.view === "plan"];
    const { board, factory, values, faults } = resolved;
    this.#address = address;
    this.game.show(address);
    this.goalFile.show(address);
    if (address.view === "check") return undefined;
    for (const name of LISTED) find("select", name).value = name === "factory" ? factory : (values[name] ?? "");
    fill(find("small", "settings-summary"), `${factory}, ${values.accept}`);
    for (const name of TICKED) find("input", name).checked = values[name] === "true";
    for (const { name } of TYPED) {
      find("input", name).value = address[name] ?? "";
      showFault(find("input", name), faults[name]);
      if (address[name] !== undefined) unfold(find("input", name));
    }
    setText(this.#code, code);
    setText(this.#rate, address.rate ?? values.rate ?? "");
    showFault(this.#rate, faults.rate);

    const read = code.trim() ? attempt(() => ask("read", { code, board })) : undefined;
    const shape = typeof read === "string" ? undefined : read;
    this.#showCodeFault(typeof read === "string" ? read : undefined);
    const label = { role: "img", "aria-label": "The shape, as the game draws it" };
    fill(find("div", "portrait"), shape && h("div", label, plate(shape.code, board)));
    this.#builder.show(shape, board, typeof read === "string");
    if (isPlan) this.#supplies.show(address, shape?.code, resolved);
    const canPlan =
      !isPlan || (this.#others.show(address, board, shape) && !faults.rate && !faults.speed && !faults.supply);
    return canPlan && !TYPED.some(({ name }) => faults[name]) ? shape : undefined;
  }

  /** Changes the settings. Where the advice leaves the value open, or is followed already, it leads to the control. */
  follow(advice: Advice): void {
    const changes = advice.map(([name, value]) => [name, value === "default" ? undefined : value]);
    const next: Address = { ...this.#address, ...Object.fromEntries(changes) };
    const [name = "", value] = advice[0] ?? [];
    if (name === "scenario") Object.assign(next, inScenario(value));
    const { board, faults } = resolve(next);
    if (name === "layers" || name === "parts") Object.assign(next, onBoard(board));
    if (value && !faults[name] && format(next) !== format(this.#address)) {
      this.#change(next);
      return;
    }
    const control = document.getElementById(name) ?? this.#code;
    unfold(control);
    (control.querySelector("input") ?? control).focus();
  }

  /** With a button for each thing that may have been meant. */
  #showCodeFault(fault: string | undefined): void {
    const [cause, column] = fault?.split("; if it is one column, ask ") ?? [];
    const guesses = [...(/(?<=did you mean|could be).*/.exec(cause ?? "")?.[0] ?? "").matchAll(/`([^`…]{2,})`/g)];
    const ways: Child[] = guesses.map(([, code = ""]) =>
      button(`Use ${code}`, () => this.#change({ text: code }), "advice"),
    );
    if (column) ways.push(h("a", { href: format({ view: "shell", text: column }) }, "Ask about it as one column"));
    showFault(this.#code, cause, ...ways);
  }
}
