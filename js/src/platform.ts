// What differs between Node, browsers and workerd. Each entry point sets its own platform.

import type { AssetName } from "./generated/assets.js";

/** One of the package's own files, as bytes or as a compiled module. */
export type Asset = ArrayBuffer | ArrayBufferView | WebAssembly.Module;

/** What a path leads to. A file's version changes whenever its contents do. */
export interface Found {
  kind: "file" | "folder" | "other";
  bytes: number;
  version: number | bigint;
}

/** A file system. A failure has the operating system's words, and its `cause` has the error's `code`. */
export interface Disk {
  /** Spells a path or a `file:` URL as the engine takes it. */
  path(place: string | URL): string;
  find(path: string): Found;
  read(path: string): Uint8Array;
  list(folder: string): [name: string, isFolder: boolean][];
  /** Says whether `path` lies in `folder`, with links followed. */
  isWithin(path: string, folder: string): boolean;
}

export interface Platform {
  /** Loads one of the package's own files. */
  load(name: AssetName): Promise<Asset>;
  /** Does the same without waiting, which saves drawing a scene again once the file has come. */
  loadNow?(name: AssetName): Uint8Array;
  disk?: Disk;
}

export let platform: Platform;

export function setPlatform(chosen: Platform): void {
  platform = chosen;
}
