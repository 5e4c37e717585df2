// Picking a goal from the player's scenario file, or from any list of codes. The last file's goals are remembered.

import { type Address, type Change, onBoard, resolve, type Size } from "./address";
import { button, counted, fill, find, h } from "./dom";
import { Remote } from "./library";
import { plate } from "./pictures";
import { prose } from "./prose";
import { messageOf, type Result } from "./protocol";
import { load, store } from "./store";

const KEY = "goals";

type Goals = Result<"goals"> & { name: string };

export class GoalFile {
  #section = find("details", "goal-file");
  #address: Address = { view: "solve", text: "" };
  #change: Change;
  #setGame: (game: Size) => void;

  constructor(change: Change, setGame: (game: Size) => void) {
    [this.#change, this.#setGame] = [change, setGame];
    this.#section.addEventListener("toggle", () => this.#draw(load<Goals>("localStorage", KEY)), { once: true });
  }

  show(address: Address): void {
    this.#address = address;
  }

  /** A file that gives no goal leaves those of the last one. */
  async read(name: string, text: Promise<string>): Promise<void> {
    const [remote, told] = [new Remote(), find("div", "goal-file-note")];
    this.#section.open = true;
    fill(told, h("p", "note", `Reading ${name}…`));
    try {
      const goals = { ...(await remote.ask("goals", { text: await text, board: resolve(this.#address).board })), name };
      const notes = goals.codes.length > 0 ? goals.notes : ["no goal was found in it", ...goals.notes];
      fill(told, ...notes.map((note) => h("p", "note", ...prose(note))));
      if (goals.codes.length === 0) return;
      store("localStorage", KEY, goals);
      this.#draw(goals);
      if (this.#isForOtherBoard(goals)) this.#setGame(onBoard(goals.board));
    } catch (error) {
      fill(told, h("p", "note", `${name} cannot be read: ${messageOf(error)}.`));
    } finally {
      remote.end("done");
    }
  }

  /** Whether the file names a board that the address does not. */
  #isForOtherBoard(goals: Goals): boolean {
    const { values, board } = resolve(this.#address);
    return goals.isBoardTold && (values.layers === "default" || `${board}` !== `${goals.board}`);
  }

  #draw(goals: Goals | undefined): void {
    if (!goals) return;
    const view = (code: string) => {
      const choice = button("", () => this.#pick(code, goals));
      choice.append(plate(code, goals.board));
      choice.title = choice.ariaLabel = code;
      return choice;
    };
    fill(find("small", "goal-file-summary"), `${counted(goals.codes.length, "goal")} in ${goals.name}`);
    fill(find("div", "file-goals"), ...goals.codes.map(view));
  }

  #pick(code: string, goals: Goals): void {
    const { view, text, also = [] } = this.#address;
    const board = this.#isForOtherBoard(goals) ? onBoard(goals.board) : {};
    const isAdded = view === "plan" && text.trim() && find("input", "adds-goal").checked;
    this.#change({ ...board, ...(isAdded ? { also: [...also, code] } : { text: code }) });
  }
}
