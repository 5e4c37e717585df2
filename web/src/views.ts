// Verdicts, stories, recipes and production lines as elements.

import { type Child, capitalised, counted, h } from "./dom";
import { codeView, figuresView, shapeView } from "./pictures";
import type { Board, Line, Operation, Recipe, Row, Sheet, StepView, Verdict } from "./protocol";

const ANSWERS = { true: ["✓", "Can be made"], false: ["✕", "Cannot be made"], unknown: ["?", "Unknown"] } as const;

/** A word that is a code of three parts or more, in either notation. */
const CODE = /(?<![^ ])((?:[-SPc]{3,}|(?:[A-Zc-][a-z-]){3,})(?::[\w-]+)*)(?![^ ,.;:])/;

/** The library's words as a sentence. A code is set apart, so that no line breaks at its dashes. */
function prose(text: string): Child[] {
  const pieces = text.replace(/^(?!(swap|stack|rotate|cut|paint|c+)\b)[a-z]+\b/, capitalised).split(CODE);
  return pieces.map((piece, index) => (index % 2 ? codeView(piece) : piece));
}

export function verdictView({ craftable, reason, figures }: Verdict): HTMLElement {
  const answer = craftable === null ? "unknown" : (`${craftable}` as const);
  const [sign, words] = ANSWERS[answer];
  return h(
    "div",
    `verdict is-${answer}`,
    h("span", { class: "sign", "aria-hidden": "true" }, sign),
    h("div", {}, h("strong", {}, words), h("p", {}, ...prose(`${reason}.`))),
    answer === "false" && figuresView(figures),
  );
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

function stepView(
  label: string,
  title: string,
  remark: Child,
  operation: Operation,
  board: Board,
  from: string[] = [],
) {
  const inputs = operation.inputs.map((code, input) => shapeView(code, board, from[input]));
  const outputs = operation.outputs.map((code) => shapeView(code, board));
  return h(
    "li",
    "step",
    h("span", "number", label),
    h("span", "operation", h("b", {}, title), operation.colour && h("span", {}, operation.colour), remark),
    h("span", "inputs", ...inputs),
    h("span", { class: "arrow", role: "img", "aria-label": "gives" }, "→"),
    h("span", "outputs", ...outputs),
  );
}

export function recipeView({ stages, board, standIn }: Recipe): HTMLElement {
  const entryView = ({ first, count, operation, madeBy, remark }: StepView) => {
    const label = count > 1 ? `${first + 1}–${first + count}` : `${first + 1}`;
    const title = count > 1 ? `${operation.name} ×${count}` : operation.name;
    const from = madeBy.map((step) => (step === null ? "start" : `step ${step + 1}`));
    return stepView(label, title, remark && h("small", {}, remark), operation, board, from);
  };
  const views = stages.flatMap(([title, parts, entries]) => [
    title && h("div", "stage", h("h3", {}, title), figuresView(parts)),
    h("ol", "steps", ...entries.map(entryView)),
  ]);
  return h("div", {}, ...views, standIn && h("p", "note", `${standIn}.`));
}

export function lineView(line: Line): HTMLElement {
  const { board, supplies, stages, paints, trash } = line;
  const amount = (what: Child, figure: string, rest: string) =>
    h("li", {}, what, h("span", "amount", h("b", {}, figure), h("small", {}, rest)));
  const group = (title: string, kind: string, items: HTMLElement[]) =>
    items.length > 0 && h("section", {}, h("div", "stage", h("h3", {}, title)), h("ol", kind, ...items));
  const starts = supplies.map(([code, extractors, rate]) =>
    amount(shapeView(code, board), counted(extractors, "extractor"), `${rate} a minute`),
  );
  const steps = stages.map(([operation, machines, rate], index) => {
    const load = h("small", {}, h("strong", {}, counted(machines, "machine")), `${rate} a minute`);
    return stepView(`${index + 1}`, operation.name, load, operation, board);
  });
  const paint = ([words, mixers, litres]: Row<string>) =>
    amount(null, words, `${mixers ? `${counted(mixers, "mixer")}, ` : ""}${litres} litres a minute`);
  const spares = trash.map(([code, , rate]) => amount(shapeView(code, board), rate, "a minute"));
  return h(
    "div",
    {},
    h("p", "lead", `For ${line.rate} a minute, build ${line.totals || "nothing"}.`),
    h("p", {}, `${capitalised(line.needs)}.`),
    line.rateProof && h("p", {}, `${capitalised(line.rateProof)}.`),
    line.standIn && h("p", "note", `${line.standIn}.`),
    group("Start shapes", "amounts", starts),
    group("Machines", "steps", steps),
    group("Paint", "amounts", paints.map(paint)),
    group("Trash", "amounts", spares),
  );
}
