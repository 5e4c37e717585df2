// A flow chart. One that is too wide to read when it is fitted starts larger than its frame.

import { h } from "./dom";
import { Frame, showSvg } from "./frame";

/** Its codes are then ten pixels high. */
const READABLE_SCALE = 0.92;

export class Chart {
  #image = h("img", { alt: "Flow chart", draggable: "false" });
  #frame = new Frame("Flow chart", this.#image);
  #isNew = true;
  readonly element = this.#frame.element;

  constructor() {
    this.#image.onload = () => {
      const { naturalWidth } = this.#image;
      if (!this.#isNew) return this.#frame.replace(naturalWidth);
      this.#isNew = false;
      this.#frame.setScale(
        this.#frame.width < naturalWidth * READABLE_SCALE ? READABLE_SCALE : undefined,
        naturalWidth,
      );
      this.#frame.centreOn(0.5, 0);
    };
  }

  /** A better result for the same question keeps the zoom. */
  show(svg: string): void {
    showSvg(this.#image, svg);
  }

  reset(): void {
    this.#isNew = true;
  }
}
