// Building elements. Strings only ever become text nodes and attributes, never markup.

export type Child = Node | string | false | null | undefined;
type Tag = keyof HTMLElementTagNameMap;

const DOUBLE_TAP_MS = 300;

function present(children: Child[]): (Node | string)[] {
  return children.filter((child): child is Node | string => Boolean(child));
}

/** `attributes` may be just the class. */
export function h<T extends Tag>(tag: T, attributes: string | Record<string, string> = {}, ...children: Child[]) {
  const element = document.createElement(tag);
  const all = typeof attributes === "string" ? { class: attributes } : attributes;
  for (const [name, value] of Object.entries(all)) element.setAttribute(name, value);
  element.append(...present(children));
  return element;
}

export function fill(element: Element, ...children: Child[]): void {
  element.replaceChildren(...present(children));
}

/** An element of index.html. */
export function find<T extends Tag>(tag: T, id: string): HTMLElementTagNameMap[T] {
  const element = document.querySelector<HTMLElementTagNameMap[T]>(`${tag}#${id}`);
  if (!element) throw new Error(`the page has no ${tag}#${id}`);
  return element;
}

/** Puts a note into the `div` of index.html that has this id, or with nothing to tell empties it. */
export function tell(id: string, ...told: Child[]): void {
  fill(find("div", id), told.some(Boolean) && h("p", "note", ...told));
}

export function button(label: string, act: () => void, kind = ""): HTMLButtonElement {
  const element = h("button", { type: "button", class: kind }, label);
  element.onclick = act;
  return element;
}

/** For a button that changes its meaning when it is pressed, so that a double click would undo itself. */
export function onSingleClick(element: HTMLElement, act: () => void): void {
  let [lastTouch, isSecondTouch] = [Number.NEGATIVE_INFINITY, false];
  // Not every browser counts the taps of a double one.
  element.onpointerdown = ({ pointerType, timeStamp }) => {
    isSecondTouch = pointerType === "touch" && timeStamp - lastTouch < DOUBLE_TAP_MS;
    lastTouch = timeStamp;
  };
  element.onclick = ({ detail }) => {
    if (detail === 0 || (detail === 1 && !isSecondTouch)) act();
  };
}

export function save(name: string, text: string): void {
  const type = name.endsWith(".svg") ? "image/svg+xml" : "application/octet-stream";
  const href = URL.createObjectURL(new Blob([text], { type }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Whether the browser allowed it. */
export async function copy(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

/** For copying by hand, where the browser refuses the clipboard. */
export function copyField(label: string, text: string): HTMLElement {
  const field = h("textarea", { class: "copy", readonly: "", rows: "2", "aria-label": label }, text);
  field.onfocus = () => field.select();
  return field;
}

/** It says for a moment that it has worked. */
export function copyButton(text: string): HTMLElement {
  const element: HTMLElement = button("Copy", async () => {
    if (!(await copy(text))) {
      const field = copyField("The browser refused the clipboard, so copy this", text);
      element.replaceWith(field);
      return field.focus();
    }
    fill(element, "Copied");
    setTimeout(() => fill(element, "Copy"), 2000);
  });
  return element;
}

/** Copies a link to this page, and gives what to tell the user. */
export async function copyLink(hash: string): Promise<{ isCopied: boolean; told: Child[] }> {
  const { href } = new URL(hash, location.href);
  const isCopied = await copy(href);
  const refused = ["The browser refused the clipboard, so copy the link from here.", copyField("Link", href)];
  return { isCopied, told: isCopied ? ["The link is copied."] : refused };
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
