// An entry point for workerd that adds only the core module and Inter to a worker's upload.

import { setPlatform } from "./platform.js";

setPlatform({
  async load(name) {
    if (name === "core.wasm") return (await import("./assets/core.wasm")).default;
    if (name === "inter.bin") return (await import("./assets/inter.bin")).default;
    throw new Error('"glyphshade/slim" leaves it out, where "glyphshade" has it');
  },
});

export * from "./index.js";
