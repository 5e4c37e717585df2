// What stands above a result: whether the goal can be made, what holds on other boards, and what to do if it cannot.

import { type Address, fits, inScenario, onBoard } from "./address";
import { type Advice, adviceButton } from "./advice";
import { button, type Child, fill, find, h, tell } from "./dom";
import type { Game } from "./game";
import { shapeView } from "./pictures";
import { prose } from "./prose";
import type { Board, Found, Remedy, Verdict } from "./protocol";
import { signView, verdictView } from "./views";

const REMEDIES: Record<string, string> = {
  rotated: "Accept any rotation",
  vortex: "Accept all that the vortex takes",
  without: "Unlock everything",
  factory: "Use the game's machines and trade stations",
  ops: "Allow every operation",
  from: "Start from the usual shapes",
};

/** A reason that is true of the very result that is listed. */
function reasonFor(found: Found): string {
  if (found.stages.length === 0 || (found.is === "recipe" && !found.stages[0]?.[2].length))
    return "it takes no machine";
  return `the ${found.is} below makes it, and every step has been replayed`;
}

export class VerdictPanel {
  #address: Address;
  #setGame: (game: Game) => void;
  #craftable: boolean | null | undefined;
  #hasBoardNote = false;

  constructor(address: Address, setGame: (game: Game) => void) {
    [this.#address, this.#setGame] = [address, setGame];
    for (const id of ["verdict", "board-note", "remedies"]) fill(find("div", id));
  }

  show(verdict: Verdict): void {
    // A search that has found no recipe yet says nothing against a verdict.
    if (this.#craftable && verdict.craftable !== false) return;
    this.#craftable = verdict.craftable;
    // The verdict's own reason tells of one way to make it, and the result may go another.
    fill(find("div", "verdict"), verdictView(verdict.craftable ? { ...verdict, reason: "" } : verdict));
  }

  showFound(found: Found, isHeightOpen: boolean): void {
    this.#craftable = true;
    fill(
      find("div", "verdict"),
      verdictView({ is: "verdict", craftable: true, reason: reasonFor(found), figures: [] }),
    );
    fill(find("div", "remedies"));
    if (found.is === "line" && isHeightOpen) this.offerBoards("A line for one height is cheaper: ", found.cheaper);
    if (found.is === "recipe" && !this.#hasBoardNote)
      tell(
        "board-note",
        found.needsFifthLayer && "This recipe needs five layers. ",
        found.needsFifthLayer && this.#toNormal(),
      );
  }

  /** For a question that cannot be asked, or that no line meets. */
  showRefusal(message: string): void {
    fill(find("div", "verdict"), signView(null, "No result", prose(message)));
  }

  noteFourLayers(isCraftable: boolean): void {
    this.#hasBoardNote = true;
    tell("board-note", `On four layers it ${isCraftable ? "can" : "cannot"} be made. `, this.#toNormal());
  }

  /** Choosing one names the player's game. */
  offerBoards(text: string, boards: [Board, cost: string][]): void {
    const choices = boards.flatMap(([board, cost], index) => {
      const [game, size] = [onBoard(board), board.join("\u00a0×\u00a0")];
      const choice = button(
        game.scenario ? `the ${game.scenario} scenario (${size})` : size,
        () => this.#setGame(game),
        "advice",
      );
      return [index > 0 && ", or ", cost && `${cost} in `, choice];
    });
    tell("board-note", boards.length > 0 && text, ...choices);
  }

  offerRemedies(remedies: Remedy[], board: Board): void {
    const view = ({ setting, value, made }: Remedy) => {
      const label = REMEDIES[value] ?? REMEDIES[setting] ?? `Use the ${value} scenario`;
      const standIn = made && setting === "accept" && shapeView(made, board, ["counts as it, and can be made"]);
      return h("li", {}, adviceButton(label, [[setting, value]]), standIn);
    };
    const none =
      "No one change of the rules was found to help: the vortex's stand-ins, every machine and the other scenarios were tried. Change the shape.";
    const list = h("ol", "remedies", ...remedies.map(view));
    fill(
      find("div", "remedies"),
      h("div", "note", remedies.length > 0 ? "It can be made after one change:" : none, list),
    );
  }

  /** For a verdict that is unknown after so many seconds. */
  offerTime(seconds: number): void {
    const more = Math.max(60, Math.ceil(10 * seconds));
    const advice: Advice = [
      ["time", `${more}`],
      ["work", "default"],
    ];
    fill(
      find("div", "remedies"),
      h("p", "note", "More time may decide it. ", adviceButton(`Search for ${more} seconds`, advice)),
    );
  }

  #toNormal(): Child {
    const normal = { ...this.#address, ...inScenario("normal") };
    return fits(normal) && adviceButton("Use the normal scenario", [["scenario", "normal"]]);
  }
}
