// The entry point in Node.

import { readFileSync } from "node:fs";
import { disk } from "./disk.js";
import { setPlatform } from "./platform.js";
import { URLS } from "./urls.js";

setPlatform({
  load: async (name) => readFileSync(URLS[name]()),
  loadNow: (name) => readFileSync(URLS[name]()),
  disk,
});

export * from "./index.js";
