// The package draws what the command draws.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  assertSamePixels,
  binary,
  bytesOf,
  commandPixels,
  glyphshade,
  inRepository,
  newFolder,
} from "./support.js";

const { Renderer, render, text } = glyphshade;

const frozen = bytesOf("tests/v1/commands.txt").toString();
const scenes = [...frozen.matchAll(/^[\w-]+: render (\S+) -o out\.png$/gm)].map(([, file]) => file);

test("the frozen scenes are found", () => assert.ok(scenes.length >= 15));

// Sines and powers come from the system's library in the command and from Rust's in WebAssembly. Their last
// bits differ, which now and then tips a rounding.
for (const file of scenes) {
  test(file, async () => {
    const [got, expected] = [await render(inRepository(file)), commandPixels(["render", file])];
    assert.deepEqual([got.width, got.height], [expected.width, expected.height]);
    const errors = got.pixels.map((level, at) => Math.abs(level - expected.pixels[at])).filter(Boolean);
    assert.ok(
      errors.length <= 8 && errors.every((error) => error === 1),
      `levels differ by ${errors.slice(0, 20)}`,
    );
  });
}

test("options are the command's flags", async () => {
  const options = {
    size: 60,
    background: "navy",
    stroke: "3 white",
    drop_shadow: true,
    warp: "arch bend=0.3",
  };
  const flags = [
    "--size=60",
    "--background=navy",
    "--stroke=3 white",
    "--drop-shadow",
    "--warp=arch bend=0.3",
  ];
  assertSamePixels(await text("{{Hi}}", options), commandPixels(["text", "{{Hi}}", ...flags]));
});

test("files are the command's, byte for byte", async () => {
  const [title, folder] = [await text("Hi", { size: 60, background: "navy" }), newFolder()];
  for (const [format, quality] of [["png"], ["jpg"], ["jpg", 60], ["webp"]]) {
    const flags = ["--size=60", "--background=navy", ...(quality ? [`--quality=${quality}`] : [])];
    const file = execFileSync(binary, ["text", "Hi", ...flags, "--format", format, "-o", "-"], {
      cwd: folder,
    });
    assert.ok(file.equals(title.toBytes(format, { quality })), `${format} at ${quality}`);
  }
});

// Without a dictionary these have no words to break between, or other ones.
const PHRASES = {
  Chinese: "我们一起学习程序设计语言",
  Japanese: "ありがとうございますおはようございます",
  Thai: "ภาษาไทยเป็นภาษาราชการของประเทศไทย",
  Lao: "ພາສາລາວເປັນພາສາທາງການຂອງປະເທດລາວ",
  Khmer: "ភាសាខ្មែរជាភាសាផ្លូវការរបស់ប្រទេសកម្ពុជា",
  Burmese: "မြန်မာဘာသာသည်မြန်မာနိုင်ငံ၏ရုံးသုံးဘာသာဖြစ်သည်",
};

for (const [language, phrase] of Object.entries(PHRASES)) {
  test(`${language} breaks as in the command, also if its dictionary comes late`, async () => {
    const layers = [110, 150, 190].map((width, index) => {
      return {
        text: phrase,
        size: 20,
        wrap: "greedy",
        missing_glyphs: "box",
        box: [0, index * 200, width, 200],
      };
    });
    const [scene, folder] = [{ canvas: [200, 600], system_fonts: false, layers }, newFolder()];
    writeFileSync(join(folder, "scene.json"), JSON.stringify(scene));
    const expected = commandPixels(["render", "scene.json"], folder);
    assertSamePixels(await render(scene), expected);
    assertSamePixels(await new Renderer({ loadAsset: () => undefined }).render(scene), expected);
  });
}
