import { execFileSync } from "node:child_process";
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { inRepository, project } from "./support.js";

for (const module of ["nodenext", "preserve"]) {
  test(`the types take sound programs and refuse mistakes, with module ${module}`, () => {
    copyFileSync(inRepository("js/tests/typed.ts"), join(project, "typed.ts"));
    const flags = ["--strict", "--noEmit", "--target", "es2022", "--module", module];
    execFileSync(inRepository("js/node_modules/.bin/tsc"), [...flags, "typed.ts"], {
      cwd: project,
      stdio: "inherit",
    });
  });
}
