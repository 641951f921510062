// Holds the public API to its listing, which checks that a change was meant. GLYPHSHADE_ACCEPT=1 writes the
// listing anew. A line may go only if the manual never showed it, or CHANGELOG.md gives the upgrade step.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { glyphshade, inRepository, installed } from "./support.js";

const typesOf = (module) =>
  readFileSync(join(installed, "dist", module.replace(/js$/, "d.ts")), "utf8").replace(/\/\*.*?\*\//gs, "");

/** The name and the text of each exported declaration. */
function declarations(types) {
  const named = /^export (?:declare )?(?:class|interface|type|const|function) (\w+)/;
  return types.split(/^(?=\w)/m).flatMap((text) => (named.test(text) ? [[named.exec(text)[1], text]] : []));
}

/** A line for each member, and for each word of a union, so that a new one changes no other line. */
function linesOf([name, text]) {
  const words = /^export type \w+ = ("[^;]*");/.exec(text)?.[1].split(" | ");
  const lines = words ?? text.split("\n").map((line) => line.trim());
  return lines.filter((line) => /\w/.test(line) && line !== "#private;").map((line) => `${name}: ${line}`);
}

function listing() {
  const index = typesOf("index.js");
  const others = [...index.matchAll(/^export (?:type )?(\*|\{.*\}) from "(.*)";/gm)].flatMap(
    ([, names, module]) => {
      const all = declarations(typesOf(module));
      // The frozen scenes hold the keys themselves.
      if (names === "*") return all.map(([name]) => `${name}: keys`);
      return all.filter(([name]) => names.match(/\w+/g).includes(name)).flatMap(linesOf);
    },
  );
  const { exports } = JSON.parse(readFileSync(join(installed, "package.json"), "utf8"));
  const paths = Object.keys(exports).map((path) => `path: ${path}`);
  const values = Object.keys(glyphshade).map((name) => `value: ${name}`);
  return [...declarations(index).flatMap(linesOf), ...others, ...paths, ...values];
}

test("the API is that of its listing", () => {
  const file = inRepository("tests/v1/javascript-api.txt");
  const kept = () => readFileSync(file, "utf8").split("\n").filter(Boolean);
  const sorted = (lines) => [...new Set(lines)].sort();
  if (process.env.GLYPHSHADE_ACCEPT) writeFileSync(file, `${sorted(listing()).join("\n")}\n`);
  assert.deepEqual(sorted(listing()), kept());
});
