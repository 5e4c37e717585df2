// The library's drawings.

import { h } from "./dom";
import { ask } from "./library";
import type { Board, Figure } from "./protocol";

/** More pictures than this at one go are drawn only as they scroll into view. */
const EAGER_CELLS = 480;
const MOST_KEPT = 2000;

const kept = new Map<string, string>();
const postponed = new WeakMap<Element, () => void>();
let eagerCells = 0;

const fitted = new CSSStyleSheet();
fitted.replaceSync("svg { display: block; width: 100%; height: 100%; pointer-events: none }");

const observer = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) if (isIntersecting) drawNow(target);
  },
  { rootMargin: "400px" },
);

function drawNow(image: Element): void {
  observer.unobserve(image);
  postponed.get(image)?.();
  postponed.delete(image);
}

// Paper does not scroll.
addEventListener("beforeprint", () => {
  for (const image of document.querySelectorAll(".plate")) drawNow(image);
  for (const image of document.images) image.loading = "eager";
});

/** For an image, in which nothing can run. */
export function sourceOf(svg: string): string {
  return `data:image/svg+xml,${encodeURIComponent(svg)}`;
}

/**
 * A shape as the game draws it. It has no text of its own: its code stands beside it.
 *
 * It is inline, because a browser makes a whole document for each SVG image, and a recipe has dozens. Its markup comes
 * from a parsed shape alone, and a shadow root keeps its ids apart from the page's.
 */
export function plate(code: string, board: Board): HTMLElement {
  const image = h("span", { class: "plate", "aria-hidden": "true" });
  const draw = () => {
    const key = `${board[1]} ${code}`;
    if (kept.size > MOST_KEPT) kept.clear();
    const svg = kept.get(key) ?? ask("read", { code, board }).svg;
    kept.set(key, svg);
    const root = image.attachShadow({ mode: "closed" });
    root.adoptedStyleSheets = [fitted];
    root.innerHTML = svg;
  };
  if (eagerCells === 0) setTimeout(() => (eagerCells = 0));
  eagerCells += board[0] * board[1];
  if (eagerCells <= EAGER_CELLS) {
    draw();
  } else {
    postponed.set(image, draw);
    observer.observe(image);
  }
  return image;
}

/** A code that breaks only between its layers. */
export function codeView(code: string): HTMLElement {
  return h("code", "layers", ...code.split(/(?<=:)/).map((layer) => h("span", {}, layer)));
}

/** A shape with its code, a layer to a line. */
export function shapeView(code: string, board: Board, notes: string[] = []): HTMLElement {
  // One text that wraps after each layer is far cheaper than an element for each, and can be copied as it is.
  const text = h("code", { style: `width: ${(code.indexOf(":") + 1 || code.length) + 0.5}ch` }, code);
  const about = h("span", "about", text, ...notes.map((note) => h("small", {}, note)));
  return h("span", "shape", plate(code, board), about);
}

/** Views from the side, with the arrows between them. */
export function figuresView(figures: Figure[]): HTMLElement | false {
  const view = ({ link, caption, code, svg }: Figure) =>
    h(
      "div",
      "linked",
      link && h("span", "link", link !== "+" && h("small", {}, link), link === "+" ? "+" : "→"),
      h("figure", {}, h("img", { loading: "lazy", src: sourceOf(svg), alt: code }), h("figcaption", {}, caption)),
    );
  return figures.length > 0 && h("div", "figures", ...figures.map(view));
}
