// The entry point in workerd, which compiles no WebAssembly at run time and has no files but a worker's modules.

import type { AssetName } from "./generated/assets.js";
import { type Asset, setPlatform } from "./platform.js";

/** Wrangler takes .wasm and .bin files for modules without being told. */
const MODULES: Record<AssetName, () => Promise<{ default: Asset }>> = {
  "core.wasm": () => import("./assets/core.wasm"),
  "full.wasm": () => import("./assets/full.wasm"),
  "inter.bin": () => import("./assets/inter.bin"),
  "anton.bin": () => import("./assets/anton.bin"),
  "kalam.bin": () => import("./assets/kalam.bin"),
  "alfa-slab-one.bin": () => import("./assets/alfa-slab-one.bin"),
  "bangers.bin": () => import("./assets/bangers.bin"),
  "cinzel.bin": () => import("./assets/cinzel.bin"),
  "shrikhand.bin": () => import("./assets/shrikhand.bin"),
  "titan-one.bin": () => import("./assets/titan-one.bin"),
  "cjdict.bin": () => import("./assets/cjdict.bin"),
  "thaidict.bin": () => import("./assets/thaidict.bin"),
  "laodict.bin": () => import("./assets/laodict.bin"),
  "khmerdict.bin": () => import("./assets/khmerdict.bin"),
  "burmesedict.bin": () => import("./assets/burmesedict.bin"),
};

setPlatform({ load: async (name) => (await MODULES[name]()).default });

export * from "./index.js";
