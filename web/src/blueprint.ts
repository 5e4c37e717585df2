// The blueprint of the line on show. It is laid out in a worker of its own, so that any change can drop it at once.

import { button, type Child, copy, fill, find, h } from "./dom";
import { Remote } from "./library";
import { messageOf, type Question, type Result } from "./protocol";

/** Whole machines can take and make more than the list needs. */
const RATES = "These are its rates with every input belt full.";

/** A line, as the library names it, and its question. */
export interface Listed {
  found: string;
  question: Question;
}

export class BlueprintTools {
  #remote = new Remote();
  #listed: Listed | undefined;
  /** What is being laid out, or has been. A reply that finds another here is out of date. */
  #job: { made?: Result<"blueprint"> } | undefined;
  #copied: () => void;

  constructor(copied: () => void) {
    this.#copied = copied;
  }

  show(listed: Listed | undefined): void {
    if (JSON.stringify(listed) !== JSON.stringify(this.#listed)) this.#drop();
    this.#listed = listed;
  }

  async layOutAndCopy(): Promise<void> {
    if (!this.#listed) return;
    if (this.#job) return this.#copy();
    const job: { made?: Result<"blueprint"> } = {};
    this.#job = job;
    this.#tell("Laying out…");
    try {
      job.made = await this.#remote.ask("blueprint", this.#listed, (notice) => {
        if ("status" in notice) this.#tell(`Laying out: ${notice.status}…`);
      });
      if (this.#job === job) await this.#copy();
    } catch (error) {
      if (this.#job !== job) return;
      this.#job = undefined;
      this.#tell(`That failed: ${messageOf(error)}.`);
    }
  }

  /** Says that the clipboard does not hold the blueprint, if one is ready. */
  noteUncopied(): void {
    this.#tellOfBlueprint(
      "The blueprint is ready. ",
      button("Copy", () => this.#copy()),
    );
  }

  async #copy(): Promise<void> {
    const job = this.#job;
    if (!job?.made) return;
    // A browser may refuse the clipboard so long after the click.
    const isCopied = await copy(job.made.string);
    if (isCopied) this.#copied();
    if (this.#job !== job) return;
    if (isCopied) this.#tellOfBlueprint("The blueprint is copied. Paste it in the game.");
    else this.noteUncopied();
  }

  #drop(): void {
    const isUnderWay = this.#job && !this.#job.made;
    this.#job = undefined;
    if (isUnderWay) this.#remote.end("dropped");
    this.#tell(isUnderWay && "The question changed during the layout, so there is no blueprint yet.");
  }

  #tellOfBlueprint(...told: Child[]): void {
    if (!this.#job?.made) return;
    const { string, summary } = this.#job.made;
    const field = h("textarea", { readonly: "", rows: "2", "aria-label": "Blueprint" }, string);
    field.onfocus = () => field.select();
    this.#tell(...told, h("span", "lines", `${summary}\n${RATES}`), field);
  }

  #tell(...told: Child[]): void {
    fill(find("div", "blueprint-note"), told.some(Boolean) && h("p", "note", ...told));
  }
}
