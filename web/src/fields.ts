// Text fields for codes and figures, and their faults.

import { type Child, fill, find, h } from "./dom";
import { clause } from "./prose";
import { messageOf } from "./protocol";

/** A field that a phone's keyboard leaves as it is typed. */
export function textField(attributes: Record<string, string>): HTMLInputElement {
  const plain = { spellcheck: "false", autocomplete: "off", autocapitalize: "off", autocorrect: "off" };
  return h("input", { ...plain, ...attributes });
}

/** What `read` gives, or else the library's message. */
export function attempt<T extends object>(read: () => T): T | string {
  try {
    return read();
  } catch (error) {
    return messageOf(error);
  }
}

/** Puts a message under a field of index.html, and opens the sections that it stands in. */
export function showFault(field: HTMLElement, fault: string | undefined, ...more: Child[]): void {
  field.ariaInvalid = `${Boolean(fault)}`;
  fill(find("p", `${field.id}-fault`), ...(fault ? [...clause(fault), ...more] : []));
  if (fault) unfold(field);
}

export function unfold(element: Element): void {
  for (let outer = element.closest("details"); outer; outer = outer.parentElement?.closest("details") ?? null)
    outer.open = true;
}
