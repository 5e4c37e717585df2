// Text fields that change the address as they are typed in, and which of their changes share one entry in the history.

/** A text that was complete, and stood for this long, keeps its entry. */
const PAUSE_MS = 1000;

/** What each field held when it was last drawn. */
const drawn = new WeakMap<HTMLInputElement, string>();
let last: { field: HTMLInputElement; step: number; time: number; isWhole: boolean } | undefined;
let isTyping = false;

/** Whether `longer` is `shorter` with one more character, anywhere. */
function hasOneMore(longer: string, shorter: string): boolean {
  let same = 0;
  while (same < shorter.length && longer[same] === shorter[same]) same++;
  return longer.length === shorter.length + 1 && longer.slice(same + 1) === shorter.slice(same);
}

/** A run of keystrokes makes one entry. A paste, or typing over a selection, leaves the old text to go back to. */
function amends(field: HTMLInputElement): boolean {
  const [before, after, earlier, time] = [drawn.get(field) ?? "", field.value, last, Date.now()];
  const [step, isWhole] = [after.length - before.length, !hasOneMore(after, before) && !hasOneMore(before, after)];
  last = { field, step, time, isWhole };
  if (earlier?.field !== field) return false;
  if (!before) return true;
  const isRun = field.ariaInvalid === "true" || (step === earlier.step && time - earlier.time < PAUSE_MS);
  return !isWhole && !earlier.isWhole && isRun;
}

/** `edited` is told whether the change may replace the last one. */
export function onTyping(field: HTMLInputElement, edited: (isAmendment: boolean) => void): void {
  field.oninput = () => {
    isTyping = true;
    edited(amends(field));
    isTyping = false;
  };
  field.onchange = () => {
    last = undefined;
  };
}

export function setText(field: HTMLInputElement, text: string): void {
  if (!isTyping) last = undefined;
  drawn.set(field, text);
  // Setting a field's value, even to itself, can move its caret.
  if (field.value !== text) field.value = text;
}
