// A blueprint on show: its picture, over lists whose rows mark their places on it.

import { button, type Child, fill, h, save } from "./dom";
import { Floors } from "./floors";
import { prose } from "./prose";
import type { Blueprint, Mark, Port } from "./protocol";
import { loadView, needsView, section, stepView } from "./views";

const KEY = "Point at a row to mark it. A machine has its step's number, and a belt the colour of what it carries.";

export class BlueprintPanel {
  #floors: Floors;
  #picture = h("div", "picture");
  #summary = h("div");
  #lists = h("div", "lists");
  /** The marks of the row that was last pressed or focused. They come back when the mouse leaves another. */
  #chosen: Mark[] = [];
  readonly element = h("div", "blueprint", this.#summary, this.#picture, this.#lists);

  constructor(name: string) {
    this.#floors = new Floors(`${name}-floor`);
  }

  /** `controls` gives the fields that choose what feeds an input. */
  show(blueprint: Blueprint, controls: (port: Port) => Child = () => null): void {
    const { board, picture, size, needs, notes } = blueprint;
    const focused = this.#lists.contains(document.activeElement) && document.activeElement;
    const totals = (title: string, loads: Blueprint["takes"]) =>
      section(
        title,
        "amounts",
        loads.map((load) => loadView(load, board)),
      );
    fill(
      this.#summary,
      h("p", "lead", ...prose(size)),
      needsView(needs),
      ...notes.map((note) => h("p", "note", ...prose(note))),
      h("div", "totals", totals("It makes", blueprint.makes), totals("It takes", blueprint.takes)),
    );

    const finding =
      (kind: string) =>
      ([message, marks]: [string, Mark[]], index: number) =>
        this.#marking(
          h("li", kind, kind === "is-false" && h("span", "number", `${index + 1}`), h("p", {}, ...prose(message))),
          marks,
        );
    const port =
      (isInput: boolean) =>
      ([port, marks]: [Port, Mark[]]) => {
        const loads = port.loads.map((load) => loadView(load, board));
        const about = h("small", {}, port.place, port.label && `, by the label “${port.label}”`);
        const load = loads.length > 0 ? h("ol", "amounts", ...loads) : h("small", {}, "Nothing passes here.");
        return this.#marking(h("li", {}, h("b", {}, port.title), about, load, isInput && controls(port)), marks);
      };
    fill(
      this.#lists,
      picture &&
        h(
          "p",
          "key",
          h("small", {}, KEY),
          button("Save picture", () => save("blueprint.svg", picture.svg)),
        ),
      section("Faults", "findings", blueprint.faults.map(finding("is-false"))),
      section("Bottleneck", "findings", blueprint.bottlenecks.map(finding("is-unknown"))),
      section("Inputs", "ports", blueprint.inputs.map(port(true))),
      section("Outputs", "ports", blueprint.outputs.map(port(false))),
      section(
        "Steps",
        "steps",
        blueprint.steps.map(([step, marks]) => this.#marking(stepView(step, board), marks)),
      ),
    );
    this.#chosen = [];
    this.#picture.hidden = !picture;
    if (picture) this.#floors.show(picture);
    if (!this.#picture.firstChild) this.#picture.append(this.#floors.element);
    // A field outlives the row that it stood in.
    if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
  }

  #marking(row: HTMLElement, marks: Mark[]): HTMLElement {
    if (marks.length === 0) return row;
    const choose = () => {
      this.#chosen = marks;
      this.#floors.mark(marks);
      for (const other of this.#lists.querySelectorAll(".marking")) other.ariaCurrent = other === row ? "true" : null;
    };
    row.tabIndex = 0;
    row.classList.add("marking");
    row.onclick = choose;
    row.addEventListener("focusin", choose);
    row.onpointerenter = ({ pointerType }) => pointerType === "mouse" && this.#floors.mark(marks);
    row.onpointerleave = () => this.#floors.mark(this.#chosen);
    return row;
  }
}
