// Running inputs in one session. A worker cannot be asked to stop, so Stop ends it, and the next gets its checkpoint.

import { Remote } from "./library";
import { messageOf, type Notice } from "./protocol";
import type { Work } from "./sessions";
import { type Entry, Transcript } from "./transcript";

/** The first line of an example. It stays with the text through edits, the history and a reload. */
export const EXAMPLE_HEADING = "# An example: it runs under the default settings, and leaves yours as they are.\n";
export const LINK_HEADING = "# From a link: it runs under the default settings, and leaves yours as they are.\n";

export function runsApart(text: string): boolean {
  return text.startsWith(EXAMPLE_HEADING) || text.startsWith(LINK_HEADING);
}

const STOPPED = "stopped";

function stopNote(best: string | null): string {
  return `${STOPPED}: what it had bound is kept${best ? `, and the best so far is in \`${best}\`` : ""}`;
}

export class Runner {
  readonly work: Work;
  #remote = new Remote();
  readonly transcript: Transcript;
  #canStop = false;

  constructor(work: Work, edit: (text: string) => void) {
    this.work = work;
    this.transcript = new Transcript(work.entries, edit);
  }

  stop(): void {
    if (this.#canStop) this.#remote.end(STOPPED);
  }

  close(): void {
    this.#remote.end(STOPPED);
  }

  /** `changed` is called whenever `work` has changed, and is then as a stop would leave it. */
  async run(text: string, changed: () => void): Promise<void> {
    const [work, { values, cutShort }] = [this.work, this.work];
    const entry = this.transcript.begin(text, work.board);
    let best: string | null = null;
    const notice = (notice: Notice) => {
      if ("shown" in notice) {
        const { value } = notice.shown;
        if (value.is === "file") work.files.set(value.path, value.text);
        this.transcript.show(entry, notice.shown);
      } else if ("checkpoint" in notice) {
        ({ values: work.values, best } = notice.checkpoint);
        work.cutShort = `${cutShort}\n${text}`;
      }
      entry.error = stopNote(best);
      changed();
    };
    this.#canStop = true;
    try {
      if (!this.#remote.isAlive) await this.#restore(null);
      const example = runsApart(text);
      const { error, ...session } = await this.#remote.ask("run", { text, example }, notice);
      Object.assign(work, session, { cutShort: "" });
      entry.error = error;
    } catch (error) {
      this.#canStop = false;
      if (messageOf(error) === STOPPED) {
        await this.#showBest(entry, best);
      } else {
        Object.assign(work, { values, cutShort });
        entry.error = `error: ${messageOf(error)}\nThe bindings of earlier inputs are kept.`;
      }
    }
    this.#canStop = false;
    this.transcript.end(entry);
  }

  async #showBest(entry: Entry, best: string | null): Promise<void> {
    entry.error = stopNote(best);
    // The next input reports a session that cannot be restored.
    const value = await this.#restore(best).catch(() => null);
    if (value) this.transcript.show(entry, { name: best === "_" ? null : best, value });
  }

  async #restore(show: string | null) {
    const { values, settings, files, inputs, cutShort } = this.work;
    try {
      const { value, ...session } = await this.#remote.ask("restore", {
        values,
        settings,
        files: [...files],
        inputs,
        cutShort,
        show,
      });
      Object.assign(this.work, session);
      return value;
    } catch (error) {
      if (messageOf(error) === STOPPED) throw error;
      this.close();
      throw new Error(`the session cannot be restored (${messageOf(error)}); Start afresh sets it aside`);
    }
  }
}
