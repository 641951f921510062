import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

/** The folder in which `npm test` has installed the package. */
export const project = process.env.GLYPHSHADE_PROJECT ?? assert.fail("run the tests with `npm test`");
export const installed = join(project, "node_modules/glyphshade");
export const glyphshade = await import(pathToFileURL(join(project, "entry.js")).href);

export const inRepository = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
export const bytesOf = (path) => readFileSync(inRepository(path));
export const newFolder = () => mkdtempSync(join(project, "case-"));

/** The command and the library, as `cargo build` leaves them. */
export const debugFolder = resolve(inRepository(""), process.env.GLYPHSHADE_DEBUG_DIR ?? "target/debug");
export const binary = join(debugFolder, "glyphshade");

export function commandPixels(args, cwd = inRepository("")) {
  const options = { cwd, maxBuffer: 1 << 28, stdio: ["ignore", "pipe", "pipe"] };
  const pam = execFileSync(binary, [...args, "--format", "pam", "-o", "-"], options);
  const [header, width, height] = /WIDTH (\d+)\nHEIGHT (\d+)\n.*?ENDHDR\n/s.exec(
    pam.toString("latin1", 0, 200),
  );
  return {
    width: Number(width),
    height: Number(height),
    pixels: pam.subarray("P7\n".length + header.length),
  };
}

export function commandFailure(args, cwd) {
  const { status, stderr } = spawnSync(binary, [...args, "--format", "png", "-o", "-"], {
    cwd,
    encoding: "utf8",
  });
  assert.equal(status, 1);
  return stderr.trim().replace(/^error: /, "");
}

export function assertSamePixels(got, expected) {
  assert.deepEqual([got.width, got.height], [expected.width, expected.height]);
  const first = got.pixels.findIndex((level, at) => level !== expected.pixels[at]);
  assert.equal(first, -1, `the pixels differ from number ${first >> 2} on`);
}

/** A PNG's pixels. */
export const decoded = (png) => glyphshade.image(png, { padding: 0 });

export const linesOf = (measurement) => measurement.layers[0].lines.map((line) => line.text);

export const SAMPLES = {
  asl: "tests/v1/photoshop/pack.asl",
  psd: "tests/v1/photoshop/design.psd",
  svg: "tests/v1/scenes/logo.svg",
};
