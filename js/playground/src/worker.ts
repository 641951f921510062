// Draws, off the main thread.

import { type Format, GlyphshadeError, Renderer, type TextOptions } from "glyphshade";
import { loadFont } from "./fallback-fonts";
import type { Design, Table } from "./scene";
import type { UserFiles } from "./stored-files";

/** A scene's text, or a Photoshop file with its values. */
export type Subject = string | Design;

export interface Problem {
  message: string;
  line?: number | undefined;
}

/** A scene from a link may ask for anything. */
const LIMITS = { pixels: 1 << 25, work: 8e9 };

let files: UserFiles = new Map();
let current: { aliases: string; renderer: Renderer } | undefined;

function renderer(fontAliases: Record<string, string> = {}): Renderer {
  const aliases = JSON.stringify(fontAliases);
  if (current?.aliases !== aliases) {
    current = { aliases, renderer: new Renderer({ files, fontAliases, loadFont, limits: LIMITS }) };
  }
  return current.renderer;
}

function render(subject: Subject) {
  return typeof subject === "string"
    ? renderer().render(new TextEncoder().encode(subject))
    : renderer(subject.font_aliases).render(subject.template, subject.values);
}

const tasks = {
  async setFiles(given: UserFiles) {
    files = given;
    current = undefined;
  },

  async draw(subject: Subject) {
    const { pixels, width, height, warnings, measurement } = await render(subject);
    const fonts = measurement.layers.flatMap(function within(layer): string[] {
      return [...layer.fonts, ...(layer.layers ?? []).flatMap(within)];
    });
    return { image: new ImageData(pixels, width, height), warnings, fonts };
  },

  async drawText({ title, options }: { title: string; options: Table }) {
    const { pixels, width, height } = await renderer().text(title, options as TextOptions);
    return new ImageData(pixels, width, height);
  },

  async encode({ subject, format }: { subject: Subject; format: Format }) {
    return (await render(subject)).toBytes(format);
  },

  layers: (file: string) => renderer().layers(file),
  styles: (file: string) => renderer().styleNames(file),
};

export type Tasks = typeof tasks;

// One at a time, so that answers come in the order of their questions.
let queue = Promise.resolve();

self.onmessage = ({ data: [task, argument] }: MessageEvent<[keyof Tasks, never]>) => {
  queue = queue.then(async () => {
    try {
      self.postMessage({ value: await tasks[task](argument) });
    } catch (error) {
      const message = error instanceof Error ? error.message : String(error);
      const isInScene = error instanceof GlyphshadeError && error.file === undefined;
      self.postMessage({ problem: { message, line: isInScene ? error.line : undefined } satisfies Problem });
    }
  });
};
