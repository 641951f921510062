// Draws one card of compare.js with one tool, and prints the milliseconds of CPU time that each takes.

import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { LOOK, sceneOf, titleOf } from "./cards.js";

const { tool, card, font, peers, keep } = JSON.parse(process.argv[2]);
const require = createRequire(`${peers}/`);
const { width, height } = LOOK;

const frame = {
  width: "100%",
  height: "100%",
  backgroundColor: LOOK.back,
  display: "flex",
  alignItems: "center",
  justifyContent: "center",
};
const letters = {
  fontWeight: 700,
  fontSize: LOOK.size,
  lineHeight: 1.2,
  color: LOOK.fill,
  textAlign: "center",
  whiteSpace: "pre",
  ...(card.effect === "drop" && { textShadow: `10px 10px 24px ${LOOK.shade}` }),
};

const TOOLS = {
  async glyphshade() {
    const [{ render }, scene] = [await import("glyphshade"), sceneOf(card, font)];
    return async (title) => {
      const rendered = await render(scene, { title });
      return card.format === "pam" ? rendered : rendered.toBytes(card.format);
    };
  },

  async takumi() {
    const renderer = new (require("@takumi-rs/wasm/node").Renderer)();
    const [{ name }] = await renderer.registerFont(readFileSync(font));
    return (text) => {
      const children = [{ type: "text", text, style: { ...letters, fontFamily: name } }];
      const format = card.format === "pam" ? "raw" : card.format;
      return renderer.render({ type: "container", style: frame, children }, { width, height, format });
    };
  },

  async satori() {
    const [{ default: satori }, { initWasm, Resvg }] = [require("satori"), require("@resvg/resvg-wasm")];
    await initWasm(readFileSync(require.resolve("@resvg/resvg-wasm/index_bg.wasm")));
    const fonts = [{ name: "Inter", data: readFileSync(font), weight: 700 }];
    return async (children) => {
      const text = { type: "div", props: { style: letters, children } };
      const svg = new Resvg(
        await satori({ type: "div", props: { style: frame, children: text } }, { width, height, fonts }),
      );
      const picture = svg.render();
      const png = picture.asPng();
      picture.free();
      svg.free();
      return png;
    };
  },
};

const draw = await TOOLS[tool]();
let drawn = 0;

/** The mean over about a second of work. */
async function timed() {
  const [start, first] = [process.cpuUsage(), drawn];
  for (;;) {
    await draw(titleOf(drawn++));
    const { user, system } = process.cpuUsage(start);
    if (user + system > 1e6) return (user + system) / 1000 / (drawn - first);
  }
}

// V8 optimises on other threads meanwhile.
await timed();
await timed();
console.log(await timed());
if (keep && card.format !== "pam") writeFileSync(keep, await draw(titleOf(0)));
