// Which changes of a text field share one entry in the browser's history.

/** A text that was complete, and stood for this long, keeps its entry. */
const PAUSE_MS = 1000;

/** Whether `longer` is `shorter` with one more character, anywhere. */
function hasOneMore(longer: string, shorter: string): boolean {
  let same = 0;
  while (same < shorter.length && longer[same] === shorter[same]) same++;
  return longer.length === shorter.length + 1 && longer.slice(same + 1) === shorter.slice(same);
}

/** A run of keystrokes makes one entry. A paste, or typing over a selection, leaves the old text to go back to. */
export class Keystrokes {
  #last: { field: string; step: number; time: number; isWhole: boolean } | undefined;

  /** Notes a change. Gives whether it may replace the last one. `wasComplete` says that `before` could be used. */
  amends(field: string, before: string, after: string, wasComplete: boolean): boolean {
    const [last, time, step] = [this.#last, Date.now(), after.length - before.length];
    const isWhole = !hasOneMore(after, before) && !hasOneMore(before, after);
    this.#last = { field, step, time, isWhole };
    if (last?.field !== field) return false;
    if (!before) return true;
    return !isWhole && !last.isWhole && (!wasComplete || (step === last.step && time - last.time < PAUSE_MS));
  }

  end(): void {
    this.#last = undefined;
  }
}
