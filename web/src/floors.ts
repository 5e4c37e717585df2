// A blueprint's picture, one floor at a time, with some of its tiles marked.

import { fill, h } from "./dom";
import { Frame, showSvg } from "./frame";
import type { Mark, Picture } from "./protocol";

function svgElement<T extends keyof SVGElementTagNameMap>(tag: T, kind: string): SVGElementTagNameMap[T] {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  element.classList.add(kind);
  return element;
}

export class Floors {
  /** It holds every floor, and is moved behind a window of the size of one. */
  #image = h("img", { draggable: "false" });
  #overlay = svgElement("svg", "overlay");
  #shade = svgElement("path", "shade");
  #outline = svgElement("path", "marks");
  #window = h("div", "floor", this.#image, this.#overlay);
  #choices = h("div", { class: "tabs", role: "radiogroup", "aria-label": "Floor" });
  #frame = new Frame("Blueprint", this.#window, this.#choices);
  #group: string;
  #picture: Picture | undefined;
  #floor = 0;
  #marks: Mark[] = [];
  readonly element = this.#frame.element;

  /** `group` is a name that no other buttons of the page have. */
  constructor(group: string) {
    this.#group = group;
    this.#overlay.append(this.#shade, this.#outline);
  }

  /** Another picture of the same blueprint keeps the floor and the zoom. */
  show(picture: Picture): void {
    const [width, height] = picture.floor;
    const isSame =
      `${picture.floor} ${picture.floors.length}` === `${this.#picture?.floor} ${this.#picture?.floors.length}`;
    [this.#picture, this.#marks] = [picture, []];
    if (!isSame) {
      this.#floor = 0;
      this.#frame.setScale(undefined, width);
    }
    showSvg(this.#image, picture.svg);
    this.#window.style.setProperty("--aspect", `${width / height}`);
    const choice = ([floor]: Picture["floors"][number], index: number) => {
      const input = h("input", { type: "radio", name: this.#group, "aria-label": `Floor ${floor}` });
      input.onchange = () => {
        this.#floor = index;
        this.#draw();
      };
      return h("label", {}, input, index === 0 ? `Floor ${floor}` : `${floor}`);
    };
    fill(this.#choices, ...picture.floors.map(choice));
    this.#draw();
  }

  /** Goes to a floor that has some of them, and brings one into view. */
  mark(marks: Mark[]): void {
    if (!this.#picture || marks === this.#marks) return;
    const { floors, floor: size } = this.#picture;
    this.#marks = marks;
    if (marks.length > 0 && this.#marksOn(this.#floor).length === 0)
      this.#floor = Math.max(
        0,
        floors.findIndex((_, index) => this.#marksOn(index).length > 0),
      );
    this.#draw();
    const [first] = this.#marksOn(this.#floor);
    if (first) this.#frame.centreOn(first[0] / size[0], first[1] / size[1]);
  }

  /** From the floor's own corner. */
  #marksOn(index: number): Mark[] {
    const [[left, top] = [0, 0], [width, height] = [0, 0]] = [this.#picture?.floors[index]?.[1], this.#picture?.floor];
    return this.#marks
      .map(([x, y]): Mark => [x - left, y - top])
      .filter(([x, y]) => x >= 0 && x < width && y >= 0 && y < height);
  }

  #draw(): void {
    const shown = this.#picture?.floors[this.#floor];
    if (!this.#picture || !shown) return;
    const [{ size, floor, tile }, [number, [left, top]]] = [this.#picture, shown];
    const [across, down] = [100 / floor[0], 100 / floor[1]];
    const place = { left: -left * across, top: -top * down, width: size[0] * across, height: size[1] * down };
    for (const [name, share] of Object.entries(place)) this.#image.style.setProperty(name, `${share}%`);
    this.#image.alt = `Floor ${number} of the blueprint`;
    for (const [index, input] of this.#choices.querySelectorAll("input").entries()) {
      input.checked = index === this.#floor;
      input.parentElement?.classList.toggle("has-marks", this.#marksOn(index).length > 0);
    }
    const square = ([x, y]: Mark) => `M${x - tile / 2},${y - tile / 2}h${tile}v${tile}h${-tile}z`;
    const squares = [...new Set(this.#marksOn(this.#floor).map(square))].join("");
    this.#overlay.setAttribute("viewBox", `0 0 ${floor.join(" ")}`);
    this.#outline.setAttribute("d", squares);
    this.#shade.setAttribute("d", squares && `M0,0H${floor[0]}V${floor[1]}H0z${squares}`);
  }
}
