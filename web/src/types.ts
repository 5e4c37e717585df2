// Generated from src/page and src/engine by `cargo xtask text`.

export type SettingName = "scenario" | "layers" | "parts" | "factory" | "accept" | "from" | "ops" | "without" | "time" | "work" | "threads" | "minimise" | "speed" | "rate" | "supply" | "together" | "sandbox" | "loose" | "layout-time";

export type Amount = number;

export type Asked = { code: string, 
/**
 * More goals for the same line, each as `CODE` or `CODE@RATE`.
 */
others: Array<string>, settings: { [key in string]: string }, 
/**
 * Whether it is for a production line, and not for a recipe.
 */
plans: boolean, };

export type BlueprintView = { size: string, board: Board, 
/**
 * Each with whether the player's game has it locked.
 */
needs: Array<[string, boolean]>, 
/**
 * Whether it has no fault, or `None` if not all of it was run.
 */
isSound: boolean | null, verdict: string, conditions: string, notes: Array<string>, picture: PictureView | null, takes: Array<Load>, makes: Array<Load>, inputs: Array<Marked<PortView>>, outputs: Array<Marked<PortView>>, steps: Array<Marked<StepView>>, bottlenecks: Array<Marked<string>>, faults: Array<Marked<string>>, };

export type Board = [layers: number, parts: number];

export type Build = { extractors: number, machines: number, mixers: number, total: number, };

export type Codes = string | Array<string>;

export type FigureView = { link: string, caption: string, code: string, svg: string, };

export type GoalFile = { 
/**
 * The board that they were read on, and whether the file itself names that.
 */
board: Board, isBoardTold: boolean, codes: Array<string>, 
/**
 * What could not be read.
 */
notes: Array<string>, };

export type LineView = { otherCost: string, 
/**
 * The boards that it is for, in words, and those for which a line of their own is much cheaper.
 */
holdsOn: string, cheaper: Array<[Board, string]>, rate: string, totals: string, needs: Array<string>, rateProof: string | null, goals: Array<Load>, supplies: Array<Load>, stages: Array<StepView>, paints: Array<Load>, trash: Array<Load>, 
/**
 * As `--json` prints it.
 */
answer: Report, 
/**
 * All of it as text. The page stores that, and asks for a link, a chart or a blueprint by it.
 */
found: string, board: Board, heading: string, proof: string, standIn: string | null, script: string, };

export type Load = { 
/**
 * A code, or a colour's name.
 */
name: string, isPaint: boolean, amount: string, note: string, };

export type Marked<T> = [T, Array<[number, number]>];

export type Mixers = { count: number, from: Array<string>, };

export type Notice = { "shown": { name: string | null, value: View, } } | { "checkpoint": { values: string, best: string | null, } };

export type Options = { settings: Array<SettingView>, scenarios: Array<[string, Board]>, 
/**
 * Names and letters.
 */
kinds: Array<[string, string]>, colours: Array<[string, string, [number, number, number]]>, 
/**
 * Each as `without` and as the game names it, and whether the shop sells it.
 */
unlocks: Array<[string, string, boolean]>, };

export type PictureView = { svg: string, size: [number, number], 
/**
 * The side of a tile.
 */
tile: number, 
/**
 * Each floor with its top left, and the size of one.
 */
floors: Array<[number, [number, number]]>, floor: [number, number], };

export type Piece = { code: string, notes: Array<string>, isUsed: boolean, };

export type PortView = { title: string, place: string, label: string | null, isPipe: boolean, loads: Array<Load>, 
/**
 * Each end that can be fed, as the condition of a rule for it alone.
 */
places: Array<string>, };

export type RecipeView = { needsFifthLayer: boolean, 
/**
 * Each has a title, the parts that it builds, and its steps.
 */
stages: Array<[string, Array<FigureView>, Array<StepView>]>, 
/**
 * As `--json` prints it.
 */
answer: Report, 
/**
 * All of it as text. The page stores that, and asks for a link, a chart or a blueprint by it.
 */
found: string, board: Board, heading: string, proof: string, standIn: string | null, script: string, };

export type Remedy = { setting: SettingName, value: string, 
/**
 * The shape that would be delivered in place of the goal.
 */
made: string | null, };

