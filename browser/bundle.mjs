// Makes the site's scripts from this folder: node browser/bundle.mjs [FOLDER]
// They are classic scripts, since browsers refuse modules in a page opened from disk.

import { copyFileSync, mkdirSync } from "node:fs";
import { build } from "esbuild";

const assets = process.argv[2] ?? "site/assets";
const VENDORED = {
  "js-yaml.min.js": "js-yaml/dist/js-yaml.min.js",
  "js-yaml-LICENSE.txt": "js-yaml/LICENSE",
  "immer-LICENSE.txt": "immer/LICENSE",
  "minisearch-LICENSE.txt": "minisearch/LICENSE.txt",
  "pluralize-LICENSE.txt": "pluralize/LICENSE",
  "preact-LICENSE.txt": "preact/LICENSE",
  "stemmer-LICENSE.txt": "stemmer/license",
};

await build({
  entryPoints: {
    "play/app": "browser/play/main.tsx",
    "read/index": "browser/read/main.ts",
    "read/scheme": "browser/scheme.ts",
    "offline-worker": "browser/offline/worker.ts",
  },
  outdir: assets,
  bundle: true,
  minify: true,
  format: "iife",
  target: "es2023",
  banner: { js: "// Made from browser/ by ./run scripts. The licences of the libraries in it are in assets/vendor/." },
});
mkdirSync(`${assets}/vendor`, { recursive: true });
for (const [name, source] of Object.entries(VENDORED))
  copyFileSync(`node_modules/${source}`, `${assets}/vendor/${name}`);
