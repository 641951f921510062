import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { assertSamePixels, commandFailure, decoded, glyphshade, linesOf, newFolder } from "./support.js";

const { GlyphshadeError, Renderer, fonts, measure, names, render, styles, text } = glyphshade;

const CARD = { canvas: [300, 120], background: "{{color}}", layers: [{ text: "{{title}}", fill: "white" }] };

test("values fill a template", async () => {
  const card = await render(CARD, { title: "No. {{1}}", color: "#123456" });
  assert.deepEqual([card.width, card.height, card.warnings], [300, 120, []]);
  assert.deepEqual([...card.pixels.subarray(0, 4)], [0x12, 0x34, 0x56, 255]);
  assert.deepEqual(linesOf(card.measurement), ["No. {{1}}"]);
  assert.deepEqual(
    await measure(
      CARD,
      new Map([
        ["title", "No. {{1}}"],
        ["color", "#123456"],
      ]),
    ),
    card.measurement,
  );
  assert.deepEqual(await names(CARD), ["color", "title"]);
});

const wordsOf = async (words, values) =>
  linesOf(await measure({ layers: [{ text: `[${words}]`, size: 12 }] }, values))[0].slice(1, -1);

test("a value has the words that it has in Rust and Python", async () => {
  for (const [value, words] of [
    [1.1 * 3, "3.3"],
    [1e-7, "0.0000001"],
    [Math.fround(0.1), "0.1"],
    [2n ** 70n, "1180591620717411303424"],
    [Number.NaN, ""],
    [true, "true"],
    [["a", null, 0.1 + 0.2], "a, 0.3"],
    [new Set(["a", "b"]), "a, b"],
    [new Date("2026-03-09"), "2026-03-09"],
    [new Date(2026, 2, 9), "2026-03-09"],
    [new Date(2026, 2, 9, 8, 31, 7), "2026-03-09 08:31:07"],
    [new URL("https://localhost/post"), "https://localhost/post"],
  ]) {
    assert.equal(await wordsOf("{{value}}", { value }), words);
  }
  const post = { author: { name: "Ann" }, tags: ["a", "b"], day: new Date("2026-03-09") };
  assert.equal(await wordsOf("{{author.name}} {{tags.1}} {{day:d mmm yyyy}}", post), "Ann b 9 Mar 2026");
});

test("a value that the scene does not read is no error", async () => {
  const values = { title: "Hi", later: Promise.resolve(), act() {} };
  values.self = values;
  assert.equal(await wordsOf("{{title}}", values), "Hi");
  await assert.rejects(wordsOf("{{later}}", values), { kind: "invalid", message: /Promise/ });
});

test("a picture in memory is a value, as bytes, a blob or a result", async () => {
  const red = await render({ canvas: [2, 2], background: "red", layers: [] });
  for (const color of [red, red.toBytes(), new Blob([red.toBytes()])]) {
    assert.deepEqual([...(await render(CARD, { title: "", color })).pixels.subarray(0, 4)], [255, 0, 0, 255]);
  }
});

test("pixels have straight alpha", async () => {
  const { pixels } = await render({ canvas: [2, 2], background: "#ff000080", layers: [] });
  assert.deepEqual([...pixels.subarray(0, 4)], [255, 0, 0, 128]);
});

test("a result keeps its own pixels while others are drawn", async () => {
  const [first, second] = await Promise.all([text("One", { style: "neon" }), text("Two")]);
  const again = await text("One", { style: "neon" });
  assert.deepEqual(again.toBytes(), first.toBytes());
  assertSamePixels(await decoded(second.toBytes()), await text("Two"));
});

test("a result that was kept as its PNG gives the same pixels again", async () => {
  const draw = () => text("Glow", { style: "neon", fill_opacity: 0.4 });
  const [expected, kept] = [(await draw()).toBytes("pam"), await draw()];
  kept.toBytes().fill(0);
  await text("Another");
  assert.deepEqual(kept.toBytes("pam"), expected);
});

test("a scene may be changed as soon as the call returns", async () => {
  const scene = { layers: [{ text: "Before" }] };
  const measuring = new Renderer().measure(scene);
  scene.layers[0].text = "After";
  assert.deepEqual(linesOf(await measuring), ["Before"]);
});

test("a byte limit lowers the quality", async () => {
  const title = await text("Hi", { style: "gold", background: "black" });
  const most = title.toBytes("jpg").length >> 1;
  assert.ok(title.toBytes("jpg", { maxBytes: most }).length <= most);
  assert.throws(() => title.toBytes("jpg", { maxBytes: 10 }), { kind: "picture" });
  assert.throws(() => title.toBytes("jpg", { quality: 300 }), { kind: "invalid", message: /1 to 100/ });
  assert.throws(() => title.toBytes("gif"), { kind: "invalid", message: /unknown format "gif"/ });
});

test("styles and fonts are listed", async () => {
  assert.match(styles().find(({ name }) => name === "neon").description, /Glowing/);
  const builtIn = "Alfa Slab One, Anton, Bangers, Cinzel Black, Inter, Kalam, Shrikhand, Titan One";
  assert.equal((await fonts()).join(", "), builtIn);
  assert.deepEqual(await fonts("क"), ["Kalam"]);
});

