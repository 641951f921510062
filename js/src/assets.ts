// The package's own files: two modules, the built-in fonts and the word dictionaries.

import { isBytes, viewOf } from "./bytes.js";
import { checksum } from "./checksum.js";
import { GlyphshadeError, messageOf } from "./error.js";
import { type AssetName, CHECKSUMS } from "./generated/assets.js";
import { type Asset, platform } from "./platform.js";

/** Gives one of the files of `glyphshade/assets/`, or nothing to leave it to the package. */
export type AssetLoader = (name: AssetName) => Asset | undefined | Promise<Asset | undefined>;

type Loaded = Uint8Array | WebAssembly.Module;

/** An error says what a file is for, since its name alone would not. */
const PURPOSES: Record<AssetName, string> = {
  "core.wasm": "the engine",
  "full.wasm": "the engine that reads SVG, Photoshop, WOFF2, WebP, GIF, BMP and TIFF files",
  "inter.bin": "the font Inter",
  "anton.bin": "the font Anton",
  "kalam.bin": "the font Kalam",
  "alfa-slab-one.bin": "the font Alfa Slab One",
  "bangers.bin": "the font Bangers",
  "cinzel.bin": "the font Cinzel Black",
  "shrikhand.bin": "the font Shrikhand",
  "titan-one.bin": "the font Titan One",
  "cjdict.bin": "the dictionary that breaks Chinese and Japanese lines",
  "thaidict.bin": "the dictionary that breaks Thai lines",
  "laodict.bin": "the dictionary that breaks Lao lines",
  "khmerdict.bin": "the dictionary that breaks Khmer lines",
  "burmesedict.bin": "the dictionary that breaks Burmese lines",
};

function unavailable(name: AssetName, cause: unknown): GlyphshadeError {
  const advice = `Supply glyphshade/assets/${name} through a renderer's "loadAsset" option`;
  return new GlyphshadeError("io", `cannot load ${name}, ${PURPOSES[name]}: ${messageOf(cause)}. ${advice}`, {
    cause,
  });
}

/** Checks a font or dictionary. A server may answer with a web page, and a damaged dictionary breaks lines wrongly. */
function verified(name: AssetName, asset: unknown): Uint8Array {
  if (isBytes(asset) && checksum(viewOf(asset)) === CHECKSUMS[name]) return viewOf(asset);
  throw new Error("what came is not this version's file");
}

/** Compiles a module, or checks any other file. */
async function prepared(name: AssetName, asset: Asset): Promise<Loaded> {
  if (!name.endsWith(".wasm")) return verified(name, asset);
  if (asset instanceof WebAssembly.Module) return asset;
  return WebAssembly.compile(asset as BufferSource);
}

/** Loads each of the package's files once, through a renderer's own loader if it has one. */
export class Assets {
  readonly #loaded = new Map<AssetName, Loaded>();
  readonly #pending = new Map<AssetName, Promise<Loaded>>();
  readonly #loader: AssetLoader | undefined;

  constructor(loader?: AssetLoader) {
    this.#loader = loader;
  }

  module(name: AssetName): WebAssembly.Module | undefined {
    return this.#loaded.get(name);
  }

  /** Gives a font or a dictionary, if it can be had without waiting. */
  bytes(name: AssetName): Uint8Array | undefined {
    try {
      if (!this.#loaded.has(name) && !this.#loader && platform.loadNow) {
        this.#loaded.set(name, verified(name, platform.loadNow(name)));
      }
    } catch {
      // The session calls `load` next, which reports the failure.
    }
    return this.#loaded.get(name) as Uint8Array | undefined;
  }

  /** Loads a file. A failure is not kept, so the next picture tries again. */
  async load(name: AssetName): Promise<Loaded> {
    const pending = this.#loaded.get(name) ?? this.#pending.get(name);
    if (pending) return pending;
    const loading = this.#fetch(name);
    this.#pending.set(name, loading);
    try {
      const loaded = await loading;
      this.#loaded.set(name, loaded);
      return loaded;
    } finally {
      this.#pending.delete(name);
    }
  }

  async #fetch(name: AssetName): Promise<Loaded> {
    try {
      const asset = await (this.#loader ? this.#loader(name) : platform.load(name));
      if (asset) return await prepared(name, asset);
    } catch (cause) {
      throw unavailable(name, cause);
    }
    return sharedAssets.load(name);
  }
}

/** These serve every renderer that has no loader of its own, or whose loader leaves a file to the package. */
export const sharedAssets = new Assets();
