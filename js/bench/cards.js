// The cards that are timed: those of benches/compare. "pam" stands for drawing alone.

import { fileURLToPath } from "node:url";

export const LOOK = {
  width: 1280,
  height: 720,
  size: 148,
  back: "#336699",
  fill: "#f7e681",
  shade: "rgba(0,0,0,0.6)",
};

export const CARDS = {
  "shadow to PNG": { effect: "drop", format: "png", peers: ["takumi", "satori"] },
  "no effect to PNG": { effect: "none", format: "png", peers: ["takumi", "satori"] },
  "photo and strokes to JPEG": { effect: "outlined", format: "jpg", peers: [] },
  "shadow, drawing alone": { effect: "drop", format: "pam", peers: ["takumi"] },
};

const WORDS = "Quick Brown Jumps Vexing Waltz Sphinx Quartz Judge Black Fjord Glyph".split(" ");

export const titleOf = (i) => `${WORDS[i % 11]} ${i}\n${WORDS[(i * 3) % 11]} ${WORDS[(i * 7 + 1) % 11]}`;

export function sceneOf({ effect }, font) {
  const shadow = { type: "drop-shadow", offset: [10, 10], blur: 24, color: LOOK.shade };
  const strokes = [
    { type: "stroke", width: 8, color: "black" },
    { type: "stroke", width: 14, color: "white" },
  ];
  const effects = { none: [], drop: [shadow], outlined: [...strokes, shadow] }[effect];
  const image = fileURLToPath(new URL("../../examples/pictures/launch.jpg", import.meta.url));
  return {
    canvas: [LOOK.width, LOOK.height],
    background: effect === "outlined" ? { image } : LOOK.back,
    layers: [
      { text: "{{title}}", font, size: LOOK.size, line_height: 1.2, wrap: "none", fill: LOOK.fill, effects },
    ],
  };
}
