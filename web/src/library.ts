// The library, on this thread for what takes no time and in workers for the rest.

import { instantiate } from "./instance";
import { type Arguments, type Message, type Notice, type Reply, type Result, unwrap, type Verb } from "./protocol";
import { unpack } from "./unpack";

const module = await WebAssembly.compile(await unpack());
const local = await instantiate(module);
const workerAddress = URL.createObjectURL(new Blob([WORKER_SCRIPT], { type: "text/javascript" }));

/** Answers at once, or throws the library's message. */
export function ask<V extends "options" | "read" | "resolve" | "starts" | "pack" | "highlight" | "complete">(
  verb: V,
  given: Arguments<V>,
): Result<V> {
  let reply: Message | undefined;
  local(JSON.stringify({ do: verb, ...given }), (message) => {
    reply = message;
  });
  return unwrap<V>(reply as Reply);
}

/** A worker, which answers in turn. One that has crashed or been ended is replaced at the next request. */
export class Remote {
  #worker: Worker | undefined;
  #waiting: { settle(reply: Reply): void; notice(notice: Notice): void }[] = [];

  #warmth: Promise<unknown> | undefined;

  /** Whether what earlier requests left in the worker is still there. */
  get isAlive(): boolean {
    return this.#worker !== undefined;
  }

  start(): Worker {
    if (this.#worker) return this.#worker;
    const worker = new Worker(workerAddress);
    worker.onerror = () => this.end("the browser could not run it in a worker");
    worker.onmessage = ({ data }: MessageEvent<Message>) => {
      if (worker !== this.#worker) return;
      if ("shown" in data || "checkpoint" in data) this.#waiting[0]?.notice(data);
      else if ("crash" in data) this.end(data.crash);
      else this.#waiting.shift()?.settle(data);
    };
    worker.postMessage(module);
    this.#worker = worker;
    return worker;
  }

  async ask<V extends Verb>(
    verb: V,
    given: Arguments<V>,
    notice: (notice: Notice) => void = () => {},
  ): Promise<Result<V>> {
    this.start().postMessage(JSON.stringify({ do: verb, ...given }));
    return unwrap<V>(await new Promise<Reply>((settle) => this.#waiting.push({ settle, notice })));
  }

  /** Solves a small shape in colour. The browser compiles each function at its first call, and that would delay a user's. */
  warmUp(): void {
    const question = { code: "CrRu----:P-cb----:SgSg----", others: [], settings: {}, plans: false };
    this.#warmth = Promise.allSettled([
      this.ask("judge", { question }),
      this.ask("start", { question }),
      this.ask("best", {}),
    ]);
  }

  /** Fails every request that is under way with `cause`. */
  end(cause: string): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    for (const { settle } of this.#waiting.splice(0)) settle({ crash: cause });
  }

  /** Waits a moment for the requests under way, since a worker that lives on keeps its tables. Then ends them. */
  async free(): Promise<void> {
    await this.#warmth;
    const last = this.#waiting.at(-1);
    const isBusy = () => last !== undefined && this.#waiting.includes(last);
    for (let turn = 0; turn < 12 && isBusy(); turn++) await new Promise((resume) => setTimeout(resume, 5));
    if (isBusy()) this.end("stopped");
  }
}
