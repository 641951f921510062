import { type AssetLoader, Assets, sharedAssets } from "./assets.js";
import { type Bytes, Snapshots } from "./bytes.js";
import { checkOptions, entriesOf, isRecord, mistyped, wholeNumber, wholeText } from "./checks.js";
import type { Engine } from "./engine.js";
import { Files } from "./files.js";
import type { WarningKind } from "./generated/keys.js";
import type { LayerInfo, Measurement } from "./measurement.js";
import { type ImageOptions, oneLayer, type TextOptions } from "./one-layer.js";
import { Rendered } from "./rendered.js";
import { type FontLoader, Session } from "./session.js";
import { Source, type Template, type Values } from "./source.js";

export interface RendererOptions {
  /** Font files, for scenes to name and to fall back on: bytes, or in Node paths. */
  fonts?: readonly (Bytes | string | URL)[] | undefined;
  /** Files for scenes to name. They are found before those on a disk. */
  files?: Readonly<Record<string, Bytes>> | ReadonlyMap<string, Bytes> | undefined;
  /** For a font's name, the name or file to draw in instead. */
  fontAliases?: Readonly<Record<string, string>> | undefined;
  /** Turns every warning into an error. */
  strict?: boolean | undefined;
  /** Kinds of warning that are not given, and so pass even when `strict`. */
  allow?: readonly WarningKind[] | undefined;
  /** The most that a scene may ask for, by the limit's name: `{ pixels: 4e6, characters: 300 }`. */
  limits?: Readonly<Record<string, number>> | undefined;
  /** Lets scenes read the disk only within this folder. */
  confine?: string | URL | undefined;
  /** Lets scenes read nothing from the disk. */
  noFiles?: boolean | undefined;
  /** Is asked for a font when a text has characters that no font has. */
  loadFont?: FontLoader | undefined;
  /** Supplies the package's own files, where it cannot load them itself. */
  loadAsset?: AssetLoader | undefined;
}

const OPTION_TYPES: Record<keyof RendererOptions, string | undefined> = {
  fonts: undefined,
  files: undefined,
  fontAliases: undefined,
  strict: "boolean",
  allow: undefined,
  limits: undefined,
  confine: undefined,
  noFiles: "boolean",
  loadFont: "function",
  loadAsset: "function",
};

/** Holds fonts, files, limits and bounded caches, so keep one for many pictures. There is nothing to free. */
export class Renderer {
  readonly #session: Session;
  readonly #snapshots = new Snapshots();
  readonly #strict: boolean;

  constructor(options: RendererOptions = {}) {
    checkOptions(options, OPTION_TYPES);
    const { fonts = [], allow = [], strict = false, loadFont, loadAsset } = options;
    if (!Array.isArray(fonts)) throw mistyped("fonts", "a list", fonts);
    if (!Array.isArray(allow)) throw mistyped("allow", "a list", allow);
    const files = new Files(options.files, options);
    const limits = entriesOf("limits", options.limits).map(([name, most]) => [
      name,
      wholeNumber(`limits.${name}`, most),
    ]);
    const aliases = entriesOf("fontAliases", options.fontAliases).map(([name, font]) => [
      name,
      wholeText(`fontAliases.${name}`, font),
    ]);
    this.#strict = strict;
    this.#session = new Session({
      settings: JSON.stringify({ strict, limits, aliases, allow: allow.map(String) }),
      fonts: fonts.map((font, i) => files.contents(`fonts[${i}]`, font)),
      files,
      assets: loadAsset ? new Assets(loadAsset) : sharedAssets,
      loadFont,
    });
  }

  /** Draws a scene. `values` fill its `{{placeholders}}`, or a Photoshop file's layers. */
  async render(scene: Template, values?: Values): Promise<Rendered> {
    return this.#run(scene, values, (engine, request) => this.#draw(engine, request));
  }

  /** A scene's sizes, lines, bounds, fonts, contrast and warnings. */
  async measure(scene: Template, values?: Values): Promise<Measurement> {
    return this.#run(scene, values, (engine, request) => findings(engine, request)[0]);
  }

  /** Draws one text. It takes a scene's keys, a text layer's keys, and effects by name. */
  async text(text: string, options: TextOptions = {}): Promise<Rendered> {
    return this.#drawLayer({ text: text ?? null }, options);
  }

  /** As `text`, for one picture: its bytes, its name or path, or an earlier result. */
  async image(image: Bytes | string | URL | Rendered, options: ImageOptions = {}): Promise<Rendered> {
    return this.#drawLayer({ image: image ?? null }, options);
  }

  /** The names that a template takes values for, in order of first use. */
  async names(scene: Template): Promise<string[]> {
    return this.#run(scene, {}, (engine, request) =>
      JSON.parse(engine.call((bindings) => bindings.names(request))),
    );
  }

  /** A template's layers, topmost first, as Photoshop's Layers panel has them. */
  async layers(scene: Template): Promise<LayerInfo[]> {
    return this.#run(scene, {}, (engine, request) =>
      JSON.parse(engine.call((bindings) => bindings.layers(request))),
    );
  }

  /** The names of the styles in an .asl file, in the order of their numbers. */
  async styleNames(pack: Bytes | string | URL): Promise<string[]> {
    const source = new Source(this.#snapshots);
    const file = source.fileName("pack", pack);
    return JSON.parse(
      await this.#session.run(source.attachments, (engine) => engine.call((it) => it.style_names(file))),
    );
  }

  /** The names of the font families that have every character of `covering`. */
  async fonts(covering = ""): Promise<string[]> {
    wholeText("covering", covering);
    return JSON.parse(
      await this.#session.run(new Map(), (engine) => engine.call((it) => it.families(covering))),
    );
  }

  #run<T>(
    scene: Template,
    values: Values | undefined,
    work: (engine: Engine, request: string) => T,
  ): Promise<T> {
    const source = new Source(this.#snapshots);
    const request = source.request(scene, values);
    return this.#session.run(source.attachments, (engine) => work(engine, request));
  }

  #drawLayer(content: object, options: unknown): Promise<Rendered> {
    if (!isRecord(options)) throw mistyped("options", "an object", options);
    return this.render(oneLayer(content, options) as Template);
  }

  #draw(engine: Engine, request: string): Rendered {
    const [measurement, jpegWarnings] = findings(engine, request);
    const currentEngine = () => this.#session.encoder();
    return new Rendered(engine, { measurement, jpegWarnings, strict: this.#strict, currentEngine });
  }
}

function findings(engine: Engine, request: string): [measurement: Measurement, jpegWarnings: string[]] {
  engine.release();
  return JSON.parse(engine.call((bindings) => bindings.draw(request)));
}
