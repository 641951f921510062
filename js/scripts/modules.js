// Builds the WebAssembly modules and the dictionaries, with the first Rust on PATH that can.

import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { text } from "node:stream/consumers";

const TARGET = "wasm32-unknown-unknown";
const FLAGS = [
  "--cfg=glyphshade_hosted",
  "-Ctarget-feature=+simd128",
  // The pixel loops need opt-level 3, to be vectorised and unrolled whole. These stop it from growing the rest.
  "-Cllvm-args=-inline-threshold=50 -inlinehint-threshold=60 -inline-cold-callsite-threshold=5",
  "-Cllvm-args=-enable-nontrivial-unswitch=false -unroll-runtime=false -unroll-allow-partial=false",
  // As much as a native main thread has, which is what the limits on nesting assume.
  "-Clink-arg=-zstack-size=8388608",
  `--remap-path-prefix=${process.env.CARGO_HOME ?? join(homedir(), ".cargo")}=cargo`,
];

// Side by side, the instances of a generic function compress so well that the module loses a tenth. wasm-opt's
// optimisations take minutes, and leave the compressed size as it was.
const PASSES = "--duplicate-function-elimination --reorder-functions-by-name --strip-debug --strip-producers";

/** @param {string} folder */
function hasTarget(folder) {
  const asked = ["--print", "target-libdir", "--target", TARGET];
  const { status, stdout } = spawnSync(join(folder, "rustc"), asked, { encoding: "utf8" });
  return status === 0 && existsSync(stdout.trim());
}

function useToolchain() {
  const folder = process.env.PATH?.split(delimiter).find(hasTarget);
  if (folder === undefined) {
    console.error(`No Rust on PATH has the target ${TARGET}. Get one in either way:
  rustup target add ${TARGET}
  conda install -c conda-forge rust rust-std-${TARGET}`);
    process.exit(1);
  }
  process.env.PATH = folder + delimiter + process.env.PATH;
}

/**
 * Gives what a program prints, and ends the build if it fails.
 * @param {string} program
 * @param {string[]} args
 * @param {Record<string, string>} [variables]
 */
async function run(program, args, variables) {
  const child = spawn(program, args, {
    env: { ...process.env, ...variables },
    stdio: ["ignore", "pipe", "inherit"],
  });
  const [printed, [code]] = await Promise.all([text(child.stdout), once(child, "close")]);
  if (code !== 0) throw new Error(`${program} ${args.join(" ")} failed`);
  return printed;
}

/**
 * Gives the path of the last thing that cargo made.
 * @param {string} flags
 * @param {Record<string, string>} [variables]
 */
async function cargoBuild(flags, variables) {
  const args = `build --locked --message-format=json-render-diagnostics ${flags}`.split(" ");
  const messages = (await run("cargo", args, variables))
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  return messages.findLast((message) => message.reason === "compiler-artifact").filenames[0];
}

/** @param {string} folder */
async function copyDictionaryLicence(folder) {
  const printed = await run("cargo", [
    "metadata",
    "--locked",
    "--format-version=1",
    "--filter-platform",
    TARGET,
  ]);
  /** @type {{ name: string, manifest_path: string }[]} */
  const packages = JSON.parse(printed).packages;
  const manifest = packages.find(({ name }) => name === "icu_segmenter_data")?.manifest_path;
  copyFileSync(join(String(manifest), "../LICENSE"), join(folder, "ICU-LICENSE"));
}

/**
 * Writes core.wasm, full.wasm, the dictionaries, and the bindings engine.js and engine.d.ts.
 * @param {string} folder
 */
export async function buildModules(folder) {
  useToolchain();
  const buildingTools = cargoBuild("-p glyphshade-js-tools --features tools --profile js-tools");
  /** @param {"core" | "full"} name */
  const build = async (name) => {
    const flags = `-p glyphshade-wasm --target ${TARGET} --profile wasm${name === "full" ? " --features full" : ""}`;
    const compiled = await cargoBuild(flags, { CARGO_ENCODED_RUSTFLAGS: FLAGS.join("\x1f") });
    await run(await buildingTools, ["bindings", compiled, folder]);
    const [input, output] = [join(folder, "engine_bg.wasm"), join(folder, `${name}.wasm`)];
    await run(process.execPath, [
      "node_modules/binaryen/bin/wasm-opt",
      input,
      ...PASSES.split(" "),
      "-o",
      output,
    ]);
    return readFileSync(join(folder, "engine.js"), "utf8");
  };
  if ((await build("core")) !== (await build("full")))
    throw new Error("the two modules must have the same bindings");
  await run(await buildingTools, ["dictionaries", folder]);
  await copyDictionaryLicence(folder);
}
