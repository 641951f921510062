// The files that a renderer's scenes can name: those given as bytes, and then those on a disk.

import { type Bytes, isBytes, type Snapshot, viewOf } from "./bytes.js";
import { entriesOf, mistyped } from "./checks.js";
import { GlyphshadeError, invalid, messageOf } from "./error.js";
import { type Disk, type Found, platform } from "./platform.js";

/** Which of the disk's files a scene may name. */
export interface Policy {
  confine?: string | URL | undefined;
  noFiles?: boolean | undefined;
}

/** Bytes that stand in one scene, by the names that they were given there. */
export type Attachments = ReadonlyMap<string, Snapshot>;

const NO_DISK = 'there is no such file. Give its bytes to the renderer in "files"';

function normalized(path: string): string {
  const parts: string[] = [];
  for (const part of path.split("/")) {
    if (part === ".." && parts.length > 0 && parts.at(-1) !== "..") parts.pop();
    else if (part !== "." && part !== "") parts.push(part);
  }
  return (path.startsWith("/") ? "/" : "") + parts.join("/");
}

function disk(): Disk {
  if (platform.disk) return platform.disk;
  throw new Error(NO_DISK);
}

export function pathOf(what: string, place: string | URL): string {
  if (typeof place !== "string" && (place.protocol !== "file:" || !platform.disk)) {
    throw invalid(`nothing is fetched. Fetch ${place.href} yourself, and give its bytes`, what);
  }
  return platform.disk?.path(place) ?? String(place);
}

export class Files {
  attachments: Attachments = new Map();
  readonly #given = new Map<string, Snapshot>();
  readonly #confine: string | undefined;
  readonly #noFiles: boolean;

  constructor(given: unknown, { confine, noFiles = false }: Policy) {
    for (const [name, bytes] of entriesOf("files", given)) {
      if (!isBytes(bytes)) throw mistyped(`files.${name}`, "a file's bytes", bytes);
      this.#given.set(normalized(name), { bytes: viewOf(bytes).slice(), version: 0 });
    }
    this.#noFiles = noFiles;
    if (confine === undefined) return;
    if (typeof confine !== "string" && !(confine instanceof URL))
      throw mistyped("confine", "a path", confine);
    this.#confine = pathOf("confine", confine);
    if (platform.disk && !this.#isFolder(this.#confine)) {
      throw new GlyphshadeError("io", `confine: ${this.#confine} is not a folder`);
    }
  }

  /** A copy of bytes, or of a file that the program itself names, to which no policy applies. */
  contents(what: string, file: Bytes | string | URL): Uint8Array {
    if (isBytes(file)) return viewOf(file).slice();
    if (typeof file !== "string" && !(file instanceof URL)) throw mistyped(what, "a file's bytes", file);
    const path = pathOf(what, file);
    try {
      return this.read(path);
    } catch (cause) {
      throw new GlyphshadeError("io", `cannot read ${path}: ${messageOf(cause)}`, { cause });
    }
  }

  find(path: string): Found {
    const file = this.#inMemory(path);
    if (file) return { kind: "file", bytes: file.bytes.length, version: file.version };
    return this.#within(path).length > 0 ? { kind: "folder", bytes: 0, version: 0 } : disk().find(path);
  }

  read(path: string): Uint8Array {
    return this.#inMemory(path)?.bytes ?? disk().read(path);
  }

  list(folder: string): string[] {
    const names = this.#within(folder).map((rest) => rest.replace(/\/.*/s, "/"));
    return names.length > 0 ? [...new Set(names)] : disk().list(folder);
  }

  /** Why a scene may not name this path. */
  refusal(path: string): string | undefined {
    if (this.#inMemory(path) || this.#within(path).length > 0) return undefined;
    if (this.#noFiles) return "this renderer reads no files";
    if (this.#confine === undefined || platform.disk?.isWithin(path, this.#confine)) return undefined;
    return `it is outside ${this.#confine}`;
  }

  #isFolder(path: string): boolean {
    try {
      return this.find(path).kind === "folder";
    } catch {
      return false;
    }
  }

  /** The engine puts the scene's folder before an attachment's name. */
  #inMemory(path: string): Snapshot | undefined {
    return this.attachments.get(path.slice(path.lastIndexOf("/") + 1)) ?? this.#given.get(normalized(path));
  }

  /** The rest of each given name that lies in this folder. */
  #within(folder: string): string[] {
    const start = `${normalized(folder)}/`;
    if (start === "/") return [];
    return [...this.#given.keys()]
      .filter((name) => name.startsWith(start))
      .map((name) => name.slice(start.length));
  }
}
