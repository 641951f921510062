import type { Assets } from "./assets.js";
import { messageOf } from "./error.js";
import type { Files } from "./files.js";
import type { AssetName } from "./generated/assets.js";

/** The engine takes the cause of a failure as text. */
function plainly<T>(work: () => T): T {
  try {
    return work();
  } catch (cause) {
    throw messageOf(cause);
  }
}

/** Answers the engine's calls, which wasm/src/host.rs declares, and notes what it asked for in vain. */
export class Host {
  /** Fonts and dictionaries that have yet to be loaded. */
  readonly wanted = new Set<AssetName>();
  /** Characters that no font has. */
  readonly lacking = new Set<string>();
  panic: string | undefined;
  #lent: Uint8Array | undefined;
  readonly #files: Files;
  readonly #assets: Assets;

  constructor(files: Files, assets: Assets) {
    this.#files = files;
    this.#assets = assets;
  }

  find(path: string): string {
    const { kind, bytes, version } = plainly(() => this.#files.find(path));
    return `["${kind}", ${bytes}, ${version}]`;
  }

  read(path: string): Uint8Array {
    return plainly(() => this.#files.read(path));
  }

  list(folder: string): string {
    return JSON.stringify(plainly(() => this.#files.list(folder)));
  }

  refusal(path: string): string | undefined {
    return this.#files.refusal(path);
  }

  asset(stem: string): Uint8Array | undefined {
    const name = `${stem}.bin` as AssetName;
    const bytes = this.#assets.bytes(name);
    if (!bytes) this.wanted.add(name);
    return bytes;
  }

  missing(character: string): void {
    this.lacking.add(character);
  }

  /** `bytes` lie in the module's memory, and only during this call. */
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
