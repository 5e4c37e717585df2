// The question as the address holds it: `#solve=cc--:cc--&scenario=normal`. Its names are the command line's.

import { ask } from "./library";
import type { Board, Question, Resolved, SettingName } from "./protocol";

const VIEWS = ["solve", "plan", "shell"] as const;
export type View = (typeof VIEWS)[number];

/** `text` is a code, or a script for the shell. A setting that is absent has its default. */
export type Address = { view: View; text: string } & { [name in SettingName]?: string | undefined };

export const DEFAULT_BOARD: Board = ask("resolve", { settings: {}, plans: false }).board;
export const OPTIONS = ask("options", { board: DEFAULT_BOARD });

const SETTINGS = OPTIONS.settings.map(({ name }) => name);
/** The settings that are chosen from a list, where a value that is not on it could be neither shown nor mended. */
export const CHOSEN: SettingName[] = [
  "scenario",
  "layers",
  "parts",
  "factory",
  "accept",
  "minimise",
  "sandbox",
  "loose",
  "threads",
  "together",
];

function quoted(text: string): string {
  return `“${text.length > 40 ? `${text.slice(0, 40)}…` : text}”`;
}

function pairsOf(address: Address): [SettingName, string][] {
  return SETTINGS.flatMap((name) => (address[name] === undefined ? [] : [[name, address[name]]]));
}

/** The board and the values that the address's settings come to, and what is wrong with any. */
export function resolve(address: Address): Resolved {
  return ask("resolve", { settings: Object.fromEntries(pairsOf(address)), plans: address.view === "plan" });
}

/** What can be used of a link, and a sentence for each part that cannot. */
export function parse(hash: string): { address: Address; faults: string[] } {
  const address: Address = { view: "solve", text: "" };
  const faults: string[] = [];
  // A plus in a script is an operator.
  for (const [name, value] of new URLSearchParams(hash.replace(/^#/, "").replaceAll("+", "%2B"))) {
    const view = VIEWS.find((known) => known === name);
    const setting = SETTINGS.find((known) => known === name);
    if (view) Object.assign(address, { view, text: value });
    else if (setting) address[setting] = value === "default" ? undefined : value;
    else faults.push(`The link's ${quoted(name)} is ignored: write #solve=CODE, #plan=CODE or #shell.`);
  }
  const refused = resolve(address).faults;
  for (const [name, value] of pairsOf(address)) {
    if (!refused[name] || !(CHOSEN.includes(name) || address.view === "shell")) continue;
    faults.push(`The link's ${name} ${quoted(value)} is ignored: ${refused[name]}.`);
    delete address[name];
  }
  return { address, faults: faults.slice(0, 3) };
}

/** A link's script, under the `set` lines for its settings. */
export function scriptOf(address: Address): string {
  return (
    pairsOf(address)
      .map(([name, value]) => `set ${name} ${value.replaceAll("\n", " ")}\n`)
      .join("") + address.text
  );
}

export function format(address: Address): string {
  const pair = (name: string, value: string) => `${new URLSearchParams([[name, value]])}`;
  const settings = pairsOf(address).map(([name, value]) => pair(name, value));
  const pairs = [address.text ? pair(address.view, address.text) : address.view, ...settings];
  return `#${pairs.join("&").replaceAll("%3A", ":").replaceAll("+", "%20")}`;
}

/** It leaves out any setting that is at fault. */
export function questionOf(address: Address, code: string): Question {
  const { faults } = resolve(address);
  const settings = Object.fromEntries(pairsOf(address).filter(([name]) => !faults[name]));
  return { code, settings, plans: address.view === "plan" };
}

/** The same question in a scenario. */
export function inScenario(address: Address, scenario: string | undefined): Address {
  return { ...address, scenario, layers: undefined, parts: undefined };
}

/** The same question on a board, by the name of its scenario if it has one. */
export function onBoard(address: Address, board: Board): Address {
  const scenario = OPTIONS.scenarios.find(([, its]) => `${its}` === `${board}`)?.[0];
  return scenario ? inScenario(address, scenario) : { ...address, layers: `${board[0]}`, parts: `${board[1]}` };
}

/** Whether the code is a shape on the address's board. */
export function fits(address: Address): boolean {
  try {
    ask("read", { code: address.text, board: resolve(address).board });
    return true;
  } catch {
    return false;
  }
}
