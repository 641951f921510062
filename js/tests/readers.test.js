// The files that only the full module reads. Each test starts from the core one.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertSamePixels, bytesOf, commandPixels, glyphshade, inRepository, SAMPLES } from "./support.js";

const { Renderer } = glyphshade;

test("an SVG picture", async () => {
  const expected = commandPixels(["image", SAMPLES.svg, "--canvas=200x200"]);
  assertSamePixels(await new Renderer().image(bytesOf(SAMPLES.svg), { canvas: [200, 200] }), expected);
});

test("an SVG picture's text waits for its font, and its references obey the renderer", async () => {
  const svg = (inner) =>
    Buffer.from(`<svg xmlns="http://www.w3.org/2000/svg" width="90" height="40">${inner}</svg>`);
  const words = svg('<text y="30" font-size="30" font-family="Anton">Hi</text>');
  const late = await new Renderer({ loadAsset: () => undefined }).image(words);
  assert.ok(late.pixels.some((level) => level > 0));
  assertSamePixels(late, await new Renderer().image(words));
  const linked = svg(`<image width="40" height="40" href="${inRepository("examples/pictures/gem.png")}"/>`);
  await new Renderer({ allowFiles: [inRepository("examples/pictures")] }).image(linked);
  await assert.rejects(new Renderer().image(linked), { kind: "denied" });
  await assert.rejects(new Renderer({ noFiles: true }).image(linked), { kind: "denied" });
});

test("a WOFF2 font, however it is given", async () => {
  const path = "tests/fonts/web/Hebrew.woff2";
  const [font, expected] = [bytesOf(path), commandPixels(["text", "שלום", `--font=${path}`])];
  assertSamePixels(await new Renderer().text("שלום", { font }), expected);
  const [family] = (await new Renderer().text("שלום", { font })).measurement.layers[0].fonts;
  assertSamePixels(await new Renderer({ fonts: [font] }).text("שלום", { font: family }), expected);
  const loaded = await new Renderer({ loadFont: () => font }).text("שלום");
  assert.deepEqual(loaded.measurement.layers[0].fonts, [family]);
});

test("a style from a pack", async () => {
  const [pack, drawn] = [bytesOf(SAMPLES.asl), (style) => commandPixels(["text", "Hi", `--style=${style}`])];
  assert.deepEqual(await new Renderer().styleNames(pack), ["Gold", "Neon"]);
  assertSamePixels(await new Renderer().text("Hi", { style: pack }), drawn(SAMPLES.asl));
  const named = new Renderer({ files: { "pack.asl": pack } });
  assertSamePixels(await named.text("Hi", { style: "pack.asl#Neon" }), drawn(`${SAMPLES.asl}#Neon`));
});

test("a Photoshop file, with new words and without", async () => {
  const [renderer, design] = [new Renderer(), bytesOf(SAMPLES.psd)];
  const { name } = (await renderer.layers(design)).find(({ kind }) => kind === "text");
  const filled = commandPixels(["render", SAMPLES.psd, `--set=${name}=Hello`]);
  assertSamePixels(await renderer.render(design, { [name]: "Hello" }), filled);
  assertSamePixels(await renderer.render(design), commandPixels(["render", SAMPLES.psd]));
  assertSamePixels(await new Renderer().render(inRepository(SAMPLES.psd), { [name]: "Hello" }), filled);
  await assert.rejects(renderer.render(design, { Absent: "Hello" }), {
    kind: "invalid",
    message: new RegExp(name),
  });
  await assert.rejects(new Renderer({ limits: { pixels: 100 } }).render(design), { kind: "limit" });
});

test("a reader that cannot be loaded is an error that says how to supply it", async () => {
  const renderer = new Renderer({
    loadAsset: (name) => (name === "full.wasm" ? new Uint8Array(8) : undefined),
  });
  await assert.rejects(renderer.image(bytesOf(SAMPLES.svg)), {
    kind: "io",
    message: /full\.wasm.*"loadAsset"/,
  });
  await renderer.text("Hi");
});

// A size read from a file can overflow 32 bits where it would not overflow 64.
test("no damage to a file traps the engine", async () => {
  const renderer = new Renderer({ limits: { pixels: 1 << 20, work: 1e9 } });
  const uses = [
    [SAMPLES.psd, (bytes) => renderer.render(bytes)],
    [SAMPLES.asl, (style) => renderer.text("Hi", { style, size: 20 })],
    ["tests/fonts/Hebrew.ttf", (font) => renderer.text("שלום", { font, size: 20 })],
  ];
  for (const [path, use] of uses) {
    const sound = bytesOf(path);
    for (let trial = 0; trial < 300; trial++) {
      const at = 8 + ((trial * 7919) % (sound.length - 12));
      await use(Buffer.from(sound).fill(0xff, at, at + 4)).catch(({ kind, message }) => {
        assert.ok(kind !== "internal" && !message.includes("ran out"), `${path} at ${at}: ${message}`);
      });
    }
  }
});
