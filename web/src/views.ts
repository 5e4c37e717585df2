// Verdicts, stories, recipes and production lines as elements.

import { type Child, capitalised, counted, h } from "./dom";
import { codeView, figuresView, shapeView } from "./pictures";
import type { Board, Entry, Line, Operation, Recipe, Sheet, Verdict } from "./protocol";

const ANSWERS = { true: ["✓", "Can be made"], false: ["✕", "Cannot be made"], unknown: ["?", "Unknown"] } as const;

/** A word that is a code of three parts or more, in either notation. */
const CODE = /(?<![^ ])((?:[-SPc]{3,}|(?:[A-Zc-][a-z-]){3,})(?::[\w-]+)*)(?![^ ,.;:])/;

/** The library's words as a sentence. A code is set apart, so that no line breaks at its dashes. */
function prose(text: string): Child[] {
  const pieces = text.replace(/^(?!(swap|stack|rotate|cut|paint|c+)\b)[a-z]+\b/, capitalised).split(CODE);
  return pieces.map((piece, index) => (index % 2 ? codeView(piece) : piece));
}

export function verdictView({ answer, reason, figures }: Verdict): HTMLElement {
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
  const views = sections.map(({ label, text, figures }, index) => {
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

export function proofView({ proof, minimal }: Recipe | Line): HTMLElement {
  return h("span", minimal ? "proof is-true" : "proof is-unknown", proof);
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
  const entryView = ({ first, count, operation, madeBy, remark }: Entry) => {
    const label = count > 1 ? `${first + 1}–${first + count}` : `${first + 1}`;
    const title = count > 1 ? `${operation.name} ×${count}` : operation.name;
    const from = madeBy.map((step) => (step === null ? "start" : `step ${step + 1}`));
    return stepView(label, title, remark && h("small", {}, remark), operation, board, from);
  };
  const views = stages.flatMap(({ title, parts, entries }) => [
    title && h("div", "stage", h("h3", {}, title), figuresView(parts)),
    h("ol", "steps", ...entries.map(entryView)),
  ]);
  return h("div", {}, ...views, standIn && h("p", "note", `${standIn}.`));
}

/** What a line takes, such as "4 extractors, 4 machines". */
export function totalsOf({ supplies, stages, mixes }: Line): string {
  const counts = {
    extractor: supplies.reduce((sum, { extractors }) => sum + extractors, 0),
    machine: stages.reduce((sum, { machines }) => sum + machines, 0),
    mixer: mixes.reduce((sum, { mixers }) => sum + mixers, 0),
  };
  const totals = Object.entries(counts).flatMap(([noun, count]) => (count > 0 ? counted(count, noun) : []));
  return totals.join(", ") || "nothing";
}

export function lineView(line: Line): HTMLElement {
  const { board, supplies, stages, pumped, mixes, trash } = line;
  const amount = (what: Child, figure: string, rest: string) =>
    h("li", {}, what, h("span", "amount", h("b", {}, figure), h("small", {}, rest)));
  const group = (title: string, kind: string, items: HTMLElement[]) =>
    items.length > 0 && h("section", {}, h("div", "stage", h("h3", {}, title)), h("ol", kind, ...items));
  const starts = supplies.map(({ code, extractors, rate }) =>
    amount(shapeView(code, board), counted(extractors, "extractor"), `${rate} a minute`),
  );
  const steps = stages.map(({ operation, machines, rate }, index) => {
    const load = h("small", {}, h("strong", {}, counted(machines, "machine")), `${rate} a minute`);
    return stepView(`${index + 1}`, operation.name, load, operation, board);
  });
  const paints = [
    ...pumped.map(({ colour, rate }) => amount(null, `${colour}, pumped`, `${rate} litres a minute`)),
    ...mixes.map(({ colour, from, mixers, rate }) =>
      amount(null, `${colour}, from ${from.join(" and ")}`, `${counted(mixers, "mixer")}, ${rate} litres a minute`),
    ),
  ];
  const spares = trash.map(({ code, rate }) => amount(shapeView(code, board), rate, "a minute"));
  return h(
    "div",
    {},
    h("p", "lead", `For ${line.rate} a minute, build ${totalsOf(line)}.`),
    line.standIn && h("p", "note", `${line.standIn}.`),
    group("Start shapes", "amounts", starts),
    group("Machines", "steps", steps),
    group("Paint", "amounts", paints),
    group("Trash", "amounts", spares),
  );
}
