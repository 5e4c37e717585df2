// The best result of each question, kept across visits and shared between tabs. The library says which is better.

import { get, update } from "idb-keyval";
import { DATABASE } from "./store";

const keyOf = (question: string) => `result.${question}`;

// The first request opens the database, which would delay the first result.
recall("");

export async function recall(question: string): Promise<string | undefined> {
  try {
    return await get<string>(keyOf(question), DATABASE);
  } catch {
    return undefined;
  }
}

/** Stores `found` in place of `known`. It is "overtaken" if another tab has stored a result since that was read. */
export async function replace(question: string, known: string | undefined, found: string) {
  if (found === known) return "stored";
  let isOvertaken = false;
  const next = (stored: string | undefined) => {
    isOvertaken = stored !== undefined && stored !== known;
    return isOvertaken && stored ? stored : found;
  };
  try {
    await update(keyOf(question), next, DATABASE);
    return isOvertaken ? "overtaken" : "stored";
  } catch {
    return "refused";
  }
}
