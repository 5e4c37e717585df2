// Verdicts, stories, recipes and production lines as elements.

import { OPTIONS } from "./address";
import { type Child, capitalised, h } from "./dom";
import { figuresView, shapeView } from "./pictures";
import { prose } from "./prose";
import type { Board, Line, Load, Recipe, Sheet, Step, Verdict } from "./protocol";

const SIGNS = { true: "✓", false: "✕", unknown: "?" };
const ANSWERS = { true: "Can be made", false: "Cannot be made", unknown: "Unknown" };

export function signView(answer: boolean | null, heading: string, reason: Child[], more?: Child): HTMLElement {
  return h(
    "div",
    `verdict is-${answer ?? "unknown"}`,
    h("span", { class: "sign", "aria-hidden": "true" }, SIGNS[`${answer ?? "unknown"}`]),
    h("div", {}, h("strong", {}, heading), h("p", {}, ...reason)),
    more,
  );
}

export function verdictView({ craftable, reason, figures }: Verdict): HTMLElement {
  const heading = ANSWERS[`${craftable ?? "unknown"}`];
  return signView(craftable, heading, reason ? prose(reason) : ["\u00a0"], craftable === false && figuresView(figures));
}

export function sheetView({ heading, story, sections }: Sheet): HTMLElement {
  const key = "Scaffolding is drawn in outline, what shatters or drops is framed, and a dashed line is a cut.";
  const views = sections.map(([label, text, figures], index) => {
    const words = story && index === 0 ? `${text} ${key}` : text;
    return h(
      "section",
      {},
      label && h("span", "number", label),
      words && h("p", {}, ...prose(words)),
      figuresView(figures),
    );
  });
  return h(
    "div",
    "sheet",
    heading && h("p", "lead", ...prose(story ? heading.replace(/^true: /, "") : heading)),
    ...views,
  );
}

export function proofView({ proof, answer }: Recipe | Line): HTMLElement {
  return h("span", "minimal" in answer && answer.minimal ? "proof is-true" : "proof is-unknown", proof);
}

/** A list under a title, or nothing if it is empty. */
export function section(title: string, kind: string, items: HTMLElement[]): Child {
  return items.length > 0 && h("section", {}, h("div", "stage", h("h3", {}, title)), h("ol", kind, ...items));
}

export function stepView({ label, machine, count, remarks, inputs, outputs }: Step, board: Board): HTMLElement {
  const piece = ({ code, notes, isUsed }: Step["inputs"][number]) => {
    const view = shapeView(code, board, notes);
    view.classList.toggle("unused", !isUsed);
    return view;
  };
  return h(
    "li",
    "step",
    h("span", "number", label),
    h(
      "span",
      "operation",
      h("b", {}, machine),
      count && h("strong", {}, count),
      ...remarks.map((remark) => h("small", {}, remark)),
    ),
    h("span", "inputs", ...inputs.map(piece)),
    inputs.length + outputs.length > 0 && h("span", { class: "arrow", role: "img", "aria-label": "gives" }, "→"),
    h("span", "outputs", ...outputs.map(piece)),
  );
}

export function swatch(colour: string): HTMLElement {
  const [, , rgb = []] = OPTIONS.colours.find(([name]) => name === colour) ?? [];
  return h("span", { class: "swatch", style: `background: rgb(${rgb.join(" ")})` });
}

export function loadView({ name, isPaint, amount, note }: Load, board: Board): HTMLElement {
  const what = isPaint ? h("span", "shape", swatch(name), `${capitalised(name)} paint`) : shapeView(name, board);
  return h("li", {}, what, h("span", "amount", h("b", {}, amount), h("small", {}, note)));
}

/** Each is named as in the game, with whether the player has said that it is locked. */
export function needsView(needs: [string, isLocked: boolean][]): HTMLElement {
  const names = needs.map(([name, isLocked]) => (isLocked ? h("b", "locked", `${name} (locked in your game)`) : name));
  const listed = names.flatMap((name, index) => [index > 0 && ", ", name]);
  return h("p", "needs", "To unlock: ", ...(needs.length > 0 ? listed : ["nothing"]), ".");
}

export function recipeView({ stages, board, standIn }: Recipe): HTMLElement {
  const views = stages.flatMap(([title, parts, steps]) => [
    title && h("div", "stage", h("h3", {}, title), figuresView(parts)),
    h("ol", "steps", ...steps.map((step) => stepView(step, board))),
  ]);
  return h("div", "recipe", ...views, standIn && h("p", "note", `${standIn}.`));
}

export function lineView(line: Line): HTMLElement {
  const { board, goals, rate, totals, needs } = line;
  const loads = (title: string, all: Load[]) =>
    section(
      title,
      "amounts",
      all.map((load) => loadView(load, board)),
    );
  return h(
    "div",
    {},
    h(
      "p",
      "lead",
      `For ${rate} a minute${goals.length > 1 ? " in all" : ""}, build ${totals.replace(/^(?!\d)/, "nothing; ").replace(/; $/, "")}.`,
    ),
    needsView(needs.map((name) => [name, false])),
    line.rateProof && h("p", {}, ...prose(line.rateProof)),
    line.standIn && h("p", "note", `${line.standIn}.`),
    goals.length > 1 && loads("Goals", goals),
    loads("Start shapes", line.supplies),
    section(
      "Machines",
      "steps",
      line.stages.map((step) => stepView(step, board)),
    ),
    loads("Paint", line.paints),
    loads("Trash", line.trash),
  );
}
