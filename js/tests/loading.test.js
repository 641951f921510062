// What is loaded when, and what happens if it cannot be.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { assertSamePixels, bytesOf, glyphshade, installed, project } from "./support.js";

const { Renderer, text } = glyphshade;

const asset = (name) => readFileSync(join(installed, "dist/assets", name));
const HAN = bytesOf("tests/fonts/Han.ttc");
const HEBREW = bytesOf("tests/fonts/Hebrew.ttf");

test("the core module is at most 2.2 MB gzipped", () => {
  const { length } = gzipSync(asset("core.wasm"));
  assert.ok(length <= 2_200_000, `it is ${length} bytes`);
});

test("each file is loaded once, when it is first needed", async () => {
  const loaded = [];
  const renderer = new Renderer({ fonts: [HAN], loadAsset: (name) => void loaded.push(name) });
  const loadsOf = async (...drawings) => {
    await Promise.all(drawings);
    return loaded.splice(0);
  };
  const photo = bytesOf("examples/pictures/coffee.jpg");
  assert.deepEqual(await loadsOf(renderer.image(photo)), ["core.wasm"]);
  assert.deepEqual(await loadsOf(renderer.text("Héllo"), renderer.text("Привет")), ["inter.bin"]);
  assert.deepEqual(await loadsOf(renderer.text("Hi", { font: "Anton" })), ["anton.bin"]);
  assert.deepEqual(await loadsOf(renderer.text("Hi", { font: "Kalam" })), ["kalam.bin"]);
  assert.deepEqual(await loadsOf(renderer.text("Hi", { font: "Titan One" })), ["titan-one.bin"]);
  assert.deepEqual(await loadsOf(renderer.text("你好")), ["cjdict.bin"]);
  assert.deepEqual(await loadsOf(renderer.image((await text("Hi")).toBytes("webp"))), ["full.wasm"]);
  assert.deepEqual(await loadsOf(renderer.text("你好 Hi")), []);
});

test("filters, materials, lines, ruby, subjects and rooms load the full module", async () => {
  const picture = bytesOf("examples/pictures/coffee.jpg");
  const loadsFull = async (layer) => {
    const loaded = [];
    const renderer = new Renderer({ loadAsset: (name) => void loaded.push(name) });
    await renderer.render({ canvas: [120, 80], background: "white", layers: [layer] });
    return loaded.includes("full.wasm");
  };
  for (const layer of [
    { text: "Hi", style: "gold" },
    { text: "Hi", fill: "white", min_contrast: 4.5 },
    { image: picture, fit: "cover", trim: true },
  ])
    assert.equal(await loadsFull(layer), false, Object.keys(layer).join());
  for (const layer of [
    { text: "Hi", filter: "sepia(1)" },
    { text: "Hi", fill: { pattern: "dots" } },
    { text: "Hi", roughen: 1 },
    { text: "Hi", separate: "letter" },
    { text: "Hi", bevel: { profile: "inflate" } },
    { text: "<ruby>Hi<rt>hi</rt></ruby>", ruby: true },
    { text: "Hi", at: [60, 40], size: 20, shrink: true, room: [0, 0, 120, 80] },
    { shape: "rect", line: 2 },
    { image: picture, matte: picture },
    { image: picture, fit: "cover", subject: [0, 0, 0.5, 0.5] },
  ])
    assert.equal(await loadsFull(layer), true, Object.keys(layer).join());
});

test("the core module reads a scene file in UTF-8, and the full one reads UTF-16", async () => {
  const loaded = [];
  const renderer = new Renderer({ loadAsset: (name) => void loaded.push(name) });
  const scene = "\ufeffcanvas = [3, 2]\nlayers = []";
  assert.equal((await renderer.render(Buffer.from(scene, "utf8"))).width, 3);
  assert.deepEqual(loaded, ["core.wasm"]);
  assert.equal((await renderer.render(Buffer.from(scene, "utf16le"))).width, 3);
  assert.deepEqual(loaded, ["core.wasm", "full.wasm"]);
});

const FAULTS = {
  absent: () => Promise.reject(new Error("offline")),
  "a web page": () => new TextEncoder().encode("<!doctype html>"),
  damaged: (name) => asset(name).fill(0, 5000, 5004),
};

