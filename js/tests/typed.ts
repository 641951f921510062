// Compiled, and never run, by types.test.js.

import { GlyphshadeError, measure, Renderer, render, type Scene, text } from "glyphshade";

const photo = new Uint8Array();
const scene: Scene = {
  canvas: "og",
  background: { image: photo, darken: 0.2 },
  layers: [
    { shape: "rect", box: [0, 0, "50%", 100], fill: "linear-gradient(red, blue)" },
    {
      stack: "vertical",
      layers: [{ text: "{{title}}", align: "{{side}}", spans: { hot: { fill: "gold" } } }],
    },
    { image: await text("Hi"), effects: [{ type: "drop-shadow", offset: [0, "0.1em"] }] },
  ],
};
await text("Hi", { background: { image: photo, matte: photo, subject: [[0, 0, 0.5, 1]] }, avoid: true });
await text("Hi", { background: { image: photo, subject: photo }, behind: true });
const card = await render(scene, { title: "Hello", photo });
new Response(card.toBytes("jpg", { quality: 85 }));
new ImageData(card.pixels, card.width, card.height);
(await measure(scene)).layers[0]?.lines[0]?.text.trim();
await text("Hi", {
  style: "neon",
  size: 150,
  font: [photo, "Anton"],
  stroke: "4 black",
  bevel: { profile: "chisel" },
});
await new Renderer({ fonts: [photo], files: { "photo.jpg": photo }, strict: true, allow: ["overflow"] })
  .text("Hi", { canvas: [600, 300], drop_shadow: true })
  .catch((error) => error instanceof GlyphshadeError && error.kind === "missing_glyph");

// @ts-expect-error A key is misspelt.
await text("Hi", { sise: 150 });
// @ts-expect-error No such word.
await text("Hi", { align: "sideways" });
// @ts-expect-error A stroke has no offset.
await render({ layers: [{ text: "Hi", effects: [{ type: "stroke", offset: [1, 1] }] }] });
// @ts-expect-error No such effect.
await render({ layers: [{ text: "Hi", effects: [{ type: "sparkle" }] }] });
// @ts-expect-error No such format.
card.toBytes("gif");
// @ts-expect-error No such kind.
new Renderer({ allow: ["everything"] });
