// What tools/bundle.ts puts into the page.

/** The module, gzipped and in base 64. */
declare const WASM: string;
declare const WORKER_SCRIPT: string;
declare const EXAMPLES: { group: string; title: string; text: string }[];
