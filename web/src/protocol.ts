// The requests that src/page answers, and its replies, by the names that the page uses. types.ts is generated.

import type { Reply as Answered, Notice, Request, View } from "./types";

export type {
  Asked as Question,
  BlueprintView as Blueprint,
  Board,
  FigureView as Figure,
  Load,
  Notice,
  PictureView as Picture,
  PortView as Port,
  Remedy,
  Resolved,
  SettingName,
  ShapeView as Shape,
  StepView as Step,
} from "./types";

type Of<Kind extends View["is"]> = Extract<View, { is: Kind }>;
export type Verdict = Of<"verdict">;
export type Sheet = Of<"sheet">;
export type Recipe = Of<"recipe">;
export type Line = Of<"line">;
export type Found = Recipe | Line;
export type Value = View;
/** The middle of a tile in a blueprint's picture. */
export type Mark = [x: number, y: number];
export type Shown = Extract<Notice, { shown: unknown }>["shown"];

export type Verb = Request["do"];
export type Arguments<V extends Verb> = Omit<Extract<Request, { do: V }>, "do">;
export type Result<V extends Verb> = Extract<Answered, { do: V }>["ok"];

/** After `crash`, the instance that sent it is of no more use. */
export type Reply = { ok: unknown } | { error: string } | { crash: string };
export type Message = Reply | Notice;

export function unwrap<V extends Verb>(reply: Reply): Result<V> {
  if ("ok" in reply) return reply.ok as Result<V>;
  throw new Error("error" in reply ? reply.error : reply.crash);
}

export function isFound(value: Value): value is Found {
  return value.is === "recipe" || value.is === "line";
}

/** Whether two results differ at most in what is proven of them. */
export function isAlike(first: Found, second: Found): boolean {
  const built = (found: Found) => JSON.stringify([found.stages, found.standIn, found.is === "line" && found.supplies]);
  return first === second || built(first) === built(second);
}

/** Whether the text is meant to hold a blueprint, sound or not. */
export function isBlueprint(text: string): boolean {
  return text.includes("SHAPEZ2-");
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
