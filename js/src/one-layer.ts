// The scene that `text` and `image` draw.

import { isRecord } from "./checks.js";
import { SCENE_KEYS } from "./generated/keys.js";
import type { ImageLayer, Scene, TextLayer } from "./generated/scene.js";

/** Where a scene and a layer have the same key, it is the scene's. */
type Options<Layer> = Omit<Scene, "layers"> & Omit<Layer, "text" | "image" | keyof Scene>;

export type TextOptions = Options<TextLayer>;
export type ImageOptions = Options<ImageLayer>;

export const escaped = (text: string) => text.replaceAll("{{", "{{{{");

/** Braces in these are text, and open no placeholder. */
function literal(value: unknown, depth = 0): unknown {
  // `Source` refuses what is deeper, and so a value that holds itself.
  if (depth > 200) return value;
  if (typeof value === "string") return escaped(value);
  if (Array.isArray(value)) return value.map((item) => literal(item, depth + 1));
  if (!isRecord(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, literal(item, depth + 1)]));
}

/** Sorts options into the scene's keys and the layer's. */
export function oneLayer(content: object, options: object): unknown {
  const keys = (ofScene: boolean) =>
    Object.fromEntries(Object.entries(options).filter(([key]) => SCENE_KEYS.includes(key) === ofScene));
  return literal({ ...keys(true), layers: [{ ...keys(false), ...content }] });
}
