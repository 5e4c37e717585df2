// The address is the page's state: every control changes it, and everything is drawn from it.

import { type Address, fits, format, inScenario, parse, resolve, scriptOf } from "./address";
import { AnswerPanel } from "./answer";
import { fill, find, h } from "./dom";
import { Form } from "./form";
import { codeView, plate } from "./pictures";
import { Shell } from "./shell";

type Sample = { text: string; scenario?: string };

const SAMPLES: [title: string, sample: Sample][] = [
  ["Two colours", { text: "CrCrRuRu", scenario: "normal" }],
  ["Pins and crystals", { text: "RbRbRbRb:P-CwP-Cw:SycrSycr", scenario: "normal" }],
  ["Half a crystal", { text: "cc--:cc--" }],
  ["A claw", { text: "P-P-:--P-:-ScS" }],
  ["Six parts", { text: "HgFyHgFyHgFy:GwGwGwGwGwGw", scenario: "hex" }],
  ["An impossible one", { text: "cS--:-S--:cS--" }],
];

let address: Address = { view: "solve", text: "" };
/** The last question, which the links to Solve and Plan carry while the shell is open. */
let asked = address;
/** Made when it is first shown, since it takes a stored session for this tab. */
let shell: Shell | undefined;

const form = new Form(change);
const answer = new AnswerPanel();

function change(changed: Partial<Address>, isAmendment = false): void {
  const next = { ...address, ...changed };
  if (format(next) === format(address)) return;
  history[isAmendment ? "replaceState" : "pushState"](null, "", format(next));
  show(next, []);
}

function show(next: Address, faults: string[]): void {
  address = next;
  const isShell = next.view === "shell";
  if (!isShell) asked = next;
  else if (typeof history.state === "string") asked = parse(history.state).address;
  find("a", "home").href = format({ ...asked, view: "solve", text: "" });
  document.title = isShell ? "shapesh shell" : `${next.text.slice(0, 60) || "Shapez 2 shapes"} · shapesh`;
  fill(find("div", "link-faults"), ...faults.map((fault) => h("p", "note", fault)));
  for (const view of ["solve", "plan", "shell"] as const) {
    const link = find("a", `to-${view}`);
    link.href = format(view === "shell" ? { view, text: "" } : { ...asked, view });
    link.ariaCurrent = view === next.view ? "page" : null;
  }
  find("section", "shell").hidden = !isShell;
  find("div", "asking").hidden = isShell;
  if (isShell) {
    shell ??= new Shell();
    if (scriptOf(next)) shell.offer(scriptOf(next));
    // From here the editor holds the script, so a reload must not put the link's back.
    history.replaceState(format(asked), "", "#shell");
    return;
  }
  const shape = form.show(next);
  answer.show(next, shape);
  find("section", "welcome").hidden = shape !== undefined;
  if (!shape)
    fill(find("div", "samples"), ...SAMPLES.map(([title, sample]) => sampleView(title, underRules(sample, next))));
}

/** A sample under the chosen rules. It brings its own scenario where none is chosen, or it does not fit that one. */
function underRules({ text, scenario }: Sample, rules: Address): Address {
  const [sample, isBoardChosen] = [{ ...rules, text }, rules.scenario ?? rules.layers ?? rules.parts];
  return isBoardChosen && fits(sample) ? sample : inScenario(sample, scenario);
}

function sampleView(title: string, sample: Address): HTMLElement {
  const code = codeView(sample.text);
  return h("a", { href: format(sample) }, plate(sample.text, resolve(sample).board), h("b", {}, title), code);
}

function follow(): void {
  const { address, faults } = parse(location.hash);
  show(address, faults);
}

window.onhashchange = follow;
follow();
find("p", "loading").remove();
