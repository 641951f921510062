// From JavaScript's values to the request that wasm/src/request.rs reads.

import { type Bytes, isBytes, type Snapshot, type Snapshots } from "./bytes.js";
import { entriesOf, isRecord, mistyped, typeName, wholeText } from "./checks.js";
import { invalid } from "./error.js";
import { type HeldFile, heldFile, pathOf } from "./files.js";
import { FILE_KEYS } from "./generated/keys.js";
import type { Scene } from "./generated/scene.js";
import { Rendered } from "./rendered.js";

/** An object with a scene's keys, or a scene or Photoshop file: its bytes, its name in `files`, or in Node its path. */
export type Template = Scene | Bytes | string | URL;

/** What fills a `{{name}}`. Bytes stand for a file, and `null` for an empty cell. */
export type Value =
  string | number | bigint | boolean | null | undefined | Bytes | URL | Rendered | readonly unknown[];
export type Values = Readonly<Record<string, Value>> | ReadonlyMap<string, Value>;

/** A file as the engine is told of it. */
type GivenFile = { path: string } | { held: HeldFile };

/** This is more than the deepest groups need, so a scene that is deeper must hold itself. */
const MAX_DEPTH = 120;

/** Builds one call's request. It copies everything, so the caller may change its objects while they are drawn. */
export class RequestBuilder {
  /** The bytes that the request refers to, which must be at hand while the engine works on it. */
  readonly snapshots: Snapshot[] = [];
  /** JSON cannot hold a file, so the scene has `{ $attachment: index }` in place of each of these. */
  readonly #attachments: GivenFile[] = [];
  readonly #recent: Snapshots;

  constructor(recent: Snapshots) {
    this.#recent = recent;
  }

  /** Gives the request as JSON. Unless `hasPlaceholders` is true, braces in the scene are plain text. */
  build(scene: unknown, values: unknown, hasPlaceholders: boolean): string {
    const texts: [string, string][] = [];
    const files: [string, GivenFile][] = [];
    for (const [name, value] of entriesOf("values", values)) {
      if (value === undefined) continue;
      const what = `values.${wholeText("values", name)}`;
      const file = this.#asFile(what, value);
      if (file) files.push([name, file]);
      else texts.push([name, this.#cell(what, value)]);
    }
    const file = isRecord(scene) ? null : this.file("scene", scene, "an object of keys, or a file");
    const json = file ? "" : JSON.stringify(this.#plain(scene));
    return JSON.stringify({ file, json, hasPlaceholders, attachments: this.#attachments, texts, files });
  }

  /** Describes an argument that must be a file, for which a string is a path. */
  file(what: string, value: unknown, wanted = "a file"): GivenFile {
    if (typeof value === "string") return { path: pathOf(what, wholeText(what, value)) };
    const file = this.#asFile(what, value);
    if (!file) throw mistyped(what, wanted, value);
    return file;
  }

  /** Copies `value` into what JSON can hold. `takesFile` says whether its key takes a file's name. */
  #plain(value: unknown, keyPath = "", takesFile = false, depth = 0): unknown {
    if (depth > MAX_DEPTH) throw invalid("the scene is nested too deeply, or holds itself");
    if (typeof value === "string") return wholeText(keyPath, value);
    // JSON has no spelling for NaN. As text, it gets the engine's own error.
    if (typeof value === "number") return Number.isFinite(value) ? value : String(value);
    if (typeof value === "bigint") return String(value);
    if (typeof value === "boolean" || value === null || value === undefined) return value;

    const file = this.#asFile(keyPath, value);
    if (file) {
      const attachment = { $attachment: this.#attachments.push(file) - 1 };
      // Under any other key a path is a picture paint, which the engine must not read as CSS.
      return takesFile || "held" in file ? attachment : { image: attachment };
    }
    if (Array.isArray(value)) {
      return value.map((item, index) => this.#plain(item, `${keyPath}[${index}]`, takesFile, depth + 1));
    }
    if (!isRecord(value)) throw invalid(`a scene cannot hold a ${typeName(value)}`, keyPath);
    const entries = Object.entries(value).map(([key, item]) => {
      const itemPath = keyPath ? `${keyPath}.${key}` : key;
      const plain = this.#plain(item, itemPath, takesFile || FILE_KEYS.includes(key), depth + 1);
      return [wholeText(keyPath, key), plain];
    });
    return Object.fromEntries(entries);
  }

  /** Spells a value that is no file as a table's cell would hold it. */
  #cell(what: string, value: unknown): string {
    if (value === null || Number.isNaN(value)) return "";
    if (Array.isArray(value)) return JSON.stringify(this.#plain(value, what));
    const isPrimitive = ["string", "number", "bigint", "boolean"].includes(typeof value);
    if (!isPrimitive) throw mistyped(what, "text, a number or a file's bytes", value);
    return wholeText(what, String(value));
  }

  /** Describes `value` if its type says that it is a file. */
  #asFile(what: string, value: unknown): GivenFile | undefined {
    if (value instanceof URL) return { path: pathOf(what, value) };
    const bytes = value instanceof Rendered ? value.toBytes() : value;
    if (!isBytes(bytes)) return undefined;
    const snapshot = this.#recent.of(bytes);
    this.snapshots.push(snapshot);
    return { held: heldFile(snapshot) };
  }
}
