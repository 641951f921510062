import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { bytesOf, inRepository, newFolder } from "./support.js";

for (const page of [
  "README.md",
  "README.zh-CN.md",
  "js/README.md",
  "docs/tutorial.md",
  "docs/javascript.md",
]) {
  test(`the programs for Node in ${page} run`, () => {
    const [folder, text] = [newFolder(), bytesOf(page).toString()];
    symlinkSync(inRepository("examples"), join(folder, "examples"));
    for (const [, name, contents] of text.matchAll(/```\w+ (\S+)\n(.*?)```/gs))
      writeFileSync(join(folder, name), contents);
    for (const [, program] of text.matchAll(/```js\n(.*?)```/gs)) {
      if (program.includes("cloudflare:workers")) continue;
      writeFileSync(join(folder, "program.js"), program);
      execFileSync(process.execPath, ["program.js"], { cwd: folder });
    }
    assert.ok(readdirSync(folder).some((name) => name.endsWith(".png")));
  });
}
