// The gallery, which shows the title in every style and lets the user pick one.

import { styles } from "glyphshade";
import { element, show } from "./dom";
import { coalesced, Painter } from "./painter";
import { backdropOf, type Table } from "./scene";
import type { UserFiles } from "./stored-files";
import { styleLabel } from "./words";

interface Tile {
  /** This is the value that a layer's `style` key takes. */
  style: string;
  input: HTMLInputElement;
  canvas: HTMLCanvasElement;
  label: HTMLElement;
  /** This identifies the picture that the tile shows, so that the same one is not drawn again. */
  shown?: string;
}

/** The keys of the title's layer that every style is shown with. */
export interface Sample {
  title: string;
  font: unknown;
}

/** A tile's scene is laid out at this size in pixels, and then scaled to the tile's size on the screen. */
const SIZE = { width: 384, height: 216 };

function isInView({ label }: Tile): boolean {
  const { top, bottom, left, right } = label.getBoundingClientRect();
  return bottom > 0 && top < innerHeight && right > 0 && left < innerWidth;
}

/** Returns the keys with which a tile draws the title. */
function optionsFor(tile: Tile, font: unknown): Table {
  // The tile gets one pixel for each of the screen's, since browsers shrink a canvas coarsely.
  const screenWidth = Math.round(tile.canvas.clientWidth * devicePixelRatio);
  return {
    canvas: [SIZE.width, SIZE.height],
    // A tile that is hidden has no width.
    scale: screenWidth / SIZE.width || 1,
    padding: 30,
    background: backdropOf(tile.style),
    style: tile.style,
    font,
    min_size: 6,
    overflow: "ellipsis",
  };
}

export class Gallery {
  readonly #painter = new Painter();
  readonly #list: HTMLElement;
  readonly #onPick: (style: string) => void;
  #tiles: Tile[] = [];
  #sample: Sample = { title: "", font: undefined };

  constructor(list: HTMLElement, onPick: (style: string) => void) {
    this.#list = list;
    this.#onPick = onPick;
  }

  /** Lists the styles of the user's .asl files, and then the built-in ones. */
  async setFiles(files: UserFiles): Promise<void> {
    this.#painter.setFiles(files);
    const tiles: Tile[] = [];
    for (const file of [...files.keys()].filter((name) => /\.asl$/i.test(name)).reverse()) {
      const { value: names = [] } = await this.#painter.run("styles", file);
      tiles.push(...names.map((name, index) => this.#tile(`${file}#${index + 1}`, name, file)));
    }
    for (const { name, description } of styles()) tiles.push(this.#tile(name, styleLabel(name), description));
    this.#tiles = tiles;
    this.#list.replaceChildren(...tiles.map((tile) => tile.label));
  }

  /** Shows a new title, and marks the tile of the `chosen` style. */
  update(sample: Sample, chosen: unknown): void {
    this.#sample = sample;
    for (const { input, style } of this.#tiles) input.checked = style === chosen;
    this.#draw();
  }

  #tile(style: string, name: string, description: string): Tile {
    const input = element("input", { type: "radio", name: "style", value: style });
    input.onchange = () => this.#onPick(style);
    const canvas = element("canvas", SIZE);
    const label = element(
      "label",
      { className: "tile", title: description },
      input,
      canvas,
      element("span", {}, name),
    );
    return { style, input, canvas, label };
  }

  readonly #draw = coalesced(async (isStale) => {
    this.#list.ariaBusy = "true";
    // The tiles that the user can see are drawn first.
    const tiles = this.#tiles.toSorted((a, b) => Number(isInView(b)) - Number(isInView(a)));
    for (const tile of tiles) {
      if (isStale()) return;
      const { title, font } = this.#sample;
      const options = optionsFor(tile, font);
      const scene = JSON.stringify([title, options]);
      if (scene === tile.shown) continue;
      const { value } = await this.#painter.run("drawText", { title, options });
      if (value) show(tile.canvas, value);
      tile.canvas.classList.toggle("stale", !value);
      tile.shown = value && scene;
    }
    this.#list.ariaBusy = "false";
  });
}
