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

/** A line of the script, with the part that `carets` point at marked, since a narrow screen parts the two. */
function excerpt(line: string, carets = ""): HTMLElement {
  const [start, end] = /^ *\|/.test(carets) ? [carets.indexOf("^"), carets.lastIndexOf("^") + 1] : [-1, 0];
  // A caret stands under a column of a terminal, which is a place in the text only for narrow letters.
  if (start < 0 || /[^ -\u052f\n]/.test(line)) return h("span", "excerpt", line);
  return h("span", "excerpt", line.slice(0, start), h("mark", {}, line.slice(start, end)), line.slice(end));
}

/** A message of the shell's, whose advice is worded as statements. */
export function report(text: string): Child[] {
  return text.split(/(?<=\n)/).flatMap((line, index, lines) => {
    if (/^ *\d+ \||^[ |^]*$/.test(line.trimEnd())) return excerpt(line, lines[index + 1]);
    return marked(line, asStatements, (rest) => [rest]);
  });
}
