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

interface Parts {
  measurement: Measurement;
  jpegWarnings: string[];
  strict: boolean;
  /** Gives the renderer's engine, which is not always the one that drew this. */
  currentEngine: () => Engine;
}

/** The engine decodes a PNG of this many pixels whatever its limits. */
const MOST_PNG_PIXELS = 1 << 24;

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
  #holder: Engine | undefined;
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

  /** A file's bytes. WebP is lossless. */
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
    const most = options.maxBytes === undefined ? undefined : wholeNumber("maxBytes", options.maxBytes);
    if (this.#parts.strict && /jpe?g/i.test(format) && this.jpegWarnings.length > 0) {
      throw new GlyphshadeError("warning", this.jpegWarnings.join("; "));
    }
    const { subsampling, smallest = false } = options;
    const encode = (engine: Bindings) => engine.encode(format, quality, most, subsampling, smallest);
    const bytes = this.#inEngine(encode) as Uint8Array<ArrayBuffer>;
    // It stands in for the pixels, which are tens of times as much to copy.
    if (format === "png" && this.width * this.height <= MOST_PNG_PIXELS)
      this.#saved ??= { png: bytes.slice() };
    return bytes;
  }

  /** An engine holds one picture, and this one moves to JavaScript's memory when the next comes. */
  #occupy(engine: Engine): void {
    this.#holder = engine;
    engine.onRelease = () => {
      if (!this.#saved) engine.call((bindings) => bindings.lend());
      this.#saved ??= { premultiplied: engine.host.takeLent() };
      this.#holder = undefined;
    };
  }

  #inEngine<T>(work: (engine: Bindings) => T): T {
    const [engine, saved] = [this.#holder ?? this.#parts.currentEngine(), this.#saved];
    if (!this.#holder && saved) {
      engine.release();
      engine.call((it) =>
        "png" in saved ? it.hold_png(saved.png) : it.hold(this.width, this.height, saved.premultiplied),
      );
      this.#occupy(engine);
    }
    return engine.call(work);
  }
}
