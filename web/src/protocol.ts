// The requests that src/page answers, and its replies, by the names that the page uses. types.ts is generated.

import type { Reply as Answered, Notice, Request, View } from "./types";

export type {
  Asked as Question,
  Board,
  FigureView as Figure,
  Notice,
  Operation,
  Resolved,
  Row,
  SettingName,
  ShapeView as Shape,
  StepView,
} from "./types";

type Of<Kind extends View["is"]> = Extract<View, { is: Kind }>;
export type Verdict = Of<"verdict">;
export type Sheet = Of<"sheet">;
export type Recipe = Of<"recipe">;
export type Line = Of<"line">;
export type Found = Recipe | Line;
export type Value = View;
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

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
