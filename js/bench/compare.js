// Times the package beside the command, takumi's WebAssembly build, and satori with resvg.
// usage: node bench/compare.js --bin ../target/release/glyphshade [--peers FOLDER] [--keep FOLDER]
//
// Every card has a different title. Times are a process's CPU time, and the best of three rounds: for the
// command a whole batch, and for the others their warm loop. It exits 1 if a target is missed.

import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { CARDS, sceneOf, titleOf } from "./cards.js";

const PEERS = ["@takumi-rs/wasm", "satori", "@resvg/resvg-wasm", "@expo-google-fonts/inter"];
const ROWS = 200;

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const { values: flags } = parseArgs({
  options: {
    bin: { type: "string", default: here("../../target/release/glyphshade") },
    peers: { type: "string", default: here("../../target/js-peers") },
    keep: { type: "string" },
  },
});
const peers = resolve(flags.peers);
if (!existsSync(join(peers, "node_modules"))) {
  mkdirSync(peers, { recursive: true });
  execFileSync("npm", ["install", "--silent", "--prefix", peers, ...PEERS]);
}
const font = join(peers, "node_modules/@expo-google-fonts/inter/700Bold/Inter_700Bold.ttf");
const work = mkdtempSync(join(tmpdir(), "glyphshade-bench-"));

function node(script, job) {
  return Number(execFileSync(process.execPath, [here(script), JSON.stringify(job)], { encoding: "utf8" }));
}

function command(card) {
  writeFileSync(join(work, "scene.json"), JSON.stringify(sceneOf(card, font)));
  writeFileSync(
    join(work, "rows.json"),
    JSON.stringify(Array.from({ length: ROWS }, (_, i) => ({ title: titleOf(i) }))),
  );
  const timed =
    'TIMEFORMAT="%U %S"; time "$0" batch scene.json rows.json --jobs 1 -o - --format "$1" >/dev/null 2>&1';
  const { status, stderr } = spawnSync("bash", ["-c", timed, resolve(flags.bin), card.format], { cwd: work });
  if (status !== 0) throw new Error(`${flags.bin} failed`);
  const [user, system] = String(stderr).split(" ").map(Number);
  return ((user + system) * 1000) / ROWS;
}

const table = {};
let isMissed = false;
for (const [name, card] of Object.entries(CARDS)) {
  const best = {};
  for (let round = 0; round < 3; round++) {
    for (const tool of ["command", "glyphshade", ...card.peers]) {
      const keep = flags.keep && join(flags.keep, `${name}-${tool}.${card.format}`);
      const ms = tool === "command" ? command(card) : node("contender.js", { tool, card, font, peers, keep });
      best[tool] = Math.min(ms, best[tool] ?? ms);
    }
  }
  const ratio = best.glyphshade / best.command;
  isMissed ||=
    (card.format !== "pam" && ratio > 2) || card.peers.some((peer) => best[peer] <= best.glyphshade);
  table[name] = Object.fromEntries(
    Object.entries({ ...best, ratio }).map(([key, ms]) => [key, Number(ms.toFixed(2))]),
  );
}
rmSync(work, { recursive: true });
console.table(table);

const first = Math.min(...Array.from({ length: 5 }, () => node("first-picture.js", {})));
console.log(`From import to the first PNG, by the clock: ${first.toFixed(0)} ms`);
process.exitCode = Number(isMissed || first >= 150);
