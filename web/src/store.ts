// The browser's storage, any of which may be full or forbidden.

import { createStore } from "idb-keyval";

/** Both are small, and written at once. `sessionStorage` is the tab's own. */
type Area = "localStorage" | "sessionStorage";

/** For what is large: the shell's values, and the best result of each question. */
export const DATABASE = createStore("shapesh", "kept");

const PREFIX = "shapesh.";

export function load<T>(area: Area, key: string): T | undefined {
  try {
    return JSON.parse(window[area].getItem(PREFIX + key) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/** Storing `undefined` removes the key. False if the browser refuses. */
export function store(area: Area, key: string, value: unknown): boolean {
  try {
    if (value === undefined) window[area].removeItem(PREFIX + key);
    else window[area].setItem(PREFIX + key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** The keys of `localStorage` that start with `start`. */
export function keys(start: string): string[] {
  try {
    return Object.keys(localStorage).flatMap((key) => (key.startsWith(PREFIX + start) ? key.slice(PREFIX.length) : []));
  } catch {
    return [];
  }
}

export function strings(list: unknown): string[] {
  return Array.isArray(list) ? list.filter((item) => typeof item === "string") : [];
}
