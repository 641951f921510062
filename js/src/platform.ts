// What differs between Node, browsers and workerd. Each entry point sets its own.

import type { AssetName } from "./generated/assets.js";

export type Asset = ArrayBuffer | ArrayBufferView | WebAssembly.Module;

export interface Found {
  kind: "file" | "folder" | "other";
  bytes: number;
  version: number | bigint;
}

/** A file system. Its failures carry the operating system's words. */
export interface Disk {
  /** The path of a `file:` URL, or a path as the engine spells it. */
  path(place: string | URL): string;
  find(path: string): Found;
  read(path: string): Uint8Array;
  /** The names of folders end in a slash. */
  list(folder: string): string[];
  /** With links followed. */
  isWithin(path: string, folder: string): boolean;
}

export interface Platform {
  /** One of the package's own files. */
  load(name: AssetName): Promise<Asset>;
  /** The same without waiting, which saves drawing a scene again once the file has come. */
  loadNow?(name: AssetName): Uint8Array;
  disk?: Disk;
}

export let platform: Platform;

export function setPlatform(chosen: Platform): void {
  platform = chosen;
}
