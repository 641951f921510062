// Reading, changing and writing the scene as data. Its text is the page's only state, and every control reads
// and rewrites that.

import { styles } from "glyphshade";
import { parse, stringify } from "smol-toml";

export type Table = Record<string, unknown>;

/** This holds each built-in style's keys. vite.config.js defines it when the page is built. */
declare const STYLE_KEYS: Record<string, Table>;
const KEYS_OF_STYLES = new Map(Object.entries(STYLE_KEYS));

export const isTable = (value: unknown): value is Table =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export const tablesIn = (list: unknown): Table[] => (Array.isArray(list) ? list.filter(isTable) : []);

/** Returns nothing if the text is neither TOML nor JSON. The engine then says what is wrong with the text. */
export function readScene(text: string): Table | undefined {
  try {
    return text.trimStart().startsWith("{") ? JSON.parse(text) : parse(text);
  } catch {
    return undefined;
  }
}

export function writeScene(scene: Table): string {
  return `${stringify(scene).trim()}\n`;
}

/**
 * Spells literal text for the scene file that the page writes, in which two braces would open a placeholder.
 */
const speltForFile = (text: string) => text.replaceAll("{{", "{{{{");

/** Returns the literal text that a key of the scene file spells, or a list of such texts. */
export function literalOf<T>(value: T): T {
  if (Array.isArray(value)) return value.map(literalOf) as T;
  return typeof value === "string" ? (value.replaceAll("{{{{", "{{") as T) : value;
}

export function newScene(title: string, style = "comic"): Table {
  return {
    canvas: "youtube",
    padding: 110,
    background: backdropOf(style),
    layers: [{ text: speltForFile(title), style: speltForFile(style) }],
  };
}

/** A Photoshop file has no text form, so the page keeps its name as `template`, and its layers' `values`. */
export interface Design {
  template: string;
  values: Record<string, string>;
  font_aliases: Record<string, string>;
}

function texts(table: unknown): Record<string, string> {
  const entries = Object.entries(isTable(table) ? table : {});
  return Object.fromEntries(entries.map(([name, value]) => [name, String(value)]));
}

/** Returns the Photoshop file that the scene stands for, or nothing if it is an ordinary scene. */
export function designOf(scene: Table | undefined): Design | undefined {
  if (typeof scene?.template !== "string") return undefined;
  return { template: scene.template, values: texts(scene.values), font_aliases: texts(scene.font_aliases) };
}

/** Returns the first text layer, looking inside groups too. The title box and the controls act on it. */
export function titleLayer(parent: Table | undefined): Table | undefined {
  for (const layer of tablesIn(parent?.layers)) {
    const found = "text" in layer ? layer : titleLayer(layer);
    if (found) return found;
  }
  return undefined;
}

export function titleOf(scene: Table | undefined): string | undefined {
  const layer = titleLayer(scene);
  return layer && literalOf(String(layer.text));
}

export function setTitle(layer: Table, title: string): void {
  layer.text = speltForFile(title);
}

export function setFont(layer: Table, file: string): void {
  layer.font = speltForFile(file);
}

/** Makes a photo the background, darkened a little so that a title stands out on it. */
export function setPhoto(scene: Table, file: string): void {
  scene.background = { image: speltForFile(file), darken: 0.2 };
}

/** Returns the keys that a layer takes from its style, if that style is a built-in one. */
export function styleKeys(layer: Table): Table {
  return KEYS_OF_STYLES.get(String(layer.style)) ?? {};
}

/** Returns the background that a style looks its best on. A style from a pack gets a neutral grey. */
export function backdropOf(style: string): string {
  return styles().find(({ name }) => name === style)?.backdrop ?? "#3a3f4f";
}

/**
 * Gives a layer a style, and drops the user's changes to the old style. A background of the user's own stays.
 */
export function applyStyle(scene: Table, layer: Table, style: string): void {
  if (scene.background === backdropOf(String(layer.style))) scene.background = backdropOf(style);
  for (const key of ["effects", "extra_effects", "fill"]) delete layer[key];
  layer.style = speltForFile(style);
}

/** Returns the line, counted from 1, at which the layer that a warning names begins. */
export function lineOf(text: string, warning: string): number {
  const index = Number(/^layers\[(\d+)\]/.exec(warning)?.[1]);
  const headers = text
    .split("\n")
    .flatMap((line, at) => (/^\s*\[\[\s*layers\s*\]\]/.test(line) ? [at + 1] : []));
  return headers[index] ?? 1;
}
