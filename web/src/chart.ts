// A flow chart in a frame that zooms and pans, by mouse, touch or keys.

import { button, h } from "./dom";

const ZOOM_STEP = 1.4;

export class Chart {
  #image = h("img", { alt: "Flow chart", draggable: "false" });
  #frame = h(
    "div",
    { class: "frame", tabindex: "0", role: "group", "aria-label": "Flow chart; + and − zoom" },
    this.#image,
  );
  /** Without one, the chart fits the frame's width. */
  #scale: number | undefined;

  readonly element = h(
    "div",
    "chart",
    h(
      "div",
      "tools",
      button("Zoom in", () => this.#zoom(ZOOM_STEP)),
      button("Zoom out", () => this.#zoom(1 / ZOOM_STEP)),
      button("Fit", () => this.fit()),
    ),
    this.#frame,
  );

  constructor() {
    const frame = this.#frame;
    this.#image.onload = () => this.#resize();
    frame.onkeydown = ({ key, ctrlKey, metaKey }) => {
      if (!ctrlKey && !metaKey && "+=-".includes(key)) this.#zoom(key === "-" ? 1 / ZOOM_STEP : ZOOM_STEP);
    };
    frame.onwheel = (event) => {
      // A pinch on a touchpad comes as a wheel with Ctrl.
      if (!event.ctrlKey) return;
      event.preventDefault();
      this.#zoom(ZOOM_STEP ** Math.max(-1, Math.min(1, -event.deltaY / 40)));
    };
    frame.onpointermove = ({ buttons, pointerType, movementX, movementY, target }) => {
      if (buttons === 1 && pointerType === "mouse" && target === this.#image) frame.scrollBy(-movementX, -movementY);
    };
  }

  show(svg: string): void {
    URL.revokeObjectURL(this.#image.src);
    this.#image.src = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
  }

  fit(): void {
    this.#scale = undefined;
    this.#resize();
  }

  #resize(): void {
    this.#image.style.maxWidth = this.#scale ? "none" : "";
    this.#image.style.width = this.#scale ? `${this.#image.naturalWidth * this.#scale}px` : "";
  }

  /** What is in the middle of the frame stays there. */
  #zoom(factor: number): void {
    const [frame, { width, naturalWidth }] = [this.#frame, this.#image];
    if (!width || !naturalWidth) return;
    const [x, y] = [frame.clientWidth / 2, frame.clientHeight / 2];
    const [left, top] = [frame.scrollLeft + Math.min(x, width / 2), frame.scrollTop + y];
    this.#scale = Math.min(4, Math.max(160, width * factor) / naturalWidth);
    this.#resize();
    const grown = this.#image.width / width;
    frame.scrollTo(left * grown - x, top * grown - y);
  }
}
