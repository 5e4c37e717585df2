// The check of any blueprint: what is pasted, what feeds it, and what was found. The tab keeps it across a reload.

import { type Address, fits, format, onBoard, questionOf, resolve, settingsOf } from "./address";
import { BlueprintPanel } from "./blueprint";
import { button, capitalised, copyLink, counted, fill, find, onSingleClick, tell } from "./dom";
import { Feeds } from "./feeds";
import { attempt } from "./fields";
import { gameOf } from "./game";
import { ask, Remote } from "./library";
import { prose } from "./prose";
import { type Blueprint, isBlueprint, messageOf } from "./protocol";
import { load, store } from "./store";
import { signView } from "./views";

const KEY = "check";
/** A longer text stays out of its field, which would be slow to draw, and out of links, which browsers would cut. */
const MOST_SHOWN = 200_000;
const STOPPED = "stopped";

/** `feed` and `paint` are rules, as the flags of those names take them. */
export type Pasted = Pick<Address, "text" | "feed" | "paint">;

export class Check {
  #field = find("textarea", "pasted");
  #remote = new Remote();
  #panel = new BlueprintPanel("check");
  #feeds = new Feeds(
    () => this.#check(),
    (code) => this.#faultOf(code),
  );
  #address: Address = { view: "check", text: "" };
  #text = "";
  /** The last request. A reply to another is out of date. */
  #asked = "";
  #isRunning = false;

  constructor() {
    const field = this.#field;
    field.oninput = () => {
      this.#set({ ...this.#pasted, text: field.value });
      this.#check();
    };
    onSingleClick(find("button", "check-toggle"), () => (this.#isRunning ? this.#remote.end(STOPPED) : this.#check()));
    find("button", "check-link").onclick = async () => {
      const link = format({ view: "check", ...gameOf(this.#address), ...this.#pasted });
      const tooLong = "This blueprint is too long for a link.";
      tell("check-note", ...(this.#text.length > MOST_SHOWN ? [tooLong] : (await copyLink(link)).told));
    };
    find("div", "check-body").append(this.#panel.element);
    this.#set(load<Pasted>("sessionStorage", KEY) ?? { text: "" });
  }

  /** The address may bring a blueprint, with its feeds. */
  show(address: Address): void {
    this.#address = address;
    if (address.text) this.#replace(address);
    else this.#check();
  }

  async read(name: string, text: Promise<string>): Promise<void> {
    try {
      const content = await text;
      if (!content.trim()) throw new Error("it is empty");
      // The feeds of single inputs are for the tiles of the last blueprint.
      const rules = content.trim() === this.#text.trim() ? this.#feeds.rules : this.#feeds.generalRules;
      this.#replace({ text: content, ...rules });
    } catch (error) {
      this.#showFault(`${name} cannot be read: ${messageOf(error)}`);
    }
  }

  get #pasted(): Pasted {
    return { text: this.#text, ...this.#feeds.rules };
  }

  #replace(pasted: Pasted): void {
    const before = this.#pasted;
    this.#set(pasted);
    this.#check();
    if (!isBlueprint(before.text) || JSON.stringify(before) === JSON.stringify(this.#pasted)) return;
    const undo = button("Undo", () => this.#replace(before));
    tell("replaced", "This took the place of another blueprint. ", undo);
  }

  #set({ text, feed = [], paint = [] }: Pasted): void {
    const isShown = text.length <= MOST_SHOWN;
    if (text !== this.#text) find("div", "check-result").hidden = true;
    this.#text = text;
    this.#feeds.rules = { feed, paint };
    tell("replaced");
    if (this.#field.value !== text) this.#field.value = isShown ? text : "";
    this.#field.placeholder = isShown ? "SHAPEZ2-…$" : `A blueprint of ${counted(text.length, "letter")}`;
  }

  /** Why a code cannot be fed in, if it is a shape on none of the boards that a check may choose. */
  #faultOf(code: string): string | undefined {
    const game = { view: "check", text: code, ...gameOf(this.#address) } as const;
    if ((game.scenario ?? game.parts) === undefined && fits({ ...game, parts: "6" })) return undefined;
    const read = attempt(() => ask("read", { code, board: resolve(game).board }));
    return typeof read === "string" ? read : undefined;
  }

  async #check(): Promise<void> {
    const { feed: shapes, paint: paints } = this.#feeds.rules;
    const request = {
      text: this.#text,
      settings: settingsOf({ view: "check", text: "", ...gameOf(this.#address) }),
      shapes,
      paints,
    };
    const [asked, isBlank] = [JSON.stringify(request), !this.#text.trim()];
    if (asked === this.#asked) return;
    this.#asked = asked;
    const isKept = store("sessionStorage", KEY, this.#pasted);
    // An older one must not come back in its place.
    if (!isKept) store("sessionStorage", KEY, undefined);
    tell("check-note", !isKept && "The browser will not store this blueprint, so a reload will lose it.");
    find("section", "check-welcome").hidden = !isBlank;
    fill(find("div", "check-verdict"));
    this.#setState(isBlank ? undefined : "running");
    await this.#remote.free();
    if (isBlank || asked !== this.#asked) return;
    try {
      const blueprint = await this.#remote.ask("check", request);
      if (asked === this.#asked) this.#showResult(blueprint);
    } catch (error) {
      if (asked !== this.#asked) return;
      if (messageOf(error) !== STOPPED) return this.#showFault(messageOf(error));
      this.#asked = "";
      this.#setState("stopped");
    }
  }

  #showResult(blueprint: Blueprint): void {
    const { isSound, verdict, conditions, board } = blueprint;
    const [heading = "", cause] = verdict.split(": ");
    this.#setState(undefined);
    fill(
      find("div", "check-verdict"),
      signView(isSound, capitalised(heading), prose(cause ? `${conditions}, ${cause}` : conditions)),
    );
    find("div", "check-result").hidden = false;
    find("div", "check-body").classList.remove("stale");
    const raw = ask("starts", {
      question: questionOf({ view: "solve", text: "", ...onBoard(board) }, "--".repeat(board[1])),
    });
    fill(find("datalist", "raw-shapes"), ...raw.map((code) => new Option(code)));
    this.#panel.show(blueprint, (port) => this.#feeds.controls(port));
  }

  /** The last result stays for its fields, and is greyed. */
  #showFault(message: string): void {
    this.#setState(undefined);
    find("div", "check-body").classList.add("stale");
    fill(find("div", "check-verdict"), signView(false, "It cannot be checked", prose(message)));
  }

  #setState(state: "running" | "stopped" | undefined): void {
    const progress = find("div", "check-progress");
    this.#isRunning = state === "running";
    progress.hidden = !state;
    progress.classList.toggle("running", this.#isRunning);
    if (state) find("div", "check-body").classList.add("stale");
    fill(find("span", "check-state"), this.#isRunning ? "Checking…" : "The check was stopped.");
    fill(find("button", "check-toggle"), this.#isRunning ? "Stop" : "Start again");
  }
}
