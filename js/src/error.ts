// The one class of error that the package throws.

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

/** What a failure lacked, so that a program can supply it or give its own advice. */
export interface Missing {
  kind: "font" | "characters" | "file" | "permission" | "feature" | "value" | "limit";
  /** The font, the characters, the file, the folder to allow, the feature, the placeholder or the limit. */
  name: string;
}

interface Details extends ErrorOptions {
  keyPath?: string | undefined;
  file?: string | undefined;
  line?: number | undefined;
  missing?: Missing | undefined;
}

/** A scene that cannot be drawn, or a file that cannot be read. The message is the command's, but for its advice. */
export class GlyphshadeError extends Error {
  override readonly name = "GlyphshadeError";
  readonly kind: ErrorKind;
  /** The way to the value at fault, such as `layers[1].effects[0].blur`. */
  readonly keyPath: string | undefined;
  /** The scene or style file at fault. */
  readonly file: string | undefined;
  /** The line at fault, from 1. */
  readonly line: number | undefined;
  /** What would have to be supplied, if the failure is a lack of something. */
  readonly missing: Missing | undefined;

  constructor(kind: ErrorKind, message: string, details: Details = {}) {
    super(message, details);
    this.kind = kind;
    this.keyPath = details.keyPath;
    this.file = details.file;
    this.line = details.line;
    this.missing = details.missing;
  }
}

/** Makes the error for a value that the caller should not have passed. */
export function invalid(message: string, keyPath?: string): GlyphshadeError {
  return new GlyphshadeError("invalid", keyPath ? `${keyPath}: ${message}` : message, { keyPath });
}

export function messageOf(thrown: unknown): string {
  return thrown instanceof Error ? thrown.message : String(thrown);
}
