// The object that the engine calls when it needs something from JavaScript.

import type { Assets } from "./assets.js";
import { messageOf } from "./error.js";
import { disk, type HeldFiles } from "./files.js";
import type { AssetName } from "./generated/assets.js";
import { platform } from "./platform.js";

/** Throws any failure as the engine reads it: JSON that says whether the file is absent, and gives the cause. */
function reportingFailure<T>(work: () => T): T {
  try {
    return work();
  } catch (error) {
    const { cause } = error as { cause?: { code?: unknown } };
    throw JSON.stringify([cause?.code === "ENOENT", messageOf(error)]);
  }
}

/** Answers the engine's calls, which wasm/src/host.rs declares, and notes what the engine asked for in vain. */
export class Host {
  /** The built-in fonts and dictionaries that the engine needed, and that have yet to be loaded. */
  readonly wanted = new Set<AssetName>();
  /** The characters that no font has. */
  readonly lacking = new Set<string>();
  /** The message of a panic, which the trap that follows it does not carry. */
  panic: string | undefined;
  #lent: Uint8Array | undefined;
  readonly #files: HeldFiles;
  readonly #assets: Assets;

  constructor(files: HeldFiles, assets: Assets) {
    this.#files = files;
    this.#assets = assets;
  }

  /** Gives a path's kind, size and version as JSON, written by hand because the version may be a bigint. */
  find(path: string): string {
    const { kind, bytes, version } = reportingFailure(() => disk().find(path));
    return `["${kind}", ${bytes}, ${version}]`;
  }

  read(path: string): Uint8Array {
    return reportingFailure(() => disk().read(path));
  }

  /** Gives a folder's entries as JSON. */
  list(folder: string): string {
    return JSON.stringify(reportingFailure(() => disk().list(folder)));
  }

  /** Where there is no disk there is nothing to forbid, and "no such file" is the more helpful error. */
  isWithin(path: string, folder: string): boolean {
    return platform.disk?.isWithin(path, folder) ?? true;
  }

  /** Gives up to `maxBytes` of a file that is held in JavaScript's memory. */
  readHeld(id: number, maxBytes: number): Uint8Array {
    return reportingFailure(() => this.#files.read(id).subarray(0, maxBytes));
  }

  /** Gives a built-in font or a dictionary, or notes that it must be loaded before another attempt. */
  asset(stem: string): Uint8Array | undefined {
    const name = `${stem}.bin` as AssetName;
    const bytes = this.#assets.bytes(name);
    if (!bytes) this.wanted.add(name);
    return bytes;
  }

  missing(character: string): void {
    this.lacking.add(character);
  }

  /** Copies bytes that lie in the module's memory only during this call. `takeLent` then hands the copy over. */
  lend(bytes: Uint8Array): void {
    this.#lent = bytes.slice();
  }

  takeLent(): Uint8Array {
    const lent = this.#lent ?? new Uint8Array();
    this.#lent = undefined;
    return lent;
  }

  panicked(cause: string): void {
    this.panic = cause.replaceAll("\n", " ");
  }
}