export type Reply = { "do": "options", "ok": Options } | { "do": "resolve", "ok": Resolved } | { "do": "read", "ok": ShapeView } | { "do": "starts", "ok": Array<string> } | { "do": "goals", "ok": GoalFile } | { "do": "judge", "ok": { verdict: View, onFourLayers: boolean | null, } } | { "do": "remedies", "ok": Array<Remedy> } | { "do": "story", "ok": View } | { "do": "start", "ok": View | null } | { "do": "advance", "ok": { gained: boolean, going: boolean, over: boolean, 
/**
 * How far a layout has come, and whether a stop would leave one.
 */
layout: [string, boolean] | null, } } | { "do": "offer", "ok": null } | { "do": "best", "ok": View } | { "do": "pack", "ok": string } | { "do": "open", "ok": View } | { "do": "chart", "ok": string } | { "do": "layout", "ok": null } | { "do": "blueprint", "ok": { string: string, view: BlueprintView, } } | { "do": "check", "ok": BlueprintView } | { "do": "run", "ok": { error: string | null, board: Board, settings: { [key in string]: string }, values: string, inputs: string, } } | { "do": "restore", "ok": { board: Board, settings: { [key in string]: string }, value: View | null, } } | { "do": "highlight", "ok": { pieces: Array<[string, string]>, incomplete: boolean, } } | { "do": "complete", "ok": { begun: string, words: Array<string>, } };

export type Report = { craftable: boolean | null, craftable_on_four_layers?: boolean | null, note?: string | null, work: number, } & ({ "shape": string } | { "shapes": Array<string> }) & ({ made?: string | null, reason: string, kind: string, } | { made: Codes, steps: Array<string>, length: number, lower_bound: number, minimal: boolean, } | { made: Codes, steps: Array<string>, runs: Array<Amount>, supplies: { [key in string]: Amount }, trash: { [key in string]: Amount }, paint: { [key in string]: Amount }, raw: Amount, machines: Amount, lower_bound: Amount, minimal: boolean, boards: Array<Board>, upper_rate?: Amount | null, speed: Amount, counts: Array<number>, extractors: { [key in string]: number }, mixers: { [key in string]: Mixers }, build: Build, needs: Array<string>, } & ({ "rate": Amount } | { "rates": Array<Amount> }));

export type Request = { "do": "options", board: Board, } | { "do": "resolve", settings: { [key in string]: string }, plans: boolean, } | { "do": "read", code: string, board: Board, } | { "do": "starts", question: Asked, } | { "do": "goals", text: string, board: Board, } | { "do": "judge", question: Asked, } | { "do": "remedies", question: Asked, } | { "do": "story", question: Asked, } | { "do": "start", question: Asked, } | { "do": "advance", unlimited: boolean, } | { "do": "offer", found: string, } | { "do": "best", } | { "do": "pack", found: string, } | { "do": "open", question: Asked, packed: string, } | { "do": "chart", question: Asked, found: string, } | { "do": "layout", question: Asked, found: string, } | { "do": "blueprint", } | { "do": "check", text: string, settings: { [key in string]: string }, shapes: Array<string>, paints: Array<string>, } | { "do": "run", text: string, example: boolean, } | { "do": "restore" } & Stored | { "do": "highlight", text: string, board: Board, } | { "do": "complete", line: string, };

export type Resolved = { board: Board, 
/**
 * Whether a plan must hold on four layers and on five.
 */
isHeightOpen: boolean, factory: string, values: { [key in string]: string }, faults: { [key in string]: string }, };

export type SettingView = { name: SettingName, help: string, default: string, choices: Array<string>, isForPlans: boolean, };

export type ShapeView = { code: string, structure: string, svg: string, };

export type StepView = { 
/**
 * Its number, or those of a run of rotations.
 */
label: string, machine: string, 
/**
 * How many of them a line has.
 */
count: string | null, 
/**
 * Such as its paint, the way that it turns, or what shatters.
 */
remarks: Array<string>, inputs: Array<Piece>, outputs: Array<Piece>, };

export type Stored = { 
/**
 * From `Reply::Run` or a checkpoint. Without them, the session is new, and starts with `settings`.
 */
values: string | null, settings: { [key in string]: string }, files: Array<[string, string]>, 
/**
 * From the last `Reply::Run`, and then the inputs that were stopped.
 */
inputs: string | null, cutShort: string, 
/**
 * A name whose value is wanted.
 */
show: string | null, };

export type View = { "is": "verdict", craftable: boolean | null, reason: string, figures: Array<FigureView>, } | { "is": "choice", boards: Array<Board>, } | { "is": "sheet", heading: string, story: boolean, sections: Array<[string, string, Array<FigureView>]>, } | { "is": "recipe" } & RecipeView | { "is": "line" } & LineView | { "is": "shapes", shapes: Array<[string, Board]>, } | { "is": "text", text: string, } | { "is": "excerpt", text: string, } | { "is": "blueprint", string: string, } | { "is": "note", text: string, } | { "is": "file", path: string, text: string, };
