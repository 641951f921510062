// The bytes that a renderer holds for the engine, and its options about the disk.
//
// The engine finds names and applies the rules itself. Bytes stay in JavaScript's memory until the engine asks for
// them by their id, which it does only if its caches lack what it makes from them.

import { type Bytes, isBytes, type Snapshot, takeSnapshot, viewOf } from "./bytes.js";
import { entriesOf, mistyped } from "./checks.js";
import { GlyphshadeError, invalid, messageOf } from "./error.js";
import { type Disk, platform } from "./platform.js";

/** What the engine knows of a snapshot. */
export type HeldFile = [id: number, bytes: number];

export function heldFile({ id, bytes }: Snapshot): HeldFile {
  return [id, bytes.length];
}

/** Gives the disk, or fails as a missing file does where there is no disk. */
export function disk(): Disk {
  if (platform.disk) return platform.disk;
  const cause = { code: "ENOENT" };
  throw new Error('there is no such file. Give its bytes to the renderer in "files"', { cause });
}

/** Spells a path or a `file:` URL as the engine takes it. `what` names the argument in errors. */
export function pathOf(what: string, place: string | URL): string {
  if (typeof place !== "string" && (place.protocol !== "file:" || !platform.disk)) {
    throw invalid(`nothing is fetched. Fetch ${place.href} yourself, and give its bytes`, what);
  }
  return platform.disk?.path(place) ?? String(place);
}

/** Checks an option that names a folder. A mistyped folder would otherwise show only as a refused file. */
export function folderOf(what: string, place: unknown): string {
  if (typeof place !== "string" && !(place instanceof URL)) throw mistyped(what, "a path", place);
  const path = pathOf(what, place);
  if (platform.disk && !isFolder(path)) throw new GlyphshadeError("io", `${what}: ${path} is not a folder`);
  return path;
}

function isFolder(path: string): boolean {
  try {
    return disk().find(path).kind === "folder";
  } catch {
    return false;
  }
}

/** The files in memory that one renderer's engine may ask for. */
export class HeldFiles {
  /** The bytes that stand in the scene that is being drawn, or among its values. */
  attached: readonly Snapshot[] = [];
  readonly #byName = new Map<string, Snapshot>();
  readonly #byId = new Map<number, Snapshot>();

  /** `given` is the renderer's `files` option. */
  constructor(given: unknown) {
    for (const [name, bytes] of entriesOf("files", given)) {
      if (!isBytes(bytes)) throw mistyped(`files.${name}`, "a file's bytes", bytes);
      const snapshot = takeSnapshot(bytes);
      this.#byName.set(name, snapshot);
      this.#byId.set(snapshot.id, snapshot);
    }
  }

  /** Lists the named files for the engine. */
  listing(): [name: string, file: HeldFile][] {
    return [...this.#byName].map(([name, snapshot]) => [name, heldFile(snapshot)]);
  }

  read(id: number): Uint8Array {
    const snapshot = this.#byId.get(id) ?? this.attached.find((attached) => attached.id === id);
    if (!snapshot) throw new Error("its bytes are no longer held");
    return snapshot.bytes;
  }

  /** Gives a copy of bytes, or reads a file that the program itself names, to which no rule applies. */
  contents(what: string, file: Bytes | string | URL): Uint8Array {
    if (isBytes(file)) return viewOf(file).slice();
    if (typeof file !== "string" && !(file instanceof URL)) throw mistyped(what, "a file's bytes", file);
    const path = pathOf(what, file);
    const named = this.#byName.get(path) ?? this.#byName.get(path.replace(/^\.\//, ""));
    try {
      return named?.bytes ?? disk().read(path);
    } catch (cause) {
      throw new GlyphshadeError("io", `cannot read ${path}: ${messageOf(cause)}`, { cause });
    }
  }
}
