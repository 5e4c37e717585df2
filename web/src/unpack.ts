// The library's module, from the text in which the page holds it.

import { BrotliDecStream, BrotliStreamResultCode, initSync } from "brotli-dec-wasm/web";

/** Unpacking a piece at a time keeps the unpacker's memory small. That is never given back. */
const PIECE_BYTES = 1 << 18;

function bytesOf(base64: string): Uint8Array {
  const letters = atob(base64);
  const bytes = new Uint8Array(letters.length);
  for (let index = 0; index < letters.length; index++) bytes[index] = letters.charCodeAt(index);
  return bytes;
}

export function unpack(): Promise<ArrayBuffer> {
  initSync({ module: bytesOf(UNPACKER) });
  const [packed, stream, pieces] = [bytesOf(WASM), new BrotliDecStream(), [] as BlobPart[]];
  for (let start = 0, isDone = false; !isDone; ) {
    const result = stream.dec(packed.subarray(start, start + PIECE_BYTES), 4 * PIECE_BYTES);
    pieces.push(new Uint8Array(result.buf));
    [start, isDone] = [start + result.input_offset, result.code === BrotliStreamResultCode.ResultSuccess];
    result.free();
  }
  stream.free();
  return new Blob(pieces).arrayBuffer();
}
