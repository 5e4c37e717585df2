// What goes into a blueprint that is checked: a shape or a paint for all its inputs, for one port, or for one end.

import { OPTIONS } from "./address";
import { button, capitalised, fill, find, h } from "./dom";
import { textField } from "./fields";
import { clause } from "./prose";
import type { Port } from "./protocol";

type Kind = "feed" | "paint";
type Field = HTMLInputElement | HTMLSelectElement;

/** The condition of the rule for every input. */
const ANYWHERE = "";
/** A port with more ends than this is fed as a whole. */
const MOST_ENDS = 48;

function paints(first: string): HTMLOptionElement[] {
  return [new Option(first, ""), ...OPTIONS.colours.map(([name]) => new Option(capitalised(name), name))];
}

export class Feeds {
  /** The value of each condition, in the order in which they are tried. */
  #values: Record<Kind, Map<string, string>> = { feed: new Map(), paint: new Map() };
  /** They outlive each result, so that nothing that is being typed is lost. */
  #controls = new Map<string, HTMLElement>();
  #fields: [Field, Kind, places: string[]][] = [];
  #changed: () => void;
  #faultOf: (code: string) => string | undefined;

  constructor(changed: () => void, faultOf: (code: string) => string | undefined) {
    [this.#changed, this.#faultOf] = [changed, faultOf];
    fill(find("select", "paint"), ...paints("As labelled"));
    find("button", "no-feeds").onclick = () => {
      this.rules = { feed: [], paint: [] };
      changed();
    };
  }

  /** As the flags of those names take them. */
  get rules(): Record<Kind, string[]> {
    const rules = (kind: Kind) => {
      const last = [...this.#values[kind]].sort(([a], [b]) => Number(a === ANYWHERE) - Number(b === ANYWHERE));
      return last.map(([place, value]) => (place ? `${value}@${place}` : value));
    };
    return { feed: rules("feed"), paint: rules("paint") };
  }

  get generalRules(): Record<Kind, string[]> {
    const rules = (kind: Kind) => this.rules[kind].filter((rule) => !rule.includes("@"));
    return { feed: rules("feed"), paint: rules("paint") };
  }

  set rules(rules: Record<Kind, string[]>) {
    for (const kind of ["feed", "paint"] as const) {
      const values = new Map<string, string>();
      for (const [value = "", place = ANYWHERE] of rules[kind].map((rule) => rule.split(/@(.*)/s)))
        if (!values.has(place)) values.set(place, value);
      this.#values[kind] = values;
    }
    this.#controls.clear();
    this.#fields = [];
    fill(find("p", "feed-fault"));
    find("input", "feed").ariaInvalid = null;
    this.#watch(find("input", "feed"), "feed", [ANYWHERE], find("p", "feed-fault"));
    this.#watch(find("select", "paint"), "paint", [ANYWHERE]);
    this.#draw();
  }

  controls({ places, isPipe, title, place }: Port): HTMLElement | undefined {
    if (places.length === 0) return undefined;
    const [kind, key] = [isPipe ? "paint" : "feed", `${isPipe} ${places}`] as const;
    const row = (words: string, where: string, its: string[]) => {
      const label = { "aria-label": `Feed ${where}` };
      const field = isPipe ? h("select", label, ...paints("Not chosen")) : textField({ ...label, list: "raw-shapes" });
      const fault = h("p", { class: "fault", "aria-live": "polite" });
      this.#watch(field, kind, its, fault);
      return h("div", {}, h("label", "row", words, field), fault);
    };
    const whole = () => {
      const ends = h("div");
      const each = button(`Each ${isPipe ? "pipe" : "belt"} apart`, () => {
        const named = places.map((place) => [place.replaceAll("=", " ").replaceAll(",", ", "), place] as const);
        fill(ends, ...named.map(([where, place]) => row(where, where, [place])));
        ends.querySelector<HTMLElement>("input, select")?.focus();
      });
      if (places.length > 1 && places.length <= MOST_ENDS) ends.append(each);
      return h("div", "feeds", row("Feed", `${title}, ${place}`, places), ends);
    };
    const controls = this.#controls.get(key) ?? whole();
    this.#controls.set(key, controls);
    return controls;
  }

  /** A code that is at fault stays in its field, and changes nothing. */
  #watch(field: Field, kind: Kind, places: string[], fault?: HTMLElement): void {
    this.#fields.push([field, kind, places]);
    this.#drawField(field, kind, places);
    field.onchange = () => {
      const value = field.value.trim();
      const cause = kind === "feed" && value ? this.#faultOf(value) : undefined;
      field.ariaInvalid = cause ? "true" : null;
      if (fault) fill(fault, ...clause(cause ? `this is not fed in: ${cause}` : ""));
      if (cause) return;
      for (const place of places) value ? this.#values[kind].set(place, value) : this.#values[kind].delete(place);
      this.#draw();
      this.#changed();
    };
  }

  #draw(): void {
    for (const its of this.#fields) this.#drawField(...its);
    find("button", "no-feeds").hidden = this.#values.feed.size + this.#values.paint.size === 0;
  }

  #drawField(field: Field, kind: Kind, places: string[]): void {
    if (field.ariaInvalid) return;
    const values = new Set(places.map((place) => this.#values[kind].get(place) ?? ""));
    field.value = values.size === 1 ? [...values].join() : "";
    if (places[0] !== ANYWHERE) field.setAttribute("placeholder", values.size > 1 ? "They differ" : "Shape code");
  }
}
