// Where the package's own files lie, in Node and in browsers.

import type { AssetName } from "./generated/assets.js";

/** Each URL is spelt out, because that is how bundlers find the files to copy. */
export const URLS: Record<AssetName, () => URL> = {
  "core.wasm": () => new URL("./assets/core.wasm", import.meta.url),
  "full.wasm": () => new URL("./assets/full.wasm", import.meta.url),
  "inter.bin": () => new URL("./assets/inter.bin", import.meta.url),
  "anton.bin": () => new URL("./assets/anton.bin", import.meta.url),
  "kalam.bin": () => new URL("./assets/kalam.bin", import.meta.url),
  "alfa-slab-one.bin": () => new URL("./assets/alfa-slab-one.bin", import.meta.url),
  "bangers.bin": () => new URL("./assets/bangers.bin", import.meta.url),
  "cinzel.bin": () => new URL("./assets/cinzel.bin", import.meta.url),
  "shrikhand.bin": () => new URL("./assets/shrikhand.bin", import.meta.url),
  "titan-one.bin": () => new URL("./assets/titan-one.bin", import.meta.url),
  "cjdict.bin": () => new URL("./assets/cjdict.bin", import.meta.url),
  "thaidict.bin": () => new URL("./assets/thaidict.bin", import.meta.url),
  "laodict.bin": () => new URL("./assets/laodict.bin", import.meta.url),
  "khmerdict.bin": () => new URL("./assets/khmerdict.bin", import.meta.url),
  "burmesedict.bin": () => new URL("./assets/burmesedict.bin", import.meta.url),
};
