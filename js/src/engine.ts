import { type ErrorKind, GlyphshadeError, messageOf } from "./error.js";
import type { Bindings } from "./generated/bindings.js";
import type { Host } from "./host.js";

interface Failure {
  kind: string;
  message: string;
  path: string | null;
  file: string | null;
  line: number | null;
}

function fromEngine({ kind, message, path, file, line }: Failure): GlyphshadeError {
  const spelt = kind.replace(/(?<=.)[A-Z]/g, "_$&").toLowerCase() as ErrorKind;
  // An object has lines only because it crosses as JSON, and bytes have no name that the caller knows.
  const isNamed = file !== null && !/<bytes \d+>/.test(file);
  const placed = file === null ? message.replace(/^line \d+: /, "") : message;
  return new GlyphshadeError(
    spelt,
    isNamed ? placed : placed.replace(/^\.\/<bytes \d+>[^:]*:(?=\d)/, "line "),
    {
      keyPath: path ?? undefined,
      file: isNamed ? file : undefined,
      line: file === null ? undefined : (line ?? undefined),
    },
  );
}

/** One instance of a module, with one renderer in it. Its memory goes when nothing refers to it. */
export class Engine {
  readonly host: Host;
  /** Saves the picture that it holds, which `release` calls before another takes its place. */
  onRelease: (() => void) | undefined;
  #trapped = false;
  readonly #bindings: Bindings;

  constructor(bindings: Bindings, host: Host, settings: string) {
    this.#bindings = bindings;
    this.host = host;
    this.call((engine) => engine.start(host, settings));
  }

  /** A trap leaves its memory in any state, and its caches remember a file that it had to do without. */
  get isSound(): boolean {
    return !this.#trapped && this.host.wanted.size === 0;
  }

  release(): void {
    const save = this.onRelease;
    this.onRelease = undefined;
    save?.();
  }

  call<T>(work: (engine: Bindings) => T): T {
    try {
      return work(this.#bindings);
    } catch (cause) {
      if (typeof cause === "string") throw fromEngine(JSON.parse(cause));
      if (cause instanceof GlyphshadeError) throw cause;
      this.#trapped = true;
      const { panic } = this.host;
      if (panic)
        throw new GlyphshadeError("internal", `a bug in glyphshade stopped this picture: ${panic}`, {
          cause,
        });
      throw new GlyphshadeError("limit", `this picture ran out of memory or stack (${messageOf(cause)})`, {
        cause,
      });
    }
  }
}
