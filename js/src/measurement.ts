// The types of what the engine reports about a scene and its layers.

/** An x, a y, a width and a height, in the picture's pixels. */
export type Box = [x: number, y: number, width: number, height: number];

/** Where everything in a scene came to lie, as `glyphshade measure` prints it. */
export interface Measurement {
  canvas: [width: number, height: number];
  /** There is one for each of the scene's layers, bottom first. */
  layers: LayerMeasurement[];
  warnings: string[];
}

/** Where one layer came to lie. */
export interface LayerMeasurement {
  /** The box that holds every painted pixel, effects included. */
  bounds: Box;
  /** A text layer's final size, in pixels to the em. */
  size: number | null;
  /** The families that drew its text, in order of first use. */
  fonts: string[];
  /** The WCAG contrast, from 1 to 21. There is none on a see-through background. */
  contrast: number | null;
  lines: { text: string; x: number; baseline: number; width: number }[];
  words?: { text: string; line: number; box: Box }[];
  spans?: { name: string; text: string; line: number; box: Box }[];
  /** A group's layers. */
  layers?: LayerMeasurement[];
}

/** One layer of a template, as it is written. */
export interface LayerInfo {
  /** A value named `#7` goes to the layer whose number is 7. */
  number: number;
  /** What a value for it is called. */
  name: string | null;
  /** An `empty` one draws nothing, as an adjustment layer does. */
  kind: "text" | "image" | "shape" | "group" | "empty";
  /** How many groups it is in. */
  depth: number;
  visible: boolean;
  /** A text layer's words. */
  text: string | null;
  /** The fonts that it names. */
  fonts: string[];
  /** Each span that new words may use as a tag, with the first words that it holds. */
  spans: [name: string, words: string][];
  /** Whether a text stands on a point or fills a box. */
  placement: "point" | "box" | null;
  size: [width: number, height: number] | null;
  /** Its `room`, or else its `box`. */
  area: [x: number, y: number, width: number, height: number] | null;
  /** The corners of that area in the picture, once the layer is turned. A hidden layer has none. */
  corners: [x: number, y: number][] | null;
  /** What it has in Photoshop that is not drawn. */
  unsupported: string[];
}
