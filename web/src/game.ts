// The player's own game: its scenario, its speed and what is unlocked. It is remembered, and no link overwrites it.

import { type Address, type Change, inScenario, OPTIONS, resolve } from "./address";
import { button, capitalised, fill, find, h } from "./dom";
import { showFault } from "./fields";
import { load, store } from "./store";

const NAMES = ["scenario", "layers", "parts", "speed", "without"] as const;
export type Game = Pick<Address, (typeof NAMES)[number]>;

const KEY = "game";
const OTHER_SIZE = "other";
/** A recipe is always for one board. */
const OPEN_HEIGHT = { scenario: new Option("Not chosen: 4 or 5 layers", ""), layers: new Option("Not chosen", "") };

/** It has every name, so that it replaces all of another game. */
export function gameOf(source: Game): Game {
  return Object.fromEntries(NAMES.map((name) => [name, typeof source[name] === "string" ? source[name] : undefined]));
}

export function myGame(): Game | undefined {
  const stored = load<Game>("localStorage", KEY);
  return stored && gameOf(stored);
}

export function namesGame(address: Address): boolean {
  return NAMES.some((name) => address[name] !== undefined);
}

function resolved(game: Game) {
  const { board, isHeightOpen, values, faults } = resolve({ view: "plan", text: "", ...gameOf(game) });
  const locked = values.without === "default" ? [] : (values.without?.split(",") ?? []);
  return { board, isHeightOpen, speed: values.speed, locked, faults };
}

function summary(game: Game, canBeOpen: boolean): string {
  const { board, isHeightOpen, speed, locked } = resolved(game);
  const size = isHeightOpen && canBeOpen ? "any height" : board.join("\u00a0×\u00a0");
  return `${size}, ${speed}% speed, ${locked.length ? `${locked.length} locked` : "all unlocked"}`;
}

export class GameControls {
  #change: Change;
  #boxes = OPTIONS.unlocks.map(([name]) => h("input", { type: "checkbox", value: name }));
  #address: Address = { view: "solve", text: "" };
  /** Whether the controls show the remembered game. Only then is a change to them remembered. */
  #isMine = true;

  constructor(change: Change) {
    this.#change = change;
    const [scenario, speed] = [find("select", "scenario"), find("input", "speed")];
    const named = OPTIONS.scenarios.map(
      ([name, board]) => new Option(`${capitalised(name)}: ${board.join(" × ")}`, name),
    );
    fill(scenario, ...named, new Option("Another size", OTHER_SIZE));
    scenario.onchange = () => {
      const [layers, parts] = resolved(this.#address).board;
      this.set(
        scenario.value === OTHER_SIZE
          ? { scenario: undefined, layers: `${layers}`, parts: `${parts}` }
          : inScenario(scenario.value || undefined),
      );
    };
    for (const select of [find("select", "layers"), find("select", "parts-count")]) {
      fill(select, ...Array.from({ length: 20 }, (_, index) => new Option(`${index + 1}`)));
      select.onchange = () => this.set({ [select.name]: select.value || undefined });
    }
    speed.onchange = () => this.set({ speed: speed.value.trim() || undefined });

    const lock = (names: string[]) => this.set({ without: names.join(",") || undefined });
    const labels = OPTIONS.unlocks.map(([, title], index) => h("label", "check", this.#boxes[index], title));
    fill(find("div", "unlocks"), ...labels);
    find("div", "unlocks").onchange = () => lock(this.#boxes.flatMap((box) => (box.checked ? [] : box.value)));
    find("button", "unlock-all").onclick = () => lock([]);
    find("button", "lock-shop").onclick = () =>
      lock(OPTIONS.unlocks.flatMap(([name, , isSold], index) => (isSold || !this.#boxes[index]?.checked ? name : [])));
    // Another tab has changed the game.
    addEventListener("storage", () => this.#compare());
  }

  /** A change that the player makes to the game on show. */
  set(changed: Game): void {
    // What a link or a sample has brought is not the player's, even if they have no game yet.
    const game = gameOf({ ...(myGame() && this.#address), ...changed });
    if (this.#isMine && !resolved(game).faults.speed) this.#remember(game);
    this.#change(changed);
  }

  show(address: Address): void {
    const [{ board, isHeightOpen, locked, faults }, canBeOpen] = [resolved(address), address.view !== "solve"];
    this.#address = address;
    for (const [id, option] of Object.entries(OPEN_HEIGHT)) {
      if (!canBeOpen) option.remove();
      else if (!option.isConnected) find("select", id).prepend(option);
    }
    const [isOtherSize, isOpen] = [(address.layers ?? address.parts) !== undefined, isHeightOpen && canBeOpen];
    const scenario = isOtherSize ? OTHER_SIZE : isOpen ? "" : (address.scenario?.toLowerCase() ?? "insane");
    const values = { scenario, layers: isOpen ? "" : board[0], "parts-count": board[1] };
    for (const [id, value] of Object.entries(values)) find("select", id).value = `${value}`;
    find("div", "size").hidden = !isOtherSize;
    find("input", "speed").value = address.speed ?? "";
    showFault(find("input", "speed"), faults.speed);
    for (const box of this.#boxes) box.checked = !locked.includes(box.value);
    fill(find("small", "game-summary"), summary(address, canBeOpen));
    if (!faults.speed) this.#compare();
  }

  #remember(game: Game): void {
    find("p", "game-unkept").hidden = store("localStorage", KEY, game);
  }

  #compare(): void {
    const [mine, shown] = [myGame(), gameOf(this.#address)];
    this.#isMine = !mine || JSON.stringify(resolved(mine)) === JSON.stringify(resolved(shown));
    const adopt = () => {
      this.#remember(shown);
      this.#compare();
    };
    const choices = (game: Game) =>
      h(
        "span",
        "tools",
        button("Use my game", () => this.#change(game)),
        button("Make this my game", adopt),
      );
    const note =
      mine && !this.#isMine && h("p", "note", `This is not your game, which is ${summary(mine, true)}.`, choices(mine));
    fill(find("div", "game-note"), note);
  }
}
