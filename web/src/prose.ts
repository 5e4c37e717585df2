// The library's messages as elements: codes set apart, quotes as code, and advice as buttons.

import { adviceButton, adviceOf, asStatements, FLAGS, inWords } from "./advice";
import { type Child, capitalised, h } from "./dom";
import { codeView } from "./pictures";

const MARKED = new RegExp(`\`([^\`\\n]+)\`|(?<![^ (])(${FLAGS})`);
/** A word that is a code of three parts or more, in either notation. */
const CODE = /(?<![^ ])((?:[-SPc]{3,}|(?:[A-Zc-][a-z-]){3,})(?::[\w-]+)*)(?![^ ,.;:])/;

function marked(text: string, label: typeof inWords, plain: (text: string) => Child[]): Child[] {
  // Each match gives both groups, of which one is missing.
  return text.split(MARKED).flatMap((piece: string | undefined, index) => {
    if (!piece) return [];
    if (index % 3 === 0) return plain(piece);
    const advice = adviceOf(piece);
    return advice ? adviceButton(label(advice), advice) : h("code", "quoted", piece);
  });
}

/** No line breaks at the dashes of a code. */
function withCodes(text: string): Child[] {
  return text.split(CODE).map((piece, index) => (index % 2 ? codeView(piece) : piece));
}

/** A message within a sentence. */
export function clause(text: string): Child[] {
  return marked(text, inWords, withCodes);
}

/** A message as a sentence of its own. A code keeps its case. */
export function prose(text: string): Child[] {
  const stop = /[.?]$/.test(text) ? "" : ".";
  return clause(text.replace(/^(?!c+\b|c\w*-)[a-z]+\b/, capitalised) + stop);
}

/** A message of the shell's, whose advice is worded as statements. The lines that quote the script stay as they are. */
export function report(text: string): Child[] {
  const lines = text.split(/(?<=\n)/);
  return lines.flatMap((line) => (/^ *\d+ \|/.test(line) ? line : marked(line, asStatements, (rest) => [rest])));
}
