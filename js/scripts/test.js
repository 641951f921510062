// Packs what is built, installs it in a project outside the checkout, and runs the tests on that.
// Arguments are test files to run instead of all.

import { execSync, spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));
const project = mkdtempSync(join(tmpdir(), "glyphshade-user-"));
try {
  /** @param {string} command */
  const run = (command) => execSync(command, { cwd: project, encoding: "utf8" }).trim();
  writeFileSync(join(project, "package.json"), '{ "private": true, "type": "module" }');
  writeFileSync(join(project, "entry.js"), 'export * from "glyphshade";');
  const tarball = run(`npm pack --silent --ignore-scripts "${root}"`);
  run(`npm install --silent --offline --no-audit ./${tarball}`);

  const named = process.argv.slice(2);
  const all = readdirSync(join(root, "tests")).filter((name) => name.endsWith(".test.js"));
  const files = named.length > 0 ? named : all.map((name) => join("tests", name));
  process.exitCode =
    spawnSync(process.execPath, ["--test", "--test-reporter=spec", ...files], {
      cwd: root,
      env: { ...process.env, GLYPHSHADE_PROJECT: project },
      stdio: "inherit",
    }).status ?? 1;
} finally {
  rmSync(project, { recursive: true, force: true });
}
