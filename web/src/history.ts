// The shell's earlier inputs. All tabs add to one stored list, and each goes through its own copy.

import { load, store, strings } from "./store";

const KEY = "history";
const MOST_STORED = 500;

export class History {
  readonly inputs = strings(load("localStorage", KEY));
  #stored: (isStored: boolean) => void;

  constructor(stored: (isStored: boolean) => void) {
    this.#stored = stored;
  }

  /** Puts `text` at `place`, unless it is blank or the one before is the same. Gives whether it did. */
  add(text: string, place = this.inputs.length): boolean {
    if (!text.trim() || text === this.inputs[place - 1]) return false;
    this.inputs.splice(place, 0, text);
    this.store([text]);
    return true;
  }

  /** Another tab may have added to the stored list, so it is read again. */
  store(added: string[]): void {
    const all = [...strings(load("localStorage", KEY)), ...added];
    this.#stored(store("localStorage", KEY, all.slice(-MOST_STORED)));
  }
}
