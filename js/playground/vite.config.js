import { readdirSync, readFileSync } from "node:fs";
import { parse } from "smol-toml";
import { defineConfig } from "vite";

const folder = new URL("../../styles/", import.meta.url);
const files = readdirSync(folder).filter((file) => file.endsWith(".toml"));
const styles = files.map((file) => [
  file.replace(/\.toml$/, ""),
  parse(readFileSync(new URL(file, folder), "utf8")),
]);

export default defineConfig({
  // The built page works from any folder of any static host.
  base: "./",
  define: { STYLE_KEYS: JSON.stringify(Object.fromEntries(styles)) },
  worker: { format: "es" },
  build: { assetsInlineLimit: 0, reportCompressedSize: false, chunkSizeWarningLimit: 800 },
});
