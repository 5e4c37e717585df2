// Generated from src/page and src/engine by `cargo xtask text`.

export type SettingName = "scenario" | "layers" | "parts" | "factory" | "accept" | "from" | "ops" | "without" | "time" | "work" | "threads" | "minimise" | "speed" | "rate" | "supply" | "together" | "sandbox" | "loose" | "layout-time";

export type Amount = number;

export type Asked = { code: string, settings: { [key in string]: string }, 
/**
 * Whether it is for a production line, and not for a recipe.
 */
plans: boolean, };

export type Board = [layers: number, parts: number];

export type Build = { extractors: number, machines: number, mixers: number, total: number, };

export type Codes = string | Array<string>;

export type FigureView = { link: string, caption: string, code: string, svg: string, };

export type Mixers = { count: number, from: Array<string>, };

export type Notice = { "shown": { name: string | null, value: View, } } | { "checkpoint": { values: string, best: string | null, } } | { "status": string };

export type Operation = { name: string, colour: string | null, inputs: Array<string>, outputs: Array<string>, };

export type Options = { settings: Array<SettingView>, scenarios: Array<[string, Board]>, 
/**
 * Names and letters.
 */
kinds: Array<[string, string]>, colours: Array<[string, string, [number, number, number]]>, };

export type Reply = { "do": "options", "ok": Options } | { "do": "resolve", "ok": Resolved } | { "do": "read", "ok": ShapeView } | { "do": "judge", "ok": { verdict: View, onFourLayers: boolean | null, } } | { "do": "story", "ok": View } | { "do": "start", "ok": View | null } | { "do": "advance", "ok": { gained: boolean, going: boolean, over: boolean, } } | { "do": "offer", "ok": null } | { "do": "best", "ok": View } | { "do": "chart", "ok": string } | { "do": "blueprint", "ok": { string: string, summary: string, } } | { "do": "run", "ok": { error: string | null, board: Board, values: string, } } | { "do": "restore", "ok": { board: Board, value: View | null, } } | { "do": "highlight", "ok": { pieces: Array<[string, string]>, incomplete: boolean, } } | { "do": "complete", "ok": { begun: string, words: Array<string>, } };

export type Report = { craftable: boolean | null, craftable_on_four_layers?: boolean | null, note?: string | null, work: number, } & ({ "shape": string } | { "shapes": Array<string> }) & ({ made?: string | null, reason: string, kind: string, } | { made: Codes, steps: Array<string>, length: number, lower_bound: number, minimal: boolean, } | { made: Codes, steps: Array<string>, runs: Array<Amount>, supplies: { [key in string]: Amount }, trash: { [key in string]: Amount }, paint: { [key in string]: Amount }, raw: Amount, machines: Amount, lower_bound: Amount, minimal: boolean, boards: Array<Board>, upper_rate?: Amount | null, speed: Amount, counts: Array<number>, extractors: { [key in string]: number }, mixers: { [key in string]: Mixers }, build: Build, needs: Array<string>, } & ({ "rate": Amount } | { "rates": Array<Amount> }));

export type Request = { "do": "options", board: Board, } | { "do": "resolve", settings: { [key in string]: string }, plans: boolean, } | { "do": "read", code: string, board: Board, } | { "do": "judge", question: Asked, } | { "do": "story", question: Asked, } | { "do": "start", question: Asked, } | { "do": "advance", unlimited: boolean, } | { "do": "offer", found: string, } | { "do": "best", } | { "do": "chart", question: Asked, found: string, } | { "do": "blueprint", question: Asked, found: string, } | { "do": "run", text: string, example: boolean, } | { "do": "restore", values: string | null, files: Array<[string, string]>, show: string | null, } | { "do": "highlight", text: string, board: Board, } | { "do": "complete", line: string, };

export type Resolved = { board: Board, 
/**
 * Whether a plan must hold on four layers and on five.
 */
isHeightOpen: boolean, factory: string, values: { [key in string]: string }, faults: { [key in string]: string }, };

export type Row<T> = [T, number, string];

export type SettingView = { name: SettingName, help: string, default: string, choices: Array<string>, isForPlans: boolean, };

export type ShapeView = { code: string, structure: string, svg: string, };

export type StepView = { first: number, count: number, operation: Operation, madeBy: Array<number | null>, remark: string, };

export type View = { "is": "verdict", craftable: boolean | null, reason: string, figures: Array<FigureView>, } | { "is": "choice", boards: Array<Board>, } | { "is": "sheet", heading: string, story: boolean, sections: Array<[string, string, Array<FigureView>]>, } | { "is": "recipe", needsFifthLayer: boolean, 
/**
 * Each has a title, the parts that it builds, and its steps.
 */
stages: Array<[string, Array<FigureView>, Array<StepView>]>, 
/**
 * As `--json` prints it.
 */
answer: Report, 
/**
 * All of it as text. The page stores that, and asks for a chart or a blueprint by it.
 */
found: string, board: Board, heading: string, proof: string, standIn: string | null, script: string, } | { "is": "line", otherCost: string, 
/**
 * The boards that it is for, in words, and those for which a line of their own is much cheaper.
 */
holdsOn: string, cheaper: Array<[Board, string]>, rate: string, totals: string, needs: string, rateProof: string | null, supplies: Array<Row<string>>, stages: Array<Row<Operation>>, 
/**
 * A paint that is pumped has no mixers.
 */
paints: Array<Row<string>>, trash: Array<Row<string>>, 
/**
 * As `--json` prints it.
 */
answer: Report, 
/**
 * All of it as text. The page stores that, and asks for a chart or a blueprint by it.
 */
found: string, board: Board, heading: string, proof: string, standIn: string | null, script: string, } | { "is": "shapes", shapes: Array<[string, Board]>, } | { "is": "text", text: string, } | { "is": "note", text: string, } | { "is": "file", path: string, text: string, };
