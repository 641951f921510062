// The title in every style.

import { styles } from "glyphshade";
import { element, show } from "./dom";
import { coalesced, Painter } from "./painter";
import { backdropOf } from "./scene";
import type { UserFiles } from "./stored-files";
import { styleLabel } from "./words";

interface Tile {
  /** What a layer's `style` calls it. */
  style: string;
  input: HTMLInputElement;
  canvas: HTMLCanvasElement;
  label: HTMLElement;
  /** The scene that it shows. */
  shown?: string;
}

/** The keys of the title's layer that every style is shown with. */
export interface Sample {
  title: string;
  font: unknown;
}

const SIZE = { width: 384, height: 216 };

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
    const inView = ({ label }: Tile) => {
      const { top, bottom, left, right } = label.getBoundingClientRect();
      return Number(bottom > 0 && top < innerHeight && right > 0 && left < innerWidth);
    };
    for (const tile of this.#tiles.toSorted((a, b) => inView(b) - inView(a))) {
      if (isStale()) return;
      const { title, font } = this.#sample;
      const options = {
        canvas: [SIZE.width, SIZE.height],
        // A pixel for each of the screen's, since browsers shrink a canvas coarsely.
        scale: Math.round(tile.canvas.clientWidth * devicePixelRatio) / SIZE.width || 1,
        padding: 30,
        background: backdropOf(tile.style),
        style: tile.style,
        font,
        min_size: 6,
        overflow: "ellipsis",
      };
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
