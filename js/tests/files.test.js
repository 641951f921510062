import assert from "node:assert/strict";
import { copyFileSync, mkdirSync, symlinkSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { assertSamePixels, bytesOf, glyphshade, inRepository, newFolder } from "./support.js";

const { Renderer, image, render, text } = glyphshade;

const PHOTO = "examples/pictures/coffee.jpg";
const HEBREW = "tests/fonts/Hebrew.ttf";
const flat = async (background) => (await render({ canvas: [4, 4], background, layers: [] })).toBytes();
const colorOf = ({ pixels }) => [...pixels.subarray(0, 3)];

test("a picture is the same by path, URL, name, bytes and value", async () => {
  const scene = (background) => ({ canvas: [90, 60], background, layers: [] });
  const expected = await render(scene({ image: inRepository(PHOTO) }));
  const padded = Buffer.concat([Buffer.from("abc"), bytesOf(PHOTO)]);
  const named = new Renderer({ files: { "in/photo.jpg": bytesOf(PHOTO) } });
  for (const got of [
    await render(scene(pathToFileURL(inRepository(PHOTO)))),
    await named.render(scene({ image: "./in/../in/photo.jpg" })),
    await render(scene(padded.subarray(3))),
    await render(scene({ image: Uint8Array.from(bytesOf(PHOTO)).buffer })),
    await render(scene({ image: "{{photo}}" }), { photo: bytesOf(PHOTO) }),
  ]) {
    assertSamePixels(got, expected);
  }
});

test("a matte is the same by path, URL and bytes, and a subject may be boxes", async () => {
  const matte = "examples/pictures/astronaut-matte.png";
  const keys = { canvas: [30, 60], fit: "cover" };
  const cut = (more) => image(inRepository(PHOTO), { ...keys, ...more });
  const expected = await cut({ matte: inRepository(matte) });
  assert.equal(expected.pixels[3], 0);
  for (const given of [pathToFileURL(inRepository(matte)), bytesOf(matte)]) {
    assertSamePixels(await cut({ matte: given, subject: given }), expected);
  }
  assertSamePixels(await cut({ subject: [[0, 0, 0.1, 0.1]] }), await cut({ focus: "left" }));
});

test("a font is the same by path, folder, name and bytes", async () => {
  const expected = await text("שלום", { font: inRepository(HEBREW) });
  const named = new Renderer({ files: { "fonts/a/h.ttf": bytesOf(HEBREW) } });
  const font = expected.measurement.layers[0].fonts[0];
  for (const got of [
    await text("שלום", { font: bytesOf(HEBREW) }),
    await named.text("שלום", { font: "fonts/a/h.ttf" }),
    await named.text("שלום", { fonts: "fonts", font }),
    await new Renderer({ fonts: [bytesOf(HEBREW)] }).text("שלום", { font }),
    await new Renderer({ fonts: [inRepository(HEBREW)], fontAliases: { Mine: font } }).text("שלום", {
      font: "Mine",
    }),
  ]) {
    assertSamePixels(got, expected);
  }
});

test("a scene and its style may be among the files", async () => {
  const encoded = (text) => new TextEncoder().encode(text);
  const files = {
    "cards/a.toml": encoded('layers = [{ text = "Hi", style = "../look.toml" }]'),
    "look.toml": encoded('fill = "lime"'),
  };
  assertSamePixels(await new Renderer({ files }).render("cards/a.toml"), await text("Hi", { fill: "lime" }));
});

test("a result and a WebP can be drawn as pictures", async () => {
  const title = await text("Hi", { background: "navy" });
  assertSamePixels(await new Renderer().image(title, { padding: 0 }), title);
  assertSamePixels(await new Renderer().image(title.toBytes("webp"), { padding: 0 }), title);
});

test("a buffer that is written to, and a file that is replaced, are read anew", async () => {
  const [buffer, file] = [new Uint8Array(500), join(newFolder(), "flat.png")];
  for (const [time, color, expected] of [
    [1, "red", [255, 0, 0]],
    [2, "blue", [0, 0, 255]],
  ]) {
    buffer.set(await flat(color));
    writeFileSync(file, buffer);
    utimesSync(file, time, time);
    assert.deepEqual(colorOf(await image(buffer, { padding: 0 })), expected);
    assert.deepEqual(colorOf(await image(file, { padding: 0 })), expected);
  }
});

test("damaged files are errors", async () => {
  await assert.rejects(image(bytesOf(PHOTO).subarray(0, 3000)), { kind: "picture" });
  await assert.rejects(text("Hi", { font: bytesOf(HEBREW).subarray(0, 900) }), { kind: "font" });
  await assert.rejects(new Renderer({ fonts: [new Uint8Array(9)] }).text("Hi"), { kind: "font" });
  assert.throws(() => new Renderer({ fonts: ["absent.ttf"] }), { kind: "io" });
});

test("a confined renderer reads only within its folder, and what it was given", async () => {
  const outer = newFolder();
  const confine = join(outer, "in");
  mkdirSync(join(outer, "in-too/deep"), { recursive: true });
  mkdirSync(confine);
  for (const name of ["in/a.png", "in-too/a.png", "a.png"])
    writeFileSync(join(outer, name), await flat("red"));
  symlinkSync(join(outer, "a.png"), join(confine, "link.png"));
  symlinkSync(join(outer, "in-too/deep"), join(confine, "door"));
  copyFileSync(inRepository(HEBREW), join(outer, "h.ttf"));
  const renderer = new Renderer({ confine, files: { "given.png": await flat("red") } });
  await renderer.image(`${confine}/a.png`);
  await renderer.image("given.png");
  await assert.rejects(renderer.image(`${confine}/absent.png`), { kind: "io" });
  for (const path of [
    "../a.png",
    "../absent.png",
    "../in-too/a.png",
    "link.png",
    "door/../a.png",
    "no/../../a.png",
  ]) {
    await assert.rejects(renderer.image(`${confine}/${path}`), { kind: "denied" }, path);
  }
  await assert.rejects(renderer.text("Hi", { font: join(outer, "h.ttf") }), { kind: "denied" });
  assert.throws(() => new Renderer({ confine: join(outer, "a.png") }), { kind: "io" });
});

test("noFiles leaves only bytes", async () => {
  const renderer = new Renderer({ noFiles: true });
  await renderer.image(await flat("red"));
  await assert.rejects(renderer.image(inRepository(PHOTO)), { kind: "denied" });
});

test("a text value and an SVG name a file elsewhere only if its folder is allowed", async () => {
  const folder = newFolder();
  const path = join(folder, "private.png");
  writeFileSync(path, await flat("red"));
  const scene = { canvas: [4, 4], background: "{{color}}", layers: [] };
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="4" height="4"><image href="${path}"/></svg>`;
  const allowing = new Renderer({ allowFiles: [folder] });
  for (const color of [path, new TextEncoder().encode(svg)]) {
    const missing = { kind: "permission", name: folder };
    await assert.rejects(new Renderer().render(scene, { color }), {
      kind: "denied",
      missing,
      message: /allowFiles/,
    });
    assert.deepEqual(colorOf(await allowing.render(scene, { color })), [255, 0, 0]);
  }
  const dataUrl = `data:image/png;base64,${Buffer.from(await flat("red")).toString("base64")}`;
  for (const color of [pathToFileURL(path), await flat("red"), dataUrl]) {
    assert.deepEqual(colorOf(await render(scene, { color })), [255, 0, 0]);
  }
  assert.throws(() => new Renderer({ allowFiles: [path] }), { kind: "io" });
});

test("bytes serve as a style, a font to load, an alias and a value", async () => {
  const style = new TextEncoder().encode('fill = "lime"');
  assertSamePixels(await text("Hi", { style }), await text("Hi", { fill: "lime" }));
  const hebrew = bytesOf(HEBREW);
  const expected = await text("שלום", { font: hebrew });
  for (const got of [
    await text("שלום", { fonts: [hebrew], font: expected.measurement.layers[0].fonts[0] }),
    await text("שלום", { font_aliases: { Mine: hebrew }, font: "Mine" }),
    await text("שלום", { font_aliases: { Mine: pathToFileURL(inRepository(HEBREW)) }, font: "Mine" }),
    await render({ layers: [{ text: "שלום", font: "{{font}}" }] }, { font: hebrew }),
  ]) {
    assertSamePixels(got, expected);
  }
});
