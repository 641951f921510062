// A worker, bundled as Wrangler bundles one: by the "workerd" condition, with .wasm and .bin files as modules.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, readdirSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { test } from "node:test";
import { build } from "vite";
import { bytesOf, glyphshade, inRepository, installed, newFolder } from "./support.js";

const WORKER = `
let font;
const renderer = new Renderer({ loadFont: () => font });
export default {
  async fetch(request) {
    if (request.method === "PUT") return new Response(String((font = await request.arrayBuffer()).byteLength));
    try {
      return new Response((await renderer.render(await request.arrayBuffer())).toBytes());
    } catch (error) {
      return Response.json({ kind: error.kind, message: error.message }, { status: 400 });
    }
  },
};`;

async function startWorker(context, entry) {
  const [root, modules] = [newFolder(), new Set()];
  writeFileSync(join(root, "source.js"), `import { Renderer } from "${entry}";${WORKER}`);
  const asModule = (id) => {
    if (!/\.(wasm|bin)$/.test(id)) return undefined;
    modules.add(basename(id));
    return { id: `./${basename(id)}`, external: true };
  };
  await build({
    root,
    logLevel: "error",
    ssr: { noExternal: true, target: "webworker", resolve: { conditions: ["workerd", "worker", "browser"] } },
    build: { ssr: "source.js", outDir: "out" },
    plugins: [{ name: "modules", enforce: "pre", resolveId: asModule }],
  });
  for (const name of modules) copyFileSync(join(installed, "dist/assets", name), join(root, "out", name));
  const kinds = { js: "esModule", wasm: "wasm", bin: "data" };
  const files = ["source.js", ...readdirSync(join(root, "out")).filter((name) => name !== "source.js")];
  const listed = files.map(
    (name) => `(name = "${name}", ${kinds[name.split(".").at(-1)]} = embed "out/${name}")`,
  );
  writeFileSync(
    join(root, "config.capnp"),
    `using Workerd = import "/workerd/workerd.capnp";
    const config :Workerd.Config = (
      services = [
        (name = "main", worker = (modules = [${listed}], compatibilityDate = "2025-01-01")),
        (name = "internet", network = (allow = [])),
      ],
      sockets = [(name = "http", address = "127.0.0.1:0", http = (), service = "main")],
    );`,
  );
  const { default: workerd } = (await import("workerd")).default;
  const server = spawn(workerd, ["serve", "config.capnp", "--control-fd=3"], {
    cwd: root,
    stdio: ["ignore", "inherit", "inherit", "pipe"],
  });
  context.after(() => server.kill());
  const failed = once(server, "exit").then(([code]) =>
    assert.ok(server.killed, `workerd ended with ${code}`),
  );
  const [started] = await Promise.race([once(server.stdio[3], "data"), failed]);
  const address = `http://127.0.0.1:${JSON.parse(started).port}`;
  return {
    modules: [...modules].sort(),
    giveFont: (body) => fetch(address, { method: "PUT", body }),
    draw: (scene) => fetch(address, { method: "POST", body: JSON.stringify(scene) }),
  };
}

const HAN = bytesOf("tests/fonts/Han.ttc");
const title = (text, keys) => ({ canvas: [400, 200], layers: [{ text, ...keys }] });

async function assertDraws(worker, scene) {
  const [response, expected] = await Promise.all([
    worker.draw(scene),
    new glyphshade.Renderer({ loadFont: () => HAN }).render(scene),
  ]);
  const body = Buffer.from(await response.arrayBuffer());
  assert.ok(body.equals(expected.toBytes()), response.ok ? "the picture differs" : body.toString());
}

test("a worker draws Node's pictures, and loads what they need", async (context) => {
  const worker = await startWorker(context, "glyphshade");
  await Promise.all([
    assertDraws(worker, title("Hi", { style: "neon" })),
    assertDraws(worker, title("Hi", { font: "Anton" })),
  ]);
  assert.equal((await (await worker.draw(title("你好"))).json()).kind, "missing_glyph");
  await worker.giveFont(HAN);
  await assertDraws(worker, title("你好"));
  const unread = await (
    await worker.draw({ layers: [{ image: inRepository("examples/pictures/gem.png") }] })
  ).json();
  assert.match(`${unread.kind} ${unread.message}`, /^io .*"files"/);
});

test("a slim worker has two modules, and says how to supply the others", async (context) => {
  const worker = await startWorker(context, "glyphshade/slim");
  assert.deepEqual(worker.modules, ["core.wasm", "inter.bin"]);
  assert.match(
    (await (await worker.draw(title("Hi", { font: "Anton" }))).json()).message,
    /anton\.bin.*"loadAsset"/,
  );
  await assertDraws(worker, title("Hi", { style: "gold" }));
});
