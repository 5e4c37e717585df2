// One instance of the WebAssembly module, on whichever thread makes it.

import { type Message, messageOf } from "./protocol";

interface Exports {
  memory: WebAssembly.Memory;
  reserve(length: number): number;
  answer(): void;
}

/** Answers a request in JSON. The last message that it sends is the reply. */
export type Instance = (request: string, send: (message: Message) => void) => void;

export async function instantiate(module: WebAssembly.Module): Promise<Instance> {
  let listener: (message: Message) => void = () => {};
  let panic = "";
  // An address comes as a signed number.
  const bytes = (start: number, length: number) => new Uint8Array(wasm.memory.buffer, start >>> 0, length);
  const text = (start: number, length: number) => new TextDecoder().decode(bytes(start, length));
  const host = {
    milliseconds: () => performance.now(),
    message: (start: number, length: number) => listener(JSON.parse(text(start, length))),
    panicked: (start: number, length: number) => {
      panic = text(start, length);
    },
  };
  const wasm = (await WebAssembly.instantiate(module, { host })).exports as unknown as Exports;
  return (request, send) => {
    listener = send;
    try {
      const encoded = new TextEncoder().encode(request);
      bytes(wasm.reserve(encoded.length), encoded.length).set(encoded);
      wasm.answer();
    } catch (error) {
      send({ crash: panic ? `shapesh has a fault: ${panic}` : causeOf(error) });
    }
  };
}

function causeOf(error: unknown): string {
  const message = messageOf(error);
  if (/call stack|recursion/i.test(message)) return "it nests more deeply than the browser allows";
  return /unreachable/i.test(message) ? "it ran out of memory" : message;
}
