// A frame in which a picture zooms and pans, by mouse, touch or keys.

import { button, type Child, h } from "./dom";

const ZOOM_STEP = 1.4;
const MOST_SCALE = 4;
const LEAST_WIDTH = 160;

/** For an image, in which nothing can run. */
export function showSvg(image: HTMLImageElement, svg: string): void {
  URL.revokeObjectURL(image.src);
  image.src = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
}

export class Frame {
  readonly element: HTMLElement;
  #frame: HTMLElement;
  #picture: HTMLElement;
  #naturalWidth = 0;
  /** Without one, the style fits the picture to the frame. */
  #scale: number | undefined;

  /** `tools` stand before its own buttons. */
  constructor(label: string, picture: HTMLElement, ...tools: Child[]) {
    const frame = h(
      "div",
      { class: "frame", tabindex: "0", role: "group", "aria-label": `${label}; + and − zoom` },
      picture,
    );
    [this.#frame, this.#picture] = [frame, picture];
    const zooms = [button("+", () => this.#zoom(ZOOM_STEP)), button("−", () => this.#zoom(1 / ZOOM_STEP))];
    for (const [index, zoom] of zooms.entries()) zoom.ariaLabel = zoom.title = index ? "Zoom out" : "Zoom in";
    const own = h(
      "div",
      "tools zooms",
      ...zooms,
      button("Fit", () => this.setScale(undefined)),
    );
    this.element = h("div", "framed", h("div", "tools spread", ...tools, own), frame);

    frame.onkeydown = ({ key, ctrlKey, metaKey }) => {
      if (!ctrlKey && !metaKey && "+=-".includes(key)) this.#zoom(key === "-" ? 1 / ZOOM_STEP : ZOOM_STEP);
    };
    frame.onwheel = (event) => {
      // A pinch on a touchpad comes as a wheel with Ctrl.
      if (!event.ctrlKey) return;
      event.preventDefault();
      this.#zoom(ZOOM_STEP ** Math.max(-1, Math.min(1, -event.deltaY / 40)));
    };
    picture.onpointermove = ({ buttons, pointerType, movementX, movementY }) => {
      if (buttons === 1 && pointerType === "mouse") frame.scrollBy(-movementX, -movementY);
    };
    let spread = 0;
    const pinch = (event: TouchEvent) => {
      const [first, second] = event.touches;
      const now = first && second ? Math.hypot(first.clientX - second.clientX, first.clientY - second.clientY) : 0;
      if (now && spread && event.type === "touchmove") this.#zoom(now / spread);
      if (now && event.cancelable) event.preventDefault();
      spread = now;
    };
    for (const type of ["touchstart", "touchmove"] as const) frame.addEventListener(type, pinch, { passive: false });
  }

  get width(): number {
    return this.#frame.clientWidth;
  }

  setScale(scale: number | undefined, naturalWidth = this.#naturalWidth): void {
    [this.#scale, this.#naturalWidth] = [scale, naturalWidth];
    this.#picture.style.maxWidth = scale ? "none" : "";
    this.#picture.style.width = scale ? `${naturalWidth * scale}px` : "";
  }

  /** Keeps the zoom for another picture. */
  replace(naturalWidth: number): void {
    this.setScale(this.#scale, naturalWidth);
  }

  /** The point is given in shares of the picture's width and height. */
  centreOn(x: number, y: number): void {
    const [frame, { offsetWidth, offsetHeight }] = [this.#frame, this.#picture];
    frame.scrollTo(x * offsetWidth - frame.clientWidth / 2, y * offsetHeight - frame.clientHeight / 2);
  }

  /** What is in the middle of the frame stays there. */
  #zoom(factor: number): void {
    const [{ scrollLeft, scrollTop, clientWidth, clientHeight }, { offsetWidth, offsetHeight }] = [
      this.#frame,
      this.#picture,
    ];
    if (!offsetWidth || !this.#naturalWidth) return;
    this.setScale(Math.min(MOST_SCALE, Math.max(LEAST_WIDTH, offsetWidth * factor) / this.#naturalWidth));
    this.centreOn(
      (scrollLeft + Math.min(clientWidth, offsetWidth) / 2) / offsetWidth,
      (scrollTop + Math.min(clientHeight, offsetHeight) / 2) / offsetHeight,
    );
  }
}
