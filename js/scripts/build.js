// Builds dist/. With --no-rust it keeps the modules of the last build, for work on the TypeScript alone.

import { execSync } from "node:child_process";
import { copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { runInThisContext } from "node:vm";
import { checksum } from "../src/checksum.js";
import { buildModules } from "./modules.js";
import { sceneTypes } from "./types.js";

const FONTS = {
  inter: "InterVariable.ttf",
  anton: "Anton-Regular.ttf",
  kalam: "Kalam-Bold.ttf",
  "alfa-slab-one": "AlfaSlabOne-Regular.ttf",
  bangers: "Bangers-Regular.ttf",
  cinzel: "Cinzel-Black.ttf",
  shrikhand: "Shrikhand-Regular.ttf",
  "titan-one": "TitanOne-Regular.ttf",
};

/** @param {string} name @param {string} text */
function generate(name, text) {
  writeFileSync(`src/generated/${name}`, `// Written by scripts/build.js.\n\n${text}\n`);
}

/** @param {string[]} words */
const union = (words) => words.map((word) => JSON.stringify(word)).join(" | ");

function copyAssets() {
  const built = readdirSync("build").filter((name) => /^(core|full)\.wasm$|\.bin$/.test(name));
  for (const name of built) copyFileSync(`build/${name}`, `dist/assets/${name}`);
  // Wrangler takes a .bin file for a module, and has no such rule for fonts.
  for (const [name, file] of Object.entries(FONTS))
    copyFileSync(`../fonts/${file}`, `dist/assets/${name}.bin`);
  const names = readdirSync("dist/assets");
  const data = names.filter((name) => name.endsWith(".bin"));
  const sums = Object.fromEntries(data.map((name) => [name, checksum(readFileSync(`dist/assets/${name}`))]));
  generate(
    "assets.ts",
    `export type AssetName = ${union(names)};
export const CHECKSUMS: Partial<Record<AssetName, number>> = ${JSON.stringify(sums)};`,
  );
}

function copyLicences() {
  const fonts = readdirSync("../fonts").filter((name) => name.endsWith("-OFL.txt"));
  for (const name of fonts) copyFileSync(`../fonts/${name}`, `dist/licenses/${name}`);
  for (const name of ["LICENSE-MIT", "LICENSE-APACHE"]) copyFileSync(`../${name}`, `dist/licenses/${name}`);
  copyFileSync("build/ICU-LICENSE", "dist/licenses/ICU-LICENSE");
}

/** wasm-bindgen writes for one instance, and a function round its code makes any number. */
function wrapBindings() {
  const factory = `() => {\n${readFileSync("build/engine.js", "utf8")}\nreturn wasm_bindgen;\n}`;
  const [namespace] =
    /^declare namespace wasm_bindgen \{.*?^\}/ms.exec(readFileSync("build/engine.d.ts", "utf8")) ?? [];
  if (!namespace) throw new Error("wasm-bindgen's declarations have changed their form");
  generate(
    "bindings.ts",
    `// @ts-nocheck\n${namespace}
export type Bindings = typeof wasm_bindgen;
const newBindings = ${factory};

export async function instantiate(module: WebAssembly.Module): Promise<Bindings> {
  const bindings = newBindings();
  await bindings({ module_or_path: module });
  return bindings;
}

/** On a page's main thread, browsers allow this for modules of up to 8 MB. */
export function instantiateNow(module: WebAssembly.Module): Bindings {
  const bindings = newBindings();
  bindings.initSync({ module });
  return bindings;
}`,
  );
  return runInThisContext(factory)();
}

/**
 * Lists the keys that take a file's name, or a table of such names. The schema marks those values with `x-path`.
 * @param {string} schema
 */
function fileKeys(schema) {
  const keys = new Set();
  JSON.parse(schema, (word, node) => {
    for (const [key, value] of word === "properties" ? Object.entries(node) : []) {
      if (value["x-path"] || value.additionalProperties?.["x-path"]) keys.add(key);
    }
    return node;
  });
  return [...keys];
}

/**
 * The engine declares each key once, and all of these follow from that.
 * @param {{ schema: string, styles: object[], warningKinds: string[] }} description
 */
async function describeKeys({ schema, styles, warningKinds }) {
  writeFileSync("dist/schema.json", schema);
  const sceneKeys = Object.keys(JSON.parse(schema).properties).filter((key) => key !== "layers");
  generate("scene.ts", await sceneTypes(JSON.parse(schema)));
  generate(
    "keys.ts",
    `export type WarningKind = ${union(warningKinds)};
export const SCENE_KEYS: string[] = ${JSON.stringify(sceneKeys)};
export const FILE_KEYS: string[] = ${JSON.stringify(fileKeys(schema))};
export const STYLES = ${JSON.stringify(styles)};`,
  );
}

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
mkdirSync("build", { recursive: true });
if (!process.argv.includes("--no-rust")) await buildModules("build");
rmSync("dist", { recursive: true, force: true });
for (const folder of ["dist/assets", "dist/licenses", "src/generated"])
  mkdirSync(folder, { recursive: true });
copyAssets();
copyLicences();
const engine = wrapBindings();
engine.initSync({ module: readFileSync("build/full.wasm") });
await describeKeys(JSON.parse(engine.describe()));
execSync("npx tsc", { stdio: ["ignore", process.stderr, "inherit"] });
