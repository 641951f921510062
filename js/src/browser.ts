// The entry point in browsers and their workers.

import { setPlatform } from "./platform.js";
import { URLS } from "./urls.js";

setPlatform({
  async load(name) {
    const response = await fetch(URLS[name]());
    if (!response.ok) throw new Error(`${response.url} answered ${response.status}`);
    // Streaming compiles during the download, and is refused under any other type.
    const canStream = response.headers.get("content-type") === "application/wasm";
    return canStream ? WebAssembly.compileStreaming(response) : response.arrayBuffer();
  },
});

export * from "./index.js";
