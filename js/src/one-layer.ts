// The scene that `text` and `image` draw.

import { SCENE_KEYS } from "./generated/keys.js";
import type { ImageLayer, Scene, TextLayer } from "./generated/scene.js";

/** Where a scene and a layer have the same key, the option sets the scene's key. */
type Options<Layer> = Omit<Scene, "layers"> & Omit<Layer, "text" | "image" | keyof Scene>;

export type TextOptions = Options<TextLayer>;
export type ImageOptions = Options<ImageLayer>;

/** Makes a scene of one layer that has `content`, and sorts the options into the scene's keys and the layer's. */
export function oneLayer(content: object, options: object): object {
  const entries = Object.entries(options);
  const sceneKeys = Object.fromEntries(entries.filter(([key]) => SCENE_KEYS.includes(key)));
  const layerKeys = Object.fromEntries(entries.filter(([key]) => !SCENE_KEYS.includes(key)));
  return { ...sceneKeys, layers: [{ ...layerKeys, ...content }] };
}
