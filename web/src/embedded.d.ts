// What tools/bundle.ts puts into the page.

/** The module packed with Brotli, and the module that unpacks it, both in base 64. */
declare const WASM: string;
declare const UNPACKER: string;
declare const WORKER_SCRIPT: string;
declare const EXAMPLES: { group: string; title: string; text: string }[];
