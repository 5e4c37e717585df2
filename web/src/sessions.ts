// The shell's sessions in storage. One tab at a time writes to each: another that opens it goes on in a copy.

import { del, get, set } from "idb-keyval";
import { DEFAULT_BOARD } from "./address";
import type { Draft } from "./editor";
import type { Board } from "./protocol";
import { DATABASE, keys, load, store, strings } from "./store";
import type { Entry } from "./transcript";

/** A session's key starts with this, in `localStorage` for its `Summary` and in the database for its `Work`. */
const SESSION = "session.";
/** The key of this tab's session. */
const CURRENT = "current";
/** Where the first release kept its one session, as inputs to run again. */
const FIRST_RELEASE = "shell";

export interface Work {
  /** The library's snapshot of the settings and the bindings. */
  values: string | null;
  board: Board;
  /** Those that are not at their defaults. A session with no values starts with them. */
  settings: Record<string, string>;
  /** The inputs that ran, as a script for `save`, and then those that were stopped. */
  inputs: string | null;
  cutShort: string;
  files: Map<string, string>;
  entries: Entry[];
  /** Inputs of the first release's session that have yet to give their values. */
  pending: string[];
}

export interface Summary {
  key: string;
  time: number;
  /** The start of the last input, if there was one. */
  last: string;
  draft: Draft;
  /** The session that it is a copy of, whose work stands in until its own is written. */
  original: string | undefined;
}

function noWork(): Work {
  return {
    values: null,
    board: DEFAULT_BOARD,
    settings: {},
    inputs: null,
    cutShort: "",
    files: new Map(),
    entries: [],
    pending: [],
  };
}

/** The latest first. */
export function summaries(): Summary[] {
  const all = keys(SESSION).flatMap((key) => load<Summary>("localStorage", key) ?? []);
  return all.filter(({ draft }) => typeof draft?.typed === "string").sort((a, b) => b.time - a.time);
}

/** This tab's session, or for a new tab the latest. */
export function currentKey(): string {
  return load<string>("sessionStorage", CURRENT) ?? summaries()[0]?.key ?? newKey();
}

export function newKey(): string {
  return SESSION + crypto.getRandomValues(new Uint32Array(2)).join("-");
}

export async function remove(key: string): Promise<void> {
  store("localStorage", key, undefined);
  await succeeds(() => del(key, DATABASE));
}

export function loadFirstRelease(): { typed: string; history: string[]; pending: string[] } | undefined {
  const kept = load<Record<string, unknown>>("localStorage", FIRST_RELEASE);
  const typed = typeof kept?.draft === "string" ? kept.draft : "";
  return kept && { typed, history: strings(kept.history), pending: strings(kept.session) };
}

export function removeFirstRelease(): void {
  store("localStorage", FIRST_RELEASE, undefined);
}

function lastOf({ pending, entries }: Work): string {
  return (pending.at(-1) ?? entries.at(-1)?.text ?? "").trim().slice(0, 200);
}

async function succeeds(write: () => Promise<void>): Promise<boolean> {
  try {
    await write();
    return true;
  } catch {
    return false;
  }
}

export class StoredSession {
  readonly summary: Summary;
  /** What was stored. Nothing is written before this is known. */
  readonly work: Promise<Work>;
  #isCopyDue = false;
  #release = () => {};

  /** `unstored` is the session's work, if that is newer than what the browser took. */
  constructor(key: string, unstored?: Work) {
    const blank = { key, time: 0, last: "", draft: { typed: "" }, original: undefined };
    this.summary = summaries().find((summary) => summary.key === key) ?? blank;
    store("sessionStorage", CURRENT, key);
    this.work = this.#open(unstored);
  }

  /** Whether it has nothing but a draft. */
  get isBlank(): boolean {
    return !this.summary.last;
  }

  /** False if the browser refuses, here and below. */
  async keepDraft(draft: Draft): Promise<boolean> {
    this.summary.draft = draft;
    await this.work;
    return (!this.#isCopyDue || (await this.keepWork())) && this.#keepSummary();
  }

  /** Stores `work` as it now is. */
  async keepWork(): Promise<boolean> {
    const [work, summary] = [await this.work, this.summary];
    if (this.#isCopyDue) {
      [this.#isCopyDue, summary.original, summary.key] = [false, summary.key, newKey()];
      store("sessionStorage", CURRENT, summary.key);
      this.#claim();
    }
    summary.last = lastOf(work);
    this.#keepSummary();
    return succeeds(() => set(summary.key, work, DATABASE));
  }

  /** Lets another tab have it. One that is blank is removed. */
  async close(): Promise<void> {
    await this.work;
    if (!this.#isCopyDue && this.isBlank) await remove(this.summary.key);
    this.#release();
  }

  #keepSummary(): boolean {
    this.summary.time = Date.now();
    return store("localStorage", this.summary.key, this.summary);
  }

  async #open(unstored: Work | undefined): Promise<Work> {
    const { key, original = key } = this.summary;
    this.#isCopyDue = !(await this.#claim());
    try {
      const work = unstored ?? {
        ...noWork(),
        ...((await get<Work>(key, DATABASE)) ?? (await get<Work>(original, DATABASE))),
      };
      this.summary.last = lastOf(work);
      return work;
    } catch {
      // What cannot be read now is not written over.
      this.#isCopyDue ||= !this.isBlank;
      return noWork();
    }
  }

  /** Takes the session's lock until `close`. False if another tab has it, or if the page is given no locks. */
  #claim(): Promise<boolean> {
    return new Promise((settle) => {
      const hold = (lock: Lock | null) => {
        settle(lock !== null);
        return (
          lock &&
          new Promise<void>((release) => {
            this.#release = release;
          })
        );
      };
      if (!navigator.locks) settle(false);
      else
        navigator.locks.request(`shapesh.${this.summary.key}`, { ifAvailable: true }, hold).catch(() => settle(false));
    });
  }
}
