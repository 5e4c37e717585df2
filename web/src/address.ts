// The question as the address holds it: `#solve=cc--:cc--&scenario=normal`. Its names are the command line's.

import { ask } from "./library";
import { type Board, messageOf, type Question } from "./protocol";

const VIEWS = ["solve", "plan", "shell"] as const;
const SETTINGS = ["scenario", "layers", "parts", "factory", "accept", "rate", "minimise"] as const;
/** The settings that the language has too. */
const RULES = SETTINGS.slice(0, SETTINGS.indexOf("rate"));

export type View = (typeof VIEWS)[number];
export type Setting = (typeof SETTINGS)[number];

/** `text` is a code, or a script for the shell. A setting that is absent has its default. */
export type Address = { view: View; text: string } & { [name in Setting]?: string | undefined };

export const DEFAULT_BOARD: Board = [5, 4];
export const OPTIONS = ask("options", { board: DEFAULT_BOARD });

const CHOICES = {
  scenario: OPTIONS.scenarios.map(({ name }) => name),
  factory: OPTIONS.factories,
  accept: OPTIONS.accepts,
  minimise: OPTIONS.objectives,
};

function quoted(text: string): string {
  return `“${text.length > 40 ? `${text.slice(0, 40)}…` : text}”`;
}

/** Why a link's value cannot be used, if it cannot. A bad rate is reported beside its field. */
function faultOf(name: Setting, value: string): string | undefined {
  if (name === "rate") return;
  if (name !== "layers" && name !== "parts") {
    return CHOICES[name].includes(value) ? undefined : `choose from ${CHOICES[name].join(", ")}`;
  }
  if (!/^\d{1,9}$/.test(value)) return "it is not a number from 1 to 20";
  try {
    ask("options", { board: name === "layers" ? [Number(value), 1] : [1, Number(value)] });
    return;
  } catch (error) {
    return messageOf(error);
  }
}

/** What can be used of a link, and a sentence for each part that cannot. */
export function parse(hash: string): { address: Address; faults: string[] } {
  const address: Address = { view: "solve", text: "" };
  const faults: string[] = [];
  // A plus in a script is an operator.
  for (const [name, value] of new URLSearchParams(hash.replace(/^#/, "").replaceAll("+", "%2B"))) {
    const view = VIEWS.find((known) => known === name);
    const setting = SETTINGS.find((known) => known === name);
    const fault = setting && faultOf(setting, value);
    if (view) Object.assign(address, { view, text: value });
    else if (!setting) faults.push(`The link's ${quoted(name)} is ignored: write #solve=CODE, #plan=CODE or #shell.`);
    else if (fault) faults.push(`The link's ${setting} ${quoted(value)} is ignored: ${fault}.`);
    else address[setting] = value;
  }
  const unused = SETTINGS.filter((name) => address.view === "shell" && name in address && !RULES.includes(name));
  faults.push(...unused.map((name) => `The link's ${name} is ignored: in the shell, it is an argument of plan.`));
  return { address, faults: faults.slice(0, 3) };
}

/** A link's script, under the `set` lines for its rules. */
export function scriptOf(address: Address): string {
  return (
    RULES.map((name) => (address[name] === undefined ? "" : `set ${name} ${address[name]}\n`)).join("") + address.text
  );
}

export function format(address: Address): string {
  const pair = (name: string, value: string) => `${new URLSearchParams([[name, value]])}`;
  const settings = SETTINGS.flatMap((name) => (address[name] === undefined ? [] : pair(name, address[name])));
  const pairs = [address.text ? pair(address.view, address.text) : address.view, ...settings];
  return `#${pairs.join("&").replaceAll("%3A", ":").replaceAll("+", "%20")}`;
}

export function questionOf(address: Address): Question {
  const [layers, parts] = OPTIONS.scenarios.find(({ name }) => name === address.scenario)?.board ?? DEFAULT_BOARD;
  return {
    code: address.text,
    board: [Number(address.layers ?? layers), Number(address.parts ?? parts)],
    factory: address.factory ?? (address.view === "plan" ? "game" : "puzzle"),
    accept: address.accept ?? "exact",
    isHeightOpen: address.view === "plan" && address.scenario === undefined && address.layers === undefined,
  };
}

/** The same question in a scenario. */
export function inScenario(address: Address, scenario: string | undefined): Address {
  return { ...address, scenario, layers: undefined, parts: undefined };
}

/** The same question on a board, by the name of its scenario if it has one. */
export function onBoard(address: Address, board: Board): Address {
  const scenario = OPTIONS.scenarios.find((scenario) => `${scenario.board}` === `${board}`)?.name;
  return scenario ? inScenario(address, scenario) : { ...address, layers: `${board[0]}`, parts: `${board[1]}` };
}

/** Whether the code is a shape on the address's board. */
export function fits(address: Address): boolean {
  try {
    ask("read", questionOf(address));
    return true;
  } catch {
    return false;
  }
}
