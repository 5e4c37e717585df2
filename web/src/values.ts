// The values that the shell shows, as elements.

import { format } from "./address";
import { button, copyButton, h, save } from "./dom";
import { shapeView, sourceOf } from "./pictures";
import { report } from "./prose";
import type { Value } from "./protocol";
import { lineView, proofView, recipeView, sheetView, verdictView } from "./views";

const MOST_LETTERS = 100_000;
/** A text that is longer than this is hard to select by touch. */
const LONG_TEXT = 80;

function textView(text: string): HTMLElement {
  const rest = text.length > MOST_LETTERS && button("Save all of it", () => save("output.txt", text));
  const tools = text.length > LONG_TEXT && h("div", "tools", copyButton(text), rest);
  return h("div", "text", h("pre", {}, text.slice(0, MOST_LETTERS), rest && "…"), tools);
}

export function valueView(value: Value): HTMLElement {
  switch (value.is) {
    case "shapes":
      return h("div", "shapes", ...value.shapes.map(([code, board]) => shapeView(code, board)));
    case "verdict":
      return verdictView(value);
    case "sheet":
      return sheetView(value);
    case "recipe":
    case "line": {
      const [label, name] = value.is === "line" ? ["Save table", "plan.txt"] : ["Save script", "recipe.shp"];
      const summary = h(
        "p",
        "summary",
        h("b", {}, value.heading),
        proofView(value),
        button(label, () => save(name, value.script)),
      );
      return h("div", "found", value.is === "line" ? lineView(value) : recipeView(value), summary);
    }
    case "blueprint": {
      const check = h("a", { href: format({ view: "check", text: value.string }) }, "Check it");
      const start = h(
        "pre",
        {},
        value.string.length > 2 * LONG_TEXT ? `${value.string.slice(0, LONG_TEXT)}…` : value.string,
      );
      return h("div", "text", start, h("div", "tools", copyButton(value.string), check));
    }
    case "file": {
      const isDrawn = value.path.endsWith(".svg") && value.text.length <= 10 * MOST_LETTERS;
      const picture = isDrawn && h("img", { src: sourceOf(value.text), alt: value.path });
      const saver = button(`Save ${value.path}`, () => save(value.path, value.text));
      return h("div", "file", picture, saver);
    }
    case "note":
      return h("p", "note", ...report(value.text));
    case "text":
      return textView(value.text);
    case "excerpt":
      return h("pre", {}, value.text);
    case "choice":
      return textView(value.boards.map((board) => board.join(" × ")).join(", "));
  }
}
