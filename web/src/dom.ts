// Building elements. Strings only ever become text nodes and attributes, never markup.

export type Child = Node | string | false | null | undefined;
type Tag = keyof HTMLElementTagNameMap;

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

export function button(label: string, act: () => void, kind = ""): HTMLButtonElement {
  const element = h("button", { type: "button", class: kind }, label);
  element.onclick = act;
  return element;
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

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
