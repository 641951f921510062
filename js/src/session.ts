// Runs work in an engine, loads whatever the work turns out to need, and runs it again.
//
// The engine cannot wait for a download in the middle of a picture. So it carries on without what it lacks, and the
// session then fetches the missing module, font or dictionary, discards the result and makes another attempt.

import type { Assets } from "./assets.js";
import { type Bytes, isBytes, type Snapshot, sameBytes, viewOf } from "./bytes.js";
import { mistyped } from "./checks.js";
import { Engine } from "./engine.js";
import { GlyphshadeError, messageOf } from "./error.js";
import type { HeldFiles } from "./files.js";
import type { AssetName } from "./generated/assets.js";
import { instantiate, instantiateNow } from "./generated/bindings.js";
import { Host } from "./host.js";

type FontFiles = Bytes | readonly (Bytes | null | undefined)[] | null | undefined;

/** Gives font files for characters that no font has, or nothing if it knows of none. */
export type FontLoader = (characters: string) => FontFiles | Promise<FontFiles>;

/** All that it takes to start an engine for one renderer. */
export interface Setup {
  /** The JSON that the engine's `start` takes. */
  settings: string;
  fonts: Uint8Array[];
  files: HeldFiles;
  assets: Assets;
  loadFont: FontLoader | undefined;
}

/** A loader may give a new subset for every title, so its fonts are forgotten once they pass these bounds. */
const MAX_LOADED_FONTS = 256;
const MAX_LOADED_BYTES = 48 << 20;

/** Says whether the engine refused a file for want of a reader, which the full module may have. */
function lacksFeature(error: unknown): boolean {
  return error instanceof GlyphshadeError && error.missing?.kind === "feature";
}

type Attempt<T> = { value: T } | { error: unknown };

/**
 * The characters that one picture has asked `loadFont` for, and the fonts that came. The picture keeps its own list,
 * because other pictures are drawn while it waits, and they may make the session forget a font.
 */
interface FontSearch {
  asked: Set<string>;
  found: Uint8Array[];
}

/** Keeps one renderer's engine, and replaces it when it becomes unsound or needs the full module. */
export class Session {
  readonly #setup: Setup;
  #moduleName: AssetName = "core.wasm";
  #engine: Engine | undefined;
  #starting: Promise<void> | undefined;
  /** The fonts that `loadFont` gave, which each new engine gets too. */
  #loadedFonts: Uint8Array[] = [];

  constructor(setup: Setup) {
    this.#setup = setup;
  }

  /** Gives an engine that can encode, without waiting. The first `run` has loaded the core module already. */
  encoder(): Engine {
    const { settings, files, assets } = this.#setup;
    const core = assets.module("core.wasm") as WebAssembly.Module;
    return this.#current() ?? new Engine(instantiateNow(core), new Host(files, assets), settings);
  }

  /** Runs `work` until it lacks nothing. `attached` holds the bytes that the work's request refers to. */
  async run<T>(attached: readonly Snapshot[], work: (engine: Engine) => T): Promise<T> {
    const fonts: FontSearch = { asked: new Set(), found: [] };
    try {
      return await this.#runInModule(attached, work, fonts);
    } catch (error) {
      if (!lacksFeature(error)) throw error;
    }
    await this.#setup.assets.load("full.wasm");
    if (this.#moduleName === "core.wasm") this.#engine = undefined;
    this.#moduleName = "full.wasm";
    return this.#runInModule(attached, work, fonts);
  }

  /** Makes attempts in the present module until one lacks no asset, and no font that `loadFont` might give. */
  async #runInModule<T>(
    attached: readonly Snapshot[],
    work: (engine: Engine) => T,
    fonts: FontSearch,
  ): Promise<T> {
    const { assets, loadFont } = this.#setup;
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
      const attempt = this.#attempt(attached, () => work(engine));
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

  #attempt<T>(attached: readonly Snapshot[], work: () => T): Attempt<T> {
    const { files } = this.#setup;
    files.attached = attached;
    try {
      return { value: work() };
    } catch (error) {
      return { error };
    } finally {
      files.attached = [];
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
    // Another picture may have switched to the full module meanwhile.
    if (name !== this.#moduleName) return;
    const engine = new Engine(bindings, new Host(files, assets), settings);
    for (const font of [...fonts, ...this.#loadedFonts]) engine.call((bindings) => bindings.add_font(font));
    this.#engine = engine;
  }

  #hasFont(font: Uint8Array): boolean {
    return this.#loadedFonts.some((known) => sameBytes(known, font));
  }

  /** Forgets all loaded fonts if these would pass the bounds. An engine cannot drop a font, so it goes too. */
  #makeRoomFor(fonts: Uint8Array[]): void {
    const added = fonts.filter((font) => !this.#hasFont(font));
    if (added.length === 0 || this.#loadedFonts.length === 0) return;
    const all = [...this.#loadedFonts, ...added];
    const bytes = all.reduce((sum, font) => sum + font.length, 0);
    if (all.length <= MAX_LOADED_FONTS && bytes <= MAX_LOADED_BYTES) return;
    this.#loadedFonts = [];
    this.#engine = undefined;
  }

  #addFont(engine: Engine, font: Uint8Array): void {
    if (this.#hasFont(font)) return;
    // A font that is refused takes the engine's renderer with it.
    this.#engine = undefined;
    engine.call((bindings) => bindings.add_font(font));
    this.#engine = engine;
    this.#loadedFonts.push(font);
  }
}

/** Checks and copies whatever `loadFont` gave. */
function fontFiles(given: FontFiles): Uint8Array[] {
  const files: unknown[] = Array.isArray(given) ? given : [given];
  return files
    .filter((file) => file !== undefined && file !== null)
    .map((file) => {
      if (!isBytes(file)) throw mistyped("loadFont", "a font file's bytes", file);
      return viewOf(file).slice();
    });
}
