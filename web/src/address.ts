// The question as the address holds it: `#solve=cc--:cc--&scenario=normal`. Its names are the command line's.

import { ask } from "./library";
import type { Board, Question, Resolved, SettingName } from "./protocol";

export const VIEWS = ["solve", "plan", "check", "shell"] as const;
export type View = (typeof VIEWS)[number];

/** The parts that may repeat: a line's other goals, each as `CODE` or `CODE@RATE`, and a check's rules for feeding. */
const LISTS = ["also", "feed", "paint"] as const;

type Settings = { [name in SettingName]?: string | undefined };
type Lists = { [name in (typeof LISTS)[number]]?: string[] | undefined };
/** `text` is a code, a blueprint or a script, and `result` a packed recipe or plan. An absent setting has its default. */
export type Address = { view: View; text: string; result?: string | undefined } & Settings & Lists;
export type Size = Pick<Address, "scenario" | "layers" | "parts">;

/** `isAmendment` marks a change that takes the last one's place in the browser's history. */
export type Change = (change: Partial<Address>, isAmendment?: boolean) => void;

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
  "without",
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
    const list = LISTS.find((known) => known === name);
    if (view) Object.assign(address, { view, text: value });
    else if (list) address[list] = [...(address[list] ?? []), value];
    else if (name === "result") address.result = value;
    else if (setting) address[setting] = value === "default" ? undefined : value;
    else faults.push(`The link's ${quoted(name)} is ignored: write #solve=CODE, #plan=CODE, #check or #shell.`);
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
  const lists = LISTS.flatMap((name) => address[name]?.map((value) => pair(name, value)) ?? []);
  const result = address.result === undefined ? [] : [pair("result", address.result)];
  const pairs = [address.text ? pair(address.view, address.text) : address.view, ...lists, ...settings, ...result];
  return `#${pairs.join("&").replaceAll("%3A", ":").replaceAll("+", "%20")}`;
}

/** It leaves out any that is at fault. */
export function settingsOf(address: Address): Record<string, string> {
  const { faults } = resolve(address);
  return Object.fromEntries(pairsOf(address).filter(([name]) => !faults[name]));
}

export function questionOf(address: Address, code: string): Question {
  const plans = address.view === "plan";
  const goals = (address.also ?? []).map((goal) => goal.trim().replace(/@$/, ""));
  return {
    code,
    others: plans ? goals.filter((goal) => /^[^@]/.test(goal)) : [],
    settings: settingsOf(address),
    plans,
  };
}

export function inScenario(scenario: string | undefined): Size {
  return { scenario, layers: undefined, parts: undefined };
}

/** A board, by the name of its scenario if it has one. */
export function onBoard(board: Board): Size {
  const scenario = OPTIONS.scenarios.find(([, its]) => `${its}` === `${board}`)?.[0];
  return scenario ? inScenario(scenario) : { scenario, layers: `${board[0]}`, parts: `${board[1]}` };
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
