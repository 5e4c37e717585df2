// Writing to the browser's history, no more often than Safari allows: it throws after 100 writes in 30 seconds.

/** So many writes may come at once, and then one more after each pause. */
const BURST = 20;
const PAUSE_MS = 400;

/** When the writes so far will have been paid for. */
let paidAt = 0;
let waiting: { hash: string; isNew: boolean; state: unknown } | undefined;

/** `isNew` adds an entry. Writes that have to wait become one. */
export function writeAddress(hash: string, isNew: boolean, state: unknown = null): void {
  const isDue = !waiting;
  waiting = { hash, isNew: isNew || waiting?.isNew === true, state };
  if (isDue) flush();
}

/** For when the browser has gone to another entry, which a late write would spoil. */
export function dropWrites(): void {
  waiting = undefined;
}

function flush(): void {
  const now = performance.now();
  const wait = paidAt - now - BURST * PAUSE_MS;
  if (!waiting) return;
  if (wait > 0) return void setTimeout(flush, wait);
  const { hash, isNew, state } = waiting;
  [waiting, paidAt] = [undefined, Math.max(paidAt, now) + PAUSE_MS];
  history[isNew ? "pushState" : "replaceState"](state, "", hash);
}
