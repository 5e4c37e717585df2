// Laying out the line on show. It has a worker of its own, so that any change can drop it at once.

import { BlueprintPanel } from "./blueprint";
import { button, copy, copyField, fill, find, h, onSingleClick, tell } from "./dom";
import { Remote } from "./library";
import { clause, prose } from "./prose";
import { messageOf, type Question, type Result } from "./protocol";

/** A line, as the library names it, and its question. */
export interface Listed {
  found: string;
  question: Question;
}

/** A reply that finds another job in its place is out of date. */
interface Job {
  state: "running" | "stopping" | "stopped" | "over";
  isCopyWanted: boolean;
  made?: Result<"blueprint"> | undefined;
}

export class Layout {
  readonly element = h("div");
  #remote = new Remote();
  #panel = new BlueprintPanel("plan");
  #listed: Listed | undefined;
  #job: Job | undefined;
  #copied: () => void;
  #wanted: () => void;

  /** `wanted` is called when the user asks for a layout of what is listed. */
  constructor(wanted: () => void, copied: () => void) {
    [this.#wanted, this.#copied] = [wanted, copied];
    onSingleClick(find("button", "layout-toggle"), () => {
      const job = this.#job;
      if (job?.state === "running") this.#setState(job, "stopping", "Stopping…");
      else if (job?.state === "stopped") this.#run(job);
    });
    this.#drop();
  }

  /** `isAnother` says that it differs from the last in more than its bounds. */
  show(listed: Listed | undefined, isAnother: boolean): void {
    if (isAnother || JSON.stringify(listed?.question) !== JSON.stringify(this.#listed?.question)) this.#drop();
    this.#listed = listed;
  }

  /** Starts it, unless that has been done. */
  start(isCopyWanted: boolean): void {
    if (!this.#listed) return;
    const earlier = this.#job;
    const job = earlier ?? { state: "running", isCopyWanted };
    this.#job = job;
    job.isCopyWanted ||= isCopyWanted;
    if (!earlier) this.#run(job, this.#listed);
    else if (isCopyWanted && job.made) this.#copy(job);
    else if (isCopyWanted && job.state === "stopped") this.#run(job);
  }

  /** Says that the clipboard does not hold the blueprint, if one is ready. */
  noteUncopied(): void {
    const job = this.#job;
    if (job?.made)
      tell(
        "blueprint-note",
        "The blueprint is ready. ",
        button("Copy", () => this.#copy(job)),
      );
  }

  /** Steps a new layout of `listed`, or else the one that was stopped. */
  async #run(job: Job, listed?: Listed): Promise<void> {
    const isCurrent = () => this.#job === job;
    job.made = undefined;
    this.#setState(job, "running", "Laying out…");
    tell("blueprint-note");
    fill(this.element, h("p", "waiting", "The picture comes when the layout ends."));
    try {
      if (listed) await this.#remote.ask("layout", listed);
      let step: Result<"advance"> | undefined;
      while (isCurrent() && job.state === "running" && (!step || step.going)) {
        step = await this.#remote.ask("advance", { unlimited: false });
        if (isCurrent() && job.state === "running" && step.layout)
          this.#setState(job, "running", `Laying out: ${step.layout[0]}…`);
      }
      if (!isCurrent()) return;
      const isStopped = !step || (step.going && !step.over);
      const made = isStopped && !step?.layout?.[1] ? undefined : await this.#remote.ask("blueprint", {});
      if (!isCurrent()) return;
      const words = made ? "Stopped at the smallest layout so far." : "Stopped before a layout was found.";
      this.#setState(job, isStopped ? "stopped" : "over", words);
      this.#finish(job, made);
    } catch (error) {
      if (!isCurrent()) return;
      this.#drop();
      tell("blueprint-note", "There is no blueprint: ", ...clause(`${messageOf(error)}.`));
    }
  }

  #finish(job: Job, made: Job["made"]): void {
    job.made = made;
    fill(this.element, h("p", "waiting", "There is no picture yet."));
    if (!made) return;
    this.#panel.show(made.view);
    fill(this.element, this.#panel.element, h("p", "note", ...prose(`it is ${made.view.verdict}`)));
    if (job.isCopyWanted) this.#copy(job);
  }

  #setState(job: Job, state: Job["state"], words: string): void {
    const [progress, toggle] = [find("div", "layout-progress"), find("button", "layout-toggle")];
    const hadFocus = document.activeElement === toggle;
    job.state = state;
    progress.hidden = state === "over";
    progress.className = `progress ${state}`;
    if (find("span", "layout-state").textContent !== words) fill(find("span", "layout-state"), words);
    const label = state === "stopped" ? "Go on" : "Stop";
    if (toggle.textContent !== label) fill(toggle, label);
    if (hadFocus && progress.hidden) find("button", "copy-blueprint").focus();
  }

  async #copy(job: Job): Promise<void> {
    const string = job.made?.string;
    if (!string) return;
    job.isCopyWanted = false;
    // A browser may refuse the clipboard so long after the click.
    const isCopied = await copy(string);
    if (isCopied) this.#copied();
    if (this.#job?.made?.string !== string) return;
    if (isCopied) return tell("blueprint-note", "The blueprint is copied. Paste it in the game.");
    const again = button("Copy", () => this.#copy(job));
    tell(
      "blueprint-note",
      "The browser refused the clipboard. Try again, or copy it from here. ",
      again,
      copyField("Blueprint", string),
    );
  }

  #drop(): void {
    const job = this.#job;
    this.#job = undefined;
    if (job && job.state !== "over") this.#remote.end("dropped");
    find("div", "layout-progress").hidden = true;
    tell(
      "blueprint-note",
      job?.isCopyWanted && job.state === "running" && "The line changed during the layout, so nothing was copied.",
    );
    fill(this.element, h("p", "waiting", "This line has not been laid out. ", button("Lay it out now", this.#wanted)));
  }
}