for (const [fault, answer] of Object.entries(FAULTS)) {
  test(`a dictionary that is ${fault} is an error that says how to supply it`, async () => {
    let isBroken = true;
    const loadAsset = (name) => (isBroken && name === "cjdict.bin" ? answer(name) : asset(name));
    const renderer = new Renderer({ fonts: [HAN], loadAsset });
    await assert.rejects(renderer.text("你好"), { kind: "io", message: /cjdict\.bin.*"loadAsset"/ });
    await renderer.text("Hi");
    isBroken = false;
    assertSamePixels(await renderer.text("你好"), await new Renderer({ fonts: [HAN] }).text("你好"));
  });
}

test("loadFont is asked only for characters that no font has", async () => {
  const asked = [];
  const loadFont = async (characters) => {
    asked.push(characters);
    return [
      /\p{Script=Han}/u.test(characters) ? HAN : undefined,
      /\p{Script=Hebrew}/u.test(characters) ? HEBREW : null,
    ];
  };
  const renderer = new Renderer({ loadFont, strict: true });
  await renderer.text("Hi");
  assertSamePixels(await renderer.text("Hi 你好你"), await new Renderer({ fonts: [HAN] }).text("Hi 你好你"));
  await renderer.text("好");
  // Skipping is for what no font has, and one may yet come.
  assert.deepEqual((await renderer.text("ש", { missing_glyphs: "skip" })).warnings, []);
  await assert.rejects(renderer.text("ก"), { kind: "missing_glyph", message: /U\+0E01.*loadFont/ });
  assert.deepEqual(asked, ["你好", "ש", "ก"]);
});

test("a renderer outlives a loadFont that fails or gives no font", async () => {
  const answers = [
    () => Promise.reject(new RangeError("offline")),
    () => new Uint8Array(40),
    () => "a.ttf",
    () => HEBREW,
  ];
  const renderer = new Renderer({ fonts: [HAN], loadFont: () => answers.shift()() });
  const before = await renderer.text("你好");
  await assert.rejects(renderer.text("ש"), RangeError);
  await assert.rejects(renderer.text("ש"), { kind: "font" });
  assertSamePixels(before, await renderer.text("你好"));
  await assert.rejects(renderer.text("ש"), { kind: "invalid" });
  await renderer.text("ש");
});

test("a renderer outlives a trap", async () => {
  const most = { pixels: 2 ** 28, memory: 2 ** 32, work: 1e12 };
  const script = `
    import { Renderer } from "glyphshade";
    const renderer = new Renderer({ limits: ${JSON.stringify(most)} });
    const before = await renderer.text("Hi");
    const error = await renderer.render({ canvas: [8000, 8000], background: "red", layers: [] }).catch((error) => error);
    console.log(error.kind, String(before.toBytes()) === String((await renderer.text("Hi")).toBytes()));`;
  // 100 MB of memory is too little for that canvas.
  const args = ["--wasm-max-mem-pages=1600", "--input-type=module", "-e", script];
  assert.equal(execFileSync(process.execPath, args, { cwd: project, encoding: "utf8" }), "limit true\n");
});

test("memory stays flat, with nothing freed by hand", () => {
  const script = `
    import { Renderer, render } from "glyphshade";
    const scene = { canvas: [300, 160], background: "navy", layers: [{ text: "Title {{n}}", drop_shadow: true }] };
    // No title comes twice, since the renderer would then keep it in its bounded cache.
    let n = 0;
    async function heldAfter(count) {
      for (const end = n + count; n < end; n++) {
        (await (n % 100 ? render(scene, { n }) : new Renderer().render(scene, { n }))).toBytes();
        if (n % 10 === 0) await render({ layers: [{ text: n, sise: 1 }] }).catch(() => {});
      }
      for (let round = 0; round < 3; round++) await new Promise((resolve) => setTimeout(resolve, 20, gc()));
      const { external, heapUsed } = process.memoryUsage();
      return external + heapUsed;
    }
    console.log(-(await heldAfter(1000)) + (await heldAfter(9000)));`;
  const args = ["--expose-gc", "--input-type=module", "-e", script];
  const growth = Number(execFileSync(process.execPath, args, { cwd: project, encoding: "utf8" }));
  assert.ok(growth < 2e6, `it grew by ${growth} bytes`);
});
