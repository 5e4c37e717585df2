// What the shell keeps across a reload.

const KEY = "shapesh.shell";
const MOST_HISTORY = 500;

export interface Kept {
  draft: string;
  history: string[];
  /** The inputs that ran without an error since the last fresh start. */
  session: string[];
}

function strings(list: unknown): string[] {
  return Array.isArray(list) ? list.filter((item) => typeof item === "string") : [];
}

export function load(): Kept {
  try {
    const { draft, history, session } = JSON.parse(localStorage.getItem(KEY) ?? "{}");
    return { draft: typeof draft === "string" ? draft : "", history: strings(history), session: strings(session) };
  } catch {
    return { draft: "", history: [], session: [] };
  }
}

/** False if the browser's storage is full or forbidden. */
export function store(kept: Kept): boolean {
  try {
    localStorage.setItem(KEY, JSON.stringify({ ...kept, history: kept.history.slice(-MOST_HISTORY) }));
    return true;
  } catch {
    return false;
  }
}
