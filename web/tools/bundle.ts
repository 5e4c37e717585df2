// Puts the module, the scripts, the styles and the manual's examples into dist/index.html. Run it from web/,
// with the module's path and Brotli's quality.

import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { brotliCompressSync, constants, gzipSync } from "node:zlib";
import { type BuildOptions, buildSync } from "esbuild";

const read = (path: string) => readFileSync(path, "utf8");

function bundled(entry: string, options: BuildOptions = {}): string {
  const { outputFiles } = buildSync({ entryPoints: [entry], bundle: true, minify: true, ...options, write: false });
  return outputFiles.map(({ text }) => text).join("");
}

/** The scripts of each section of the tutorial, but for those that show an error. Then the example files. */
function examples(): typeof EXAMPLES {
  const sections = read("../docs/tutorial.md").split(/^## /m).slice(1);
  const lessons = sections.map((section) => {
    const blocks = [...section.matchAll(/^```shp\n([^`]*)```\s*(```output\n[^`]*^error)?/gm)]
      .filter(([, , error]) => !error)
      .map(([, script]) => script);
    return { group: "Tutorial", title: section.slice(0, section.indexOf("\n")), text: blocks.join("\n").trim() };
  });
  const names = readdirSync("../examples").filter((name) => name.endsWith(".shp"));
  const files = names
    .sort()
    .map((name) => ({ group: "Example files", title: name, text: read(`../examples/${name}`).trim() }));
  return [...lessons, ...files].filter(({ text }) => text);
}

/** Packing takes many seconds, so the result is kept beside the module until that changes. */
function packed(module: string, quality: number): string {
  const kept = `${module}.br`;
  if (!existsSync(kept) || statSync(kept).mtimeMs <= statSync(module).mtimeMs) {
    // The library is compiled for three sizes of word. Gzip's window is too short to see that the copies are alike.
    const params = { [constants.BROTLI_PARAM_QUALITY]: quality, [constants.BROTLI_PARAM_LGWIN]: 24 };
    writeFileSync(kept, brotliCompressSync(readFileSync(module), { params }));
  }
  return readFileSync(kept, "base64");
}

const embedded = {
  WASM: packed(process.argv[2] ?? "", Number(process.argv[3])),
  UNPACKER: readFileSync("node_modules/brotli-dec-wasm/pkg/brotli_dec_wasm_bg.wasm", "base64"),
  WORKER_SCRIPT: bundled("src/worker.ts"),
  EXAMPLES: examples(),
};
const define = Object.fromEntries(Object.entries(embedded).map(([name, value]) => [name, JSON.stringify(value)]));
const script = bundled("src/main.ts", { define, format: "esm" });

// The browser itself then refuses any request, and any script but this one.
const policy = [
  "default-src 'none'",
  `script-src 'sha256-${createHash("sha256").update(script).digest("base64")}' 'wasm-unsafe-eval'`,
  "worker-src blob:",
  "img-src data: blob:",
  "style-src 'unsafe-inline'",
];
const head = `<meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">
<link rel="icon" href="data:image/svg+xml,${encodeURIComponent(read("src/icon.svg"))}">
<style>${bundled("src/style/index.css", { loader: { ".svg": "dataurl" } })}</style>`;
const page = read("src/index.html")
  .replace("<!-- head -->", () => head)
  .replace("<!-- script -->", () => `<script type="module">${script}</script>`);

mkdirSync("dist", { recursive: true });
writeFileSync("dist/index.html", page);
console.log(`web/dist/index.html: ${(gzipSync(page).length / 1e6).toFixed(2)} MB gzipped`);