test("warnings are returned, or fail a strict renderer unless they are allowed", async () => {
  const faint = { fill: "#fefefe", background: "white" };
  assert.match((await text("Hi", faint)).warnings[0], /low-contrast/);
  await assert.rejects(new Renderer({ strict: true }).text("Hi", faint), { kind: "warning" });
  assert.deepEqual(
    (await new Renderer({ strict: true, allow: ["low-contrast"] }).text("Hi", faint)).warnings,
    [],
  );
  const white = await new Renderer({ strict: true }).text("Hi", { fill: "white" });
  assert.throws(() => white.toBytes("jpg"), { kind: "warning" });
});

/** Each front end words its own advice, after the engine's message. */
const withoutAdvice = (message) => message.replace(/\. (To |Raise |`glyphshade fonts`).*/, "");

const FAILURES = [
  ["invalid", { layers: [{ text: "Hi", sise: 3 }] }],
  ["invalid", { layers: [{ text: "Hi", effects: [{ type: "stroke", color: "bad" }] }] }],
  ["font", { system_fonts: false, layers: [{ text: "Hi", font: "Antun" }] }],
  ["overflow", { canvas: [80, 80], layers: [{ text: "Wide", size: 200, overflow: "error" }] }],
  ["limit", { canvas: [40000, 10], layers: [] }],
  ["io", { layers: [{ image: "absent.png" }] }],
];

for (const [kind, scene] of FAILURES) {
  test(`a failure of kind ${kind} has the command's message, and the renderer goes on`, async () => {
    const folder = newFolder();
    writeFileSync(join(folder, "scene.json"), JSON.stringify(scene));
    const message = commandFailure(["render", "scene.json"], folder).replace("scene.json:1: ", "");
    await assert.rejects(render(scene), (error) => {
      assert.ok(error instanceof Error && error instanceof GlyphshadeError);
      assert.deepEqual([error.kind, withoutAdvice(error.message)], [kind, withoutAdvice(message)]);
      return true;
    });
    assert.ok((await text("Hi")).width > 0);
  });
}

test("a failure says what is missing, and its advice names this package's options", async () => {
  await assert.rejects(text("Hi", { font: "Antun" }), {
    missing: { kind: "font", name: "Antun" },
    message: /fontAliases/,
  });
  await assert.rejects(text("Hi", { fill: "absent.png" }), { missing: { kind: "file", name: "absent.png" } });
  await assert.rejects(render(CARD, { color: "red" }), { missing: { kind: "value", name: "title" } });
  const title = await text("Hi");
  assert.throws(() => title.toBytes("webp", { quality: 50 }), { message: /only lossless WebP/ });
});

test("a failure in a scene's text has its line", async () => {
  const toml = new TextEncoder().encode('[[layers]]\ntext = "Hi"\nsize = "big"');
  await assert.rejects(render(toml), {
    line: 3,
    keyPath: "layers[0].size",
    message: /^line 3: layers\[0\]\.size/,
  });
});

test("values that no scene can hold are invalid", async () => {
  const circle = { layers: [] };
  circle.layers.push(circle);
  const calls = [
    () => render(),
    () => render(7),
    () => render([]),
    () => render(circle),
    () => render({ layers: [{ text: () => {} }] }),
    () => render(CARD, "title"),
    () => render(CARD, { title: { words: "Hi" }, color: "red" }),
    () => text(),
    () => text("Hi", null),
    () => text("Hi", { fill: circle }),
    () => text("Hi", { size: Number.NaN }),
    () => text("😀".slice(0, 1)),
    () => text("Hi", { background: new URL("https://localhost/photo.png") }),
    async () => new Renderer({ no_files: true }),
    async () => new Renderer({ noFiles: "yes" }),
    async () => new Renderer({ fonts: "a.ttf" }),
    async () => new Renderer({ limits: { pixels: -1 } }),
    () => new Renderer({ limits: { pixles: 1 } }).text("Hi"),
    () => new Renderer({ allow: ["everything"] }).text("Hi"),
  ];
  for (const call of calls) await assert.rejects(call, { kind: "invalid" }, String(call));
});

test("the default limits refuse what 32 bits cannot address", async () => {
  const huge = [
    { canvas: [16384, 16384], layers: [] },
    { canvas: [32768, 32768], layers: [] },
    { layers: [{ shape: "rect", box: [0, 0, 65536, 65536] }] },
    { layers: [{ text: "Hi", effects: [{ type: "long-shadow", length: 1e6 }] }] },
    { layers: [{ text: "WWWWWW", size: 16000, effects: [{ type: "outer-glow", blur: 16000 }] }] },
  ];
  for (const scene of huge) await assert.rejects(render(scene), { kind: "limit", message: /past the limit/ });
  await assert.rejects(new Renderer({ limits: { characters: 2 } }).text("Long"), { kind: "limit" });
});

test("groups nest as deeply as the highest limit allows", async () => {
  let layer = { text: "Deep", size: 20 };
  for (let depth = 0; depth < 47; depth++) layer = { layers: [layer], opacity: 0.99 };
  assert.ok((await new Renderer({ limits: { group_depth: 48 } }).render({ layers: [layer] })).width > 0);
});
