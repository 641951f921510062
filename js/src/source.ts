// From JavaScript's values to the JSON and files that the engine takes.

import { type Bytes, isBytes, type Snapshot, type Snapshots } from "./bytes.js";
import { entriesOf, isRecord, mistyped, typeName, wholeText } from "./checks.js";
import { invalid } from "./error.js";
import { pathOf } from "./files.js";
import type { Scene } from "./generated/scene.js";
import { escaped } from "./one-layer.js";
import { Rendered } from "./rendered.js";

/** An object with a scene's keys, or a scene or Photoshop file: its bytes, its name in `files`, or in Node its path. */
export type Template = Scene | Bytes | string | URL;

/** What fills a `{{name}}`. Bytes stand for a file, and `null` for an empty cell. */
export type Value =
  string | number | bigint | boolean | null | undefined | Bytes | URL | Rendered | readonly unknown[];
export type Values = Readonly<Record<string, Value>> | ReadonlyMap<string, Value>;

/** These take a file's name. Under any other key, a file is a paint. */
const FILE_KEYS = ["image", "font", "fonts", "style"];
/** More than the deepest groups need. A scene that is deeper holds itself. */
const DEEPEST = 120;

/** The engine knows a pack of styles by its extension, and every other file by its contents. */
function extensionOf(bytes: Uint8Array): string {
  return String.fromCharCode(...bytes.subarray(2, 6)) === "8BSL" ? ".asl" : "";
}

/** A scene and its values, copied so that the caller may change them while it is drawn. */
export class Source {
  readonly attachments = new Map<string, Snapshot>();
  readonly #snapshots: Snapshots;

  constructor(snapshots: Snapshots) {
    this.#snapshots = snapshots;
  }

  /** What the engine's `draw` takes. */
  request(scene: unknown, values?: unknown): string {
    const cells = entriesOf("values", values)
      .filter(([, value]) => value !== undefined)
      .map(([name, value]) => [wholeText("values", name), this.#cell(name, value)]);
    if (isRecord(scene)) {
      return JSON.stringify({ json: JSON.stringify(this.#plain(scene)), values: cells });
    }
    return JSON.stringify({ file: this.fileName("scene", scene), json: "", values: cells });
  }

  /** The name under which the engine finds a file that is given by name or as bytes. */
  fileName(what: string, file: unknown): string {
    const name = typeof file === "string" ? pathOf(what, wholeText(what, file)) : this.#file(what, file);
    if (name === undefined)
      throw mistyped(what, what === "scene" ? "an object of keys, or a file" : "a file", file);
    return name;
  }

  /** `value` as JSON can hold it. */
  #plain(value: unknown, path = "", key = "", depth = 0): unknown {
    if (depth > DEEPEST) throw invalid("the scene is nested too deeply, or holds itself");
    if (typeof value === "string") return wholeText(path, value);
    // JSON has no spelling for NaN. As text, it gets the engine's own error.
    if (typeof value === "number") return Number.isFinite(value) ? value : String(value);
    if (typeof value === "bigint") return String(value);
    if (typeof value === "boolean" || value === null || value === undefined) return value;
    const file = this.#file(path, value);
    if (file !== undefined) {
      const name = escaped(file);
      return FILE_KEYS.includes(key) ? name : { image: name };
    }
    if (Array.isArray(value))
      return value.map((item, i) => this.#plain(item, `${path}[${i}]`, key, depth + 1));
    if (!isRecord(value)) throw invalid(`a scene cannot hold a ${typeName(value)}`, path);
    const entries = Object.entries(value).map(([name, item]) => [
      wholeText(path, name),
      this.#plain(item, path ? `${path}.${name}` : name, key === "font_aliases" ? "font" : name, depth + 1),
    ]);
    return Object.fromEntries(entries);
  }

  #cell(name: string, value: unknown): string {
    const what = `values.${name}`;
    if (value === null || Number.isNaN(value)) return "";
    if (Array.isArray(value)) return JSON.stringify(this.#plain(value, what));
    if (["string", "number", "bigint", "boolean"].includes(typeof value))
      return wholeText(what, String(value));
    const file = this.#file(what, value);
    if (file === undefined) throw mistyped(what, "text, a number or a file's bytes", value);
    return file;
  }

  /** The name under which the engine finds `value`, if that is a file. */
  #file(what: string, value: unknown): string | undefined {
    if (value instanceof URL) return pathOf(what, value);
    const bytes = value instanceof Rendered ? value.toBytes() : value;
    if (!isBytes(bytes)) return undefined;
    const snapshot = this.#snapshots.of(bytes);
    const known = [...this.attachments].find(([, attached]) => attached === snapshot)?.[0];
    const name = known ?? `<bytes ${this.attachments.size + 1}>${extensionOf(snapshot.bytes)}`;
    this.attachments.set(name, snapshot);
    // The slash tells a font's or a style's file from its name.
    return `./${name}`;
  }
}
