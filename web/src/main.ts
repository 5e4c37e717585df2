// The address is the page's state: every control changes it, and everything is drawn from it.

import { type Address, fits, format, inScenario, parse, resolve, scriptOf, VIEWS } from "./address";
import { onAdvice } from "./advice";
import { AnswerPanel } from "./answer";
import { Check } from "./check";
import { fill, find, h } from "./dom";
import { onDrop, onFile } from "./files";
import { Form } from "./form";
import { gameOf, myGame, namesGame } from "./game";
import { Remote } from "./library";
import { dropWrites, writeAddress } from "./navigation";
import { codeView, plate } from "./pictures";
import { isBlueprint } from "./protocol";
import { OF_LAYOUT } from "./search";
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
/** The last question, which the links to Solve and Plan carry while another view is open. */
let asked = address;
/** The last link that brought a result, until the user changes its question or takes another result. */
let sent: Address | undefined;
/** Each is made when it is first shown, since it takes what is stored for this tab. */
let shell: Shell | undefined;
let check: Check | undefined;

// The search's worker starts first, and gets ready while the page is drawn.
const searching = new Remote();
if (parse(location.hash).address.text) searching.start();
else searching.warmUp();

const form = new Form(change);
const answer = new AnswerPanel(searching, change, (game) => form.game.set(game));

function change(changed: Partial<Address>, isAmendment = false): void {
  const next = { ...address, ...changed };
  const isSame = (name: string) => Reflect.get(next, name) === Reflect.get(address, name) || OF_LAYOUT.includes(name);
  if (!Object.keys(changed).every(isSame)) next.result = undefined;
  if (format(next) === format(address)) return;
  if (address.result !== undefined) sent = undefined;
  writeAddress(format(next), !isAmendment);
  show(next, []);
}

function show(next: Address, faults: string[]): void {
  const { view, text } = next;
  const isQuestion = view === "solve" || view === "plan";
  address = next;
  if (next.result !== undefined) sent = next;
  if (isQuestion) asked = next;
  else answer.leave();
  document.body.dataset.view = view;
  document.title = isQuestion ? `${text.slice(0, 60) || "Shapez 2 shapes"} · shapesh` : `shapesh ${view}`;
  fill(find("div", "link-faults"), ...faults.map((fault) => h("p", "note", fault)));
  if (view === "shell") {
    shell ??= new Shell();
    shell.show(scriptOf(next));
    address = { view, text: "" };
  } else if (view === "check") {
    check ??= new Check();
    check.show(next);
    address = { view, text: "", ...gameOf(next) };
    form.show(address);
  } else {
    showQuestion(next);
  }
  // From here the view holds what the link brought, so a reload must not put that back.
  if (!isQuestion) writeAddress(format(address), false, format(asked));
  aimLinks();
}

function showQuestion(next: Address): void {
  const shape = form.show(next);
  answer.show(next, shape);
  find("section", "welcome").hidden = shape !== undefined;
  if (!shape)
    fill(find("div", "samples"), ...SAMPLES.map(([title, sample]) => sampleView(title, underRules(sample, next))));
}

/** Each view keeps its own subject, and the game goes with the player. The logo leads back to the player's own. */
function aimLinks(): void {
  const game = gameOf(address.view === "shell" ? asked : address);
  const start = { ...asked, ...(myGame() ? gameOf({}) : game), text: "", also: undefined, result: undefined };
  find("a", "home").href = format({ ...start, view: "solve" });
  for (const view of VIEWS) {
    const [link, question] = [find("a", `to-${view}`), { ...asked, ...game, view, result: undefined }];
    const isSent = sent && format({ ...question, result: sent.result }) === format(sent);
    if (view === "shell" || view === "check") link.href = format({ view, text: "", ...(view === "check" && game) });
    else link.href = format({ ...question, result: isSent ? sent?.result : undefined });
    link.ariaCurrent = view === address.view ? "page" : null;
  }
}

/** A sample under the chosen rules. It brings its own scenario where no game is chosen, or it does not fit that one. */
function underRules({ text, scenario }: Sample, rules: Address): Address {
  const sample = { ...rules, text, result: undefined };
  return namesGame(rules) && fits(sample) ? sample : { ...sample, ...inScenario(scenario) };
}

function sampleView(title: string, sample: Address): HTMLElement {
  const code = codeView(sample.text);
  return h("a", { href: format(sample) }, plate(sample.text, resolve(sample).board), h("b", {}, title), code);
}

/** A link that asks something is in its sender's game. Any other address starts in the player's own. */
function follow(): void {
  const [{ address, faults }, mine] = [parse(location.hash), myGame()];
  // The page has been at such an entry, and has put its game into the address.
  const isKnown = typeof history.state === "string";
  dropWrites();
  if (isKnown) asked = parse(history.state).address;
  else if (!namesGame(asked) && !asked.text) asked = { ...asked, ...mine };
  if (mine && !isKnown && address.view !== "shell" && !address.text && !namesGame(address)) {
    Object.assign(address, mine);
    writeAddress(format(address), false);
  }
  show(address, faults);
}

/** A file is a blueprint, or else what the view reads: a script, or goals. */
async function open(name: string, text: Promise<string>): Promise<void> {
  if (isBlueprint(await text.catch(() => "")) && address.view !== "check") {
    const { hash } = find("a", "to-check");
    writeAddress(hash, true);
    show(parse(hash).address, []);
  }
  (address.view === "shell" ? shell : address.view === "check" ? check : form.goalFile)?.read(name, text);
}

onAdvice(find("div", "asking"), (advice) => form.follow(advice));
onDrop(open);
for (const id of ["scenario-file", "blueprint-file"]) onFile(find("input", id), open);
// A blueprint is checked wherever it is pasted, but for a script that names one.
addEventListener("paste", (event) => {
  const text = event.clipboardData?.getData("text") ?? "";
  if (address.view === "shell" || !isBlueprint(text)) return;
  event.preventDefault();
  open("The clipboard", Promise.resolve(text));
});
window.onhashchange = follow;
follow();
find("p", "loading").remove();
