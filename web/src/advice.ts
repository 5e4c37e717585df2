// Changes of settings that a message advises. A button sends one up to the view that it stands in.

import { OPTIONS } from "./address";
import { button, capitalised } from "./dom";
import type { SettingName } from "./protocol";

/** A value may be missing or stand for any, as `N` does. `feed` and `paint` are fields of the check. */
export type Advice = [name: SettingName | "feed" | "paint", value: string | undefined][];

const NAMES = [...OPTIONS.settings.map(({ name }) => name), "feed", "paint"] as const;

export const TITLES: Partial<Record<Advice[number][0], string>> = {
  from: "Start shapes",
  ops: "Operations",
  supply: "Limited supplies",
  time: "Seconds to search",
  work: "Fixed work",
  "layout-time": "Seconds to lay out",
  feed: "Feed every belt",
  paint: "Feed every pipe",
};

const FLAG = `--(?:${NAMES.join("|")})\\b(?: (?:\\d+|hex|normal)\\b)?`;
/** A run of flags, such as `--parts 6 --layers 7`, with any other spelling of it in brackets. */
export const FLAGS = `${FLAG}(?: ${FLAG})*(?: \\(${FLAG}\\))?`;

/** Reads a run of flags, or what stands between backticks, such as `set layers 4; set parts 6` or `factory game`. */
export function adviceOf(text: string): Advice | undefined {
  const parts = text.startsWith("--") ? text.replace(/ \(.*/, "").split(/ (?=--)/) : text.split("; ");
  const advice = parts.flatMap((part): Advice => {
    const [, mark, word, value] = /^(--|set )?([a-z-]+)(?: (.+))?$/.exec(part) ?? [];
    const name = NAMES.find((known) => known === word);
    // A lone word is more likely the user's own, unless no name could be spelt so.
    return name && (value || mark === "--" || name.includes("-")) ? [[name, value]] : [];
  });
  return advice.length === parts.length ? advice : undefined;
}

export function asStatements(advice: Advice): string {
  return advice.map(([name, value]) => `set ${name} ${value ?? ""}`.trim()).join("; ");
}

export function inWords(advice: Advice): string {
  const words = ([name, value]: Advice[number]) => {
    const title = TITLES[name] ?? capitalised(name);
    if (!value || /CODE|^N$/.test(value)) return title;
    if (name === "rate" && value === "max") return "the highest rate";
    if (name === "scenario") return `the ${value} scenario`;
    return name === "layers" || name === "parts" ? `${value} ${name}` : `${title}: ${value}`;
  };
  return advice.map(words).join(" and ");
}

export function adviceButton(label: string, advice: Advice): HTMLElement {
  const send = () => element.dispatchEvent(new CustomEvent("advice", { detail: advice, bubbles: true }));
  const element: HTMLElement = button(label, send, "advice");
  return element;
}

export function onAdvice(view: Element, take: (advice: Advice, source: Element) => void): void {
  view.addEventListener("advice", (event) => take((event as CustomEvent<Advice>).detail, event.target as Element));
}
