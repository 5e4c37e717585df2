// The shell's controls: the editor, Run and Stop, and the lists of files, sessions and examples.

import { format, resolve, settingsOf } from "./address";
import { type Advice, asStatements, onAdvice } from "./advice";
import { button, copyLink, fill, find, h, onSingleClick, save, tell } from "./dom";
import { Editor } from "./editor";
import { myGame } from "./game";
import { History } from "./history";
import { messageOf } from "./protocol";
import { EXAMPLE_HEADING, LINK_HEADING, Runner, runsApart } from "./runner";
import * as sessions from "./sessions";

/** The time between two storings of a running input's checkpoints. */
const STORING_PAUSE_MS = 250;

export class Shell {
  #run = find("button", "run");
  #history = new History((isStored) => this.#noteStorage("history", isStored));
  #editor = new Editor(
    this.#history,
    () => this.#submit(),
    () => {
      tell("shell-note");
      this.#keepDraft();
    },
  );
  #stored: sessions.StoredSession;
  #runner: Runner | undefined;
  /** Opening a session and running an input wait for what came before. */
  #turns = Promise.resolve();
  #isRunning = false;
  #isSubmitted = false;
  #timer: number | undefined;
  #unstored = new Set<string>();

  constructor() {
    const old = sessions.loadFirstRelease();
    const hasOldSession = old?.typed || old?.pending.length;
    this.#stored = new sessions.StoredSession(hasOldSession ? sessions.newKey() : sessions.currentKey());
    if (hasOldSession) this.#stored.summary.draft = { typed: old.typed };
    this.#history.inputs.push(...(old?.history ?? []));
    this.#editor.draft = this.#stored.summary.draft;
    this.#inTurn(async () => {
      if (old) await this.#migrate(old.history, old.pending);
      await this.#open();
    });

    onSingleClick(this.#run, () => (this.#isRunning ? this.#runner?.stop() : this.#submit()));
    onAdvice(find("section", "shell"), (advice, source) => this.#follow(advice, source));
    find("button", "shell-link").onclick = () => this.#copyLink();
    addEventListener("keydown", ({ key }) => {
      if (key === "Escape" && document.body.dataset.view === "shell") this.#runner?.stop();
    });
    // Another tab has changed its session.
    addEventListener("storage", () => this.#drawLists());
    find("button", "afresh").onclick = () => this.#switchTo(undefined);
    const examples = EXAMPLES.flatMap(({ group, title, text }, index) => [
      group !== EXAMPLES[index - 1]?.group && h("h3", {}, group),
      button(title, () => this.#edit(EXAMPLE_HEADING + text)),
    ]);
    fill(find("div", "examples"), ...examples);
  }

  /** A link's script goes into the editor, for the user to run. What was there goes into the history. */
  show(script: string): void {
    this.#startInGame();
    if (!script) return;
    this.#editor.offer(script);
    // Under the session's own settings it would not give its sender's result. They are known once that is open.
    this.#inTurn(async () => {
      const hasSettings = Object.keys(this.#runner?.work.settings ?? {}).length > 0;
      if (!hasSettings || runsApart(script) || this.#editor.text !== script) return;
      this.#editor.draft = { typed: LINK_HEADING + script };
      await this.#keepDraft();
    });
  }

  async read(name: string, text: Promise<string>): Promise<void> {
    await text.then(
      (script) => this.#edit(script),
      (error) => tell("shell-note", `${name} cannot be read: ${messageOf(error)}.`),
    );
  }

  #edit(text: string): void {
    this.#editor.offer(text);
    this.#editor.focus();
  }

  /** Gives the player's game to a session in which nothing has run. */
  #startInGame(): void {
    const work = this.#runner?.work;
    if (!work || work.values !== null || work.entries.length + work.pending.length > 0) return;
    const game = { view: "shell", text: "", ...myGame() } as const;
    [work.settings, work.board] = [settingsOf(game), resolve(game).board];
    this.#editor.board = work.board;
  }

  /** Changes the settings, and tries an input that failed once more. A value that is left open must be typed first. */
  #follow(advice: Advice, source: Element): void {
    const entry = this.#runner?.transcript.entryOf(source);
    this.#edit(asStatements(advice) + (entry?.error?.startsWith("error") ? `\n${entry.text}` : ""));
    const { faults } = resolve({ view: "shell", text: "", ...Object.fromEntries(advice) });
    if (advice.every(([name, value]) => value && !faults[name])) this.#submit();
  }

  /** Of the editor's script under the session's settings, or if there is none, of the inputs so far. */
  async #copyLink(): Promise<void> {
    const [{ text }, { settings = {}, inputs = null, cutShort = "" } = {}] = [this.#editor, this.#runner?.work];
    const own = runsApart(text) ? {} : settings;
    const script = text.trim() ? { text, ...own } : { text: `${inputs?.trim() ?? ""}${cutShort}`.trim() };
    if (!script.text) return tell("shell-note", "There is no script to share yet.");
    const { told } = await copyLink(format({ view: "shell", ...script }));
    tell(
      "shell-note",
      told[0],
      text.trim() ? " It opens the script in the editor." : " It opens your inputs so far.",
      told[1],
    );
  }

  #inTurn(task: () => Promise<void>): void {
    const transcript = find("div", "transcript");
    transcript.ariaBusy = "true";
    const turn = this.#turns
      .then(task)
      .catch(reportError)
      .then(() => {
        if (this.#turns === turn) transcript.ariaBusy = "false";
      });
    this.#turns = turn;
  }

  /** The old form goes before the new is complete, since the storage may have room for only one. */
  async #migrate(history: string[], pending: string[]): Promise<void> {
    if (pending.length > 0) {
      (await this.#stored.work).pending = pending;
      if (!(await this.#keepWork())) return;
    }
    sessions.removeFirstRelease();
    this.#history.store(history);
    await this.#keepDraft();
  }

  async #open(): Promise<void> {
    const runner = new Runner(await this.#stored.work, (text) => this.#edit(text));
    this.#runner = runner;
    this.#startInGame();
    this.#editor.board = runner.work.board;
    this.#drawLists();
    // The first release stored no values, so its inputs run this once. One that a reload cuts short starts again.
    for (const text of [...runner.work.pending]) {
      const { entries, board } = runner.work;
      await this.#execute(runner, text, () => {});
      // Its plans took the default height for granted, where some now ask for one.
      if (/\bplan\b/.test(text) && entries.at(-1)?.error?.startsWith("error"))
        await this.#execute(runner, `set layers ${board[0]}\n${text}`, () => {});
      runner.work.pending.shift();
      await this.#keepWork();
    }
  }

  /** Goes to a stored session, or without one to a new session that has the present draft. */
  #switchTo(key: string | undefined, unstored?: sessions.Work): void {
    this.#runner?.stop();
    this.#inTurn(async () => {
      const left = this.#stored;
      if (key ? key === left.summary.key : left.isBlank) return;
      if (left.isBlank) this.#editor.offer("");
      await this.#keepDraft();
      // Undo must work even where the browser has refused the session.
      const refused = this.#unstored.has("session") ? this.#runner?.work : undefined;
      this.#runner?.close();
      this.#stored = new sessions.StoredSession(key ?? sessions.newKey(), unstored);
      if (key) this.#editor.draft = this.#stored.summary.draft;
      await Promise.all([this.#keepDraft(), left.close()]);
      const undo = button("Undo", () => this.#switchTo(left.summary.key, refused));
      fill(find("div", "set-aside"), !key && h("p", "note", "The session is set aside, under Other sessions. ", undo));
      await this.#open();
    });
  }

  #submit(): void {
    if (this.#isSubmitted || !this.#editor.text.trim()) return;
    const text = this.#editor.take();
    this.#isSubmitted = true;
    this.#inTurn(async () => {
      if (this.#runner) await this.#execute(this.#runner, text, () => this.#keepWorkSoon());
      this.#isSubmitted = false;
      await this.#keepWork();
    });
  }

  async #execute(runner: Runner, text: string, changed: () => void): Promise<void> {
    this.#setRunning(true);
    await runner.run(text, changed);
    this.#editor.board = runner.work.board;
    this.#drawLists();
    this.#setRunning(false);
  }

  #setRunning(isRunning: boolean): void {
    this.#isRunning = isRunning;
    fill(this.#run, isRunning ? "Stop" : "Run");
    find("div", "shell-note").scrollIntoView({ block: "end" });
  }

  async #keepDraft(): Promise<void> {
    this.#noteStorage("draft", await this.#stored.keepDraft(this.#editor.draft));
  }

  #keepWorkSoon(): void {
    this.#timer ??= window.setTimeout(() => this.#keepWork(), STORING_PAUSE_MS);
  }

  async #keepWork(): Promise<boolean> {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const isStored = await this.#stored.keepWork();
    this.#noteStorage("session", isStored);
    return isStored;
  }

  #noteStorage(what: string, isStored: boolean): void {
    this.#unstored[isStored ? "delete" : "add"](what);
    const [note, lost] = [find("p", "unkept"), new Intl.ListFormat("en").format(this.#unstored)];
    note.hidden = !lost;
    fill(note, `The browser's storage is full or switched off, so a reload will lose changes to the ${lost}.`);
  }

  #drawLists(): void {
    const files = [...(this.#runner?.work.files ?? [])].map(([path, text]) => button(path, () => save(path, text)));
    fill(find("div", "files"), files.length > 0 && h("h3", {}, "Files to save"), ...files);
    const others = sessions
      .summaries()
      .filter(({ key, last, draft }) => key !== this.#stored.summary.key && (last || draft.typed.trim()))
      .map((summary) => this.#sessionView(summary));
    fill(find("div", "sessions"), others.length > 0 && h("h3", {}, "Other sessions"), ...others);
  }

  #sessionView({ key, time, last, draft }: sessions.Summary): HTMLElement {
    const when = new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
    const open = button("", () => this.#switchTo(key));
    open.append(
      h("code", {}, (last || draft.typed).replace(EXAMPLE_HEADING, "").replace(LINK_HEADING, "").slice(0, 80)),
      h("small", {}, when),
    );
    const remove = button("✕", async () => {
      if (!confirm(`Delete the session of ${when} for good?`)) return;
      await sessions.remove(key);
      fill(find("div", "set-aside"));
      this.#drawLists();
    });
    remove.ariaLabel = `Delete the session of ${when}`;
    return h("div", "session", open, remove);
  }
}
