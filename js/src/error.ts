/** The broad cause of a failure. `internal` is a bug in glyphshade. */
export type ErrorKind =
  | "invalid"
  | "font"
  | "missing_glyph"
  | "overflow"
  | "picture"
  | "limit"
  | "io"
  | "denied"
  | "warning"
  | "internal";

interface Details extends ErrorOptions {
  keyPath?: string | undefined;
  file?: string | undefined;
  line?: number | undefined;
}

/** A scene that cannot be drawn, or a file that cannot be read. Its message is the command's. */
export class GlyphshadeError extends Error {
  override readonly name = "GlyphshadeError";
  readonly kind: ErrorKind;
  /** The way to the value at fault, such as `layers[1].effects[0].blur`. */
  readonly keyPath: string | undefined;
  /** The scene or style file at fault. */
  readonly file: string | undefined;
  /** The line at fault, from 1. */
  readonly line: number | undefined;

  constructor(kind: ErrorKind, message: string, details: Details = {}) {
    super(message, details);
    this.kind = kind;
    this.keyPath = details.keyPath;
    this.file = details.file;
    this.line = details.line;
  }
}

export function invalid(message: string, keyPath?: string): GlyphshadeError {
  return new GlyphshadeError("invalid", keyPath ? `${keyPath}: ${message}` : message, { keyPath });
}

export function messageOf(thrown: unknown): string {
  return thrown instanceof Error ? thrown.message : String(thrown);
}
