// The worker that runs the engine, so that drawing never blocks the page.

import {
  type Format,
  GlyphshadeError,
  type LayerMeasurement,
  type Missing,
  Renderer,
  type TextOptions,
} from "glyphshade";
import { loadFont } from "./fallback-fonts";
import type { Design, Table } from "./scene";
import type { UserFiles } from "./stored-files";

/** A scene's text, or a Photoshop file with its values. */
export type Drawable = string | Design;

export interface Problem {
  message: string;
  line?: number | undefined;
  keyPath?: string | undefined;
  missing?: Missing | undefined;
}

/** A scene from a link may ask for anything, so these limits are tighter than the engine's own. */
const LIMITS = { pixels: 1 << 25, work: 8e9 };

let files: UserFiles = new Map();
let current: { aliases: string; renderer: Renderer } | undefined;

/**
 * Returns a renderer with these aliases. The last one is kept, with its caches, until the aliases or files
 * change.
 */
function renderer(fontAliases: Record<string, string> = {}): Renderer {
  const aliases = JSON.stringify(fontAliases);
  if (current?.aliases !== aliases) {
    current = { aliases, renderer: new Renderer({ files, fontAliases, loadFont, limits: LIMITS }) };
  }
  return current.renderer;
}

function render(drawable: Drawable) {
  return typeof drawable === "string"
    ? renderer().render(new TextEncoder().encode(drawable))
    : renderer(drawable.font_aliases).render(drawable.template, drawable.values);
}

/** Returns the families that these layers, and the layers within them, were drawn in. */
function fontsOf(layers: LayerMeasurement[]): string[] {
  return layers.flatMap((layer) => [...layer.fonts, ...fontsOf(layer.layers ?? [])]);
}

/** The page can ask for each of these by its name. */
const tasks = {
  async setFiles(given: UserFiles) {
    files = given;
    current = undefined;
  },

  async draw(drawable: Drawable) {
    const { pixels, width, height, warnings, measurement } = await render(drawable);
    return { image: new ImageData(pixels, width, height), warnings, fonts: fontsOf(measurement.layers) };
  },

  async drawText({ title, options }: { title: string; options: Table }) {
    const { pixels, width, height } = await renderer().text(title, options as TextOptions);
    return new ImageData(pixels, width, height);
  },

  async encode({ drawable, format }: { drawable: Drawable; format: Format }) {
    return (await render(drawable)).toBytes(format);
  },

  layers: (file: string) => renderer().layers(file),
  styles: (file: string) => renderer().styleNames(file),
};

export type Tasks = typeof tasks;

/** Copies what the page needs of an error, since an error loses its own fields on its way out of a worker. */
function problemOf(error: unknown): Problem {
  if (!(error instanceof GlyphshadeError)) {
    return { message: error instanceof Error ? error.message : String(error) };
  }
  const { message, keyPath, missing } = error;
  // An error that has a file lies in a style file or a Photoshop file, so its line is not the editor's.
  return { message, keyPath, missing, line: error.file === undefined ? error.line : undefined };
}

// Tasks run one at a time, so that the answers come in the order of the tasks.
let queue = Promise.resolve();

self.onmessage = ({ data: [task, argument] }: MessageEvent<[keyof Tasks, never]>) => {
  queue = queue.then(async () => {
    try {
      self.postMessage({ value: await tasks[task](argument) });
    } catch (error) {
      self.postMessage({ problem: problemOf(error) });
    }
  });
};
