// The result of drawing. Its pixels stay in the engine for as long as they can, so that encoding copies nothing.

import { checkOptions, wholeNumber, wholeText } from "./checks.js";
import type { Engine } from "./engine.js";
import { GlyphshadeError } from "./error.js";
import type { Bindings } from "./generated/bindings.js";
import type { Measurement } from "./measurement.js";

export type Format = "png" | "jpg" | "jpeg" | "webp" | "pam";

export interface OutputOptions {
  /** From 1 to 100, for JPEG. The default is 90. */
  quality?: number | undefined;
  /** Takes the best quality whose file is no larger than this. */
  maxBytes?: number | undefined;
  /** The resolution of a JPEG's colour. The default is 4:4:4 from quality 90 up, and 4:2:0 below. */
  subsampling?: "4:4:4" | "4:2:2" | "4:2:0" | undefined;
  /** Spends far more time on a smaller PNG file of the same pixels. */
  smallest?: boolean | undefined;
}

/** What a result knows besides its pixels. */
interface Parts {
  measurement: Measurement;
  jpegWarnings: string[];
  strict: boolean;
  /** Gives the renderer's engine, which is not always the one that drew this. */
  currentEngine: () => Engine;
}

/** The engine can decode a PNG of this many pixels whatever its limits. */
const MAX_PNG_PIXELS = 1 << 24;

/** A drawn scene. There is nothing to free. */
export class Rendered {
  readonly width: number;
  readonly height: number;
  /** Sizes, lines, bounds, fonts and contrast. */
  readonly measurement: Measurement;
  /** What a person should look at. */
  readonly warnings: string[];
  /** What a person should also look at if this becomes a JPEG, in which transparency is white. */
  readonly jpegWarnings: string[];
  readonly #parts: Parts;
  /** The engine that holds the pixels, if one does. */
  #holder: Engine | undefined;
  /** A copy from which an engine can hold the pixels again. */
  #saved: { png: Uint8Array } | { premultiplied: Uint8Array } | undefined;
  #pixels: Uint8ClampedArray<ArrayBuffer> | undefined;

  /** @internal */
  constructor(engine: Engine, parts: Parts) {
    this.#parts = parts;
    this.#occupy(engine);
    [this.width, this.height] = parts.measurement.canvas;
    this.measurement = parts.measurement;
    this.warnings = parts.measurement.warnings;
    this.jpegWarnings = parts.jpegWarnings;
  }

  get [Symbol.toStringTag](): string {
    return "Rendered";
  }

  /** Four bytes a pixel, row after row: red, green, blue and straight alpha, as `ImageData` takes them. */
  get pixels(): Uint8ClampedArray<ArrayBuffer> {
    this.#pixels ??= new Uint8ClampedArray(this.#inEngine((engine) => engine.rgba()).buffer as ArrayBuffer);
    return this.#pixels;
  }

  /** Encodes the picture as a file's bytes. WebP is lossless. */
  toBytes(format: Format = "png", options: OutputOptions = {}): Uint8Array<ArrayBuffer> {
    wholeText("format", format);
    checkOptions(options, {
      quality: "number",
      maxBytes: "number",
      subsampling: "string",
      smallest: "boolean",
    });
    const quality =
      options.quality === undefined ? undefined : wholeNumber("quality", options.quality, 1, 100);
    const maxBytes = options.maxBytes === undefined ? undefined : wholeNumber("maxBytes", options.maxBytes);
    if (this.#parts.strict && /jpe?g/i.test(format) && this.jpegWarnings.length > 0) {
      throw new GlyphshadeError("warning", this.jpegWarnings.join("; "));
    }
    const { subsampling, smallest = false } = options;
    const encode = (engine: Bindings) => engine.encode(format, quality, maxBytes, subsampling, smallest);
    const bytes = this.#inEngine(encode) as Uint8Array<ArrayBuffer>;
    // The PNG can stand in for the pixels, which would be tens of times as much to copy out of the engine.
    if (format === "png" && this.width * this.height <= MAX_PNG_PIXELS) {
      this.#saved ??= { png: bytes.slice() };
    }
    return bytes;
  }

  /** An engine holds one picture, so this picture moves to JavaScript's memory when the next one comes. */
  #occupy(engine: Engine): void {
    this.#holder = engine;
    engine.onRelease = () => {
      if (!this.#saved) engine.call((bindings) => bindings.lend());
      this.#saved ??= { premultiplied: engine.host.takeLent() };
      this.#holder = undefined;
    };
  }

  /** Runs `work` in an engine that holds this picture, and moves the picture back into one if need be. */
  #inEngine<T>(work: (engine: Bindings) => T): T {
    const engine = this.#holder ?? this.#parts.currentEngine();
    const saved = this.#saved;
    if (!this.#holder && saved) {
      engine.release();
      engine.call((bindings) =>
        "png" in saved
          ? bindings.hold_png(saved.png)
          : bindings.hold(this.width, this.height, saved.premultiplied),
      );
      this.#occupy(engine);
    }
    return engine.call(work);
  }
}
