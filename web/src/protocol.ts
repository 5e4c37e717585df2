// The requests that src/page answers, and its replies.

export type Board = readonly [layers: number, parts: number];
export type Answer = "true" | "false" | "unknown";

export interface Question {
  code: string;
  board: Board;
  factory: string;
  accept: string;
  /** Whether a plan is asked for with neither a scenario nor layers. It must then hold on four layers and on five. */
  isHeightOpen: boolean;
}

export interface Options {
  scenarios: { name: string; board: Board }[];
  factories: string[];
  accepts: string[];
  objectives: string[];
  /** The default. */
  rate: string;
  kinds: { name: string; letter: string }[];
  colours: { name: string; letter: string; rgb: [number, number, number] }[];
}

export interface Shape {
  code: string;
  structure: string;
  svg: string;
}

/** A shape from the side. `link` is "+", the word on the arrow that leads to it, or empty. */
export interface Figure {
  link: string;
  caption: string;
  code: string;
  svg: string;
}

export interface Sheet {
  is: "sheet";
  heading: string;
  story: boolean;
  sections: { label: string; text: string; figures: Figure[] }[];
}

export interface Verdict {
  is: "verdict";
  answer: Answer;
  reason: string;
  figures: Figure[];
}

export interface Operation {
  name: string;
  colour: string | null;
  inputs: string[];
  outputs: string[];
}

/** One step, or a run of `count` rotations. Steps count from 0, and a start shape is made by none. */
export interface Entry {
  first: number;
  count: number;
  operation: Operation;
  madeBy: (number | null)[];
  remark: string;
}

interface Outcome {
  board: Board;
  heading: string;
  proof: string;
  minimal: boolean;
  standIn: string | null;
  script: string;
}

export interface Recipe extends Outcome {
  is: "recipe";
  length: number;
  needsFifthLayer: boolean;
  stages: { title: string; parts: Figure[]; entries: Entry[] }[];
}

/** A production line. Each `rate` is an amount a minute, ready to show. */
export interface Line extends Outcome {
  is: "line";
  otherCost: string;
  /** The boards that it is for, in words, and those for which a line of their own is much cheaper. */
  holdsOn: string;
  cheaper: { board: Board; cost: string }[];
  rate: string;
  supplies: { code: string; extractors: number; rate: string }[];
  stages: { operation: Operation; machines: number; rate: string }[];
  pumped: { colour: string; rate: string }[];
  mixes: { colour: string; from: [string, string]; mixers: number; rate: string }[];
  trash: { code: string; rate: string }[];
}

/** A search's result. `found` is all of it as text: the page stores that, and asks for its chart or blueprint by it. */
export type Found<T extends Recipe | Line = Recipe | Line> = T & { found: string };

export type Value =
  | Recipe
  | Sheet
  | Verdict
  | { is: "shapes"; shapes: { code: string; board: Board }[] }
  | { is: "text" | "note"; text: string }
  | { is: "file"; path: string; text: string };

/** What a script shows as it runs. `name` is given for a binding. */
export interface Shown {
  name: string | null;
  value: Value;
}

interface Exchanges {
  options: [{ board: Board }, Options];
  read: [{ code: string; board: Board }, Shape];
  rate: [{ rate: string }, number];
  judge: [{ question: Question }, { verdict: Verdict; onFourLayers: Answer | null }];
  story: [{ question: Question }, Sheet];
  solve: [{ question: Question }, Verdict | null];
  plan: [{ question: Question; minimise: string }, Verdict | { is: "choice"; boards: Board[] } | null];
  advance: [{ work: number }, { gained: boolean; over: boolean; work?: number }];
  offer: [{ found: string }, null];
  best: [Record<never, never>, Found | Verdict];
  line: [{ found: string; rate: string }, Found<Line>];
  leaner: [{ found: string; rate: string }, Found<Line> | null];
  chart: [{ found: string; rate: string }, string];
  blueprint: [{ found: string; rate: string; sandbox: boolean }, { string: string; summary: string }];
  run: [{ text: string; example: boolean }, { error: string | null; board: Board; values: string }];
  restore: [
    { values: string | null; files: [path: string, text: string][]; show: string | null },
    { board: Board; value: Value | null },
  ];
  highlight: [{ text: string; board: Board }, { pieces: [kind: string, text: string][]; incomplete: boolean }];
}

export type Verb = keyof Exchanges;
export type Arguments<V extends Verb> = Exchanges[V][0];
export type Result<V extends Verb> = Exchanges[V][1];

/** After `crash`, the instance that sent it is of no more use. */
export type Reply = { ok: unknown } | { error: string } | { crash: string };
/** What a running script sends. `best` is the name under which `values` has a running search's best so far. */
export type Notice = { shown: Shown } | { checkpoint: { values: string; best: string | null } };
export type Message = Reply | Notice;

export function unwrap<V extends Verb>(reply: Reply): Result<V> {
  if ("ok" in reply) return reply.ok as Result<V>;
  throw new Error("error" in reply ? reply.error : reply.crash);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
