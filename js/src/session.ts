// Runs work in an engine, loads whatever that turns out to need, and runs it again.

import type { Assets } from "./assets.js";
import { type Bytes, isBytes, sameBytes, viewOf } from "./bytes.js";
import { mistyped } from "./checks.js";
import { Engine } from "./engine.js";
import { GlyphshadeError, messageOf } from "./error.js";
import type { Attachments, Files } from "./files.js";
import type { AssetName } from "./generated/assets.js";
import { instantiate, instantiateNow } from "./generated/bindings.js";
import { Host } from "./host.js";

type FontFiles = Bytes | readonly (Bytes | null | undefined)[] | null | undefined;

/** Gives font files for characters that no font has, or nothing if it knows of none. */
export type FontLoader = (characters: string) => FontFiles | Promise<FontFiles>;

export interface Setup {
  /** What the engine's `start` takes. */
  settings: string;
  fonts: Uint8Array[];
  files: Files;
  assets: Assets;
  loadFont: FontLoader | undefined;
}

/** A loader may give a new subset for every title, so past these its fonts are forgotten. */
const MOST_LOADED_FONTS = 256;
const MOST_LOADED_BYTES = 48 << 20;

/** How the core module refuses a file that only the full one reads. */
const NEEDS_FULL = /needs the ("svg" feature|"photoshop" feature|full module)/;

type Attempt<T> = { value: T } | { error: unknown };

/** One picture's dealings with `loadFont`. Others are drawn while it waits, and may make the session forget a font. */
interface FontSearch {
  asked: Set<string>;
  found: Uint8Array[];
}

export class Session {
  readonly #setup: Setup;
  #moduleName: AssetName = "core.wasm";
  #engine: Engine | undefined;
  #starting: Promise<void> | undefined;
  /** Those that `loadFont` gave. */
  #loadedFonts: Uint8Array[] = [];

  constructor(setup: Setup) {
    this.#setup = setup;
  }

  /** An engine that can encode, without waiting. The core module is loaded by the first `run`. */
  encoder(): Engine {
    const { settings, files, assets } = this.#setup;
    const core = assets.module("core.wasm") as WebAssembly.Module;
    return this.#current() ?? new Engine(instantiateNow(core), new Host(files, assets), settings);
  }

  async run<T>(attachments: Attachments, work: (engine: Engine) => T): Promise<T> {
    const fonts: FontSearch = { asked: new Set(), found: [] };
    for (let mayHandOver = true; ; mayHandOver = false) {
      try {
        return await this.#runInModule(attachments, work, fonts);
      } catch (error) {
        if (!mayHandOver || !(error instanceof GlyphshadeError && NEEDS_FULL.test(error.message)))
          throw error;
        await this.#setup.assets.load("full.wasm");
        if (this.#moduleName === "core.wasm") this.#engine = undefined;
        this.#moduleName = "full.wasm";
      }
    }
  }

  async #runInModule<T>(
    attachments: Attachments,
    work: (engine: Engine) => T,
    fonts: FontSearch,
  ): Promise<T> {
    const { files, assets, loadFont } = this.#setup;
    for (;;) {
      this.#makeRoomFor(fonts.found);
      const engine = this.#current();
      if (!engine) {
        this.#starting ??= this.#start().finally(() => {
          this.#starting = undefined;
        });
        await this.#starting;
        continue;
      }
      for (const font of fonts.found) this.#addFont(engine, font);
      const { wanted, lacking } = engine.host;
      lacking.clear();
      const attempt = this.#attempt(files, attachments, () => work(engine));
      const unasked = [...lacking].filter((character) => !fonts.asked.has(character));
      if (wanted.size > 0) {
        await Promise.all([...wanted].map((name) => assets.load(name)));
      } else if (loadFont && unasked.length > 0) {
        for (const character of unasked) fonts.asked.add(character);
        fonts.found.push(...fontFiles(await loadFont(unasked.join(""))));
      } else if ("error" in attempt) {
        throw attempt.error;
      } else {
        return attempt.value;
      }
    }
  }

  #attempt<T>(files: Files, attachments: Attachments, work: () => T): Attempt<T> {
    files.attachments = attachments;
    try {
      return { value: work() };
    } catch (error) {
      return { error };
    } finally {
      files.attachments = new Map();
    }
  }

  #current(): Engine | undefined {
    return this.#engine?.isSound ? this.#engine : undefined;
  }

  async #start(): Promise<void> {
    const { settings, fonts, files, assets } = this.#setup;
    const name = this.#moduleName;
    const bindings = await instantiate(await assets.load(name)).catch((cause) => {
      throw new GlyphshadeError("internal", `cannot start ${name}: ${messageOf(cause)}`, { cause });
    });
    if (name !== this.#moduleName) return;
    const engine = new Engine(bindings, new Host(files, assets), settings);
    for (const font of [...fonts, ...this.#loadedFonts]) engine.call((it) => it.add_font(font));
    this.#engine = engine;
  }

  #hasFont(font: Uint8Array): boolean {
    return this.#loadedFonts.some((known) => sameBytes(known, font));
  }

  #makeRoomFor(fonts: Uint8Array[]): void {
    const added = fonts.filter((font) => !this.#hasFont(font));
    if (added.length === 0 || this.#loadedFonts.length === 0) return;
    const all = [...this.#loadedFonts, ...added];
    const bytes = all.reduce((sum, font) => sum + font.length, 0);
    if (all.length <= MOST_LOADED_FONTS && bytes <= MOST_LOADED_BYTES) return;
    this.#loadedFonts = [];
    this.#engine = undefined;
  }

  #addFont(engine: Engine, font: Uint8Array): void {
    if (this.#hasFont(font)) return;
    // A font that is refused takes the engine's renderer with it.
    this.#engine = undefined;
    engine.call((it) => it.add_font(font));
    this.#engine = engine;
    this.#loadedFonts.push(font);
  }
}

function fontFiles(given: FontFiles): Uint8Array[] {
  const files: unknown[] = Array.isArray(given) ? given : [given];
  return files
    .filter((file) => file !== undefined && file !== null)
    .map((file) => {
      if (!isBytes(file)) throw mistyped("loadFont", "a font file's bytes", file);
      return viewOf(file).slice();
    });
}
