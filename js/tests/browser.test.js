// A page that imports the package, with no settings.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { after, test } from "node:test";
import { build, createServer, preview } from "vite";
import { launch, serve } from "./chromium.js";
import { glyphshade, project } from "./support.js";

const browser = await launch();
after(() => browser.close());

function writePage(name, entry) {
  const script = `
    import { image, text } from "${entry}";
    window.first = async () => [...(await text("Hi", { style: "neon", size: 80 })).toBytes()];
    window.second = async () => (await image((await text("Hi")).toBytes("webp"), { padding: 0 })).width;`;
  writeFileSync(
    join(project, name),
    `<link rel="icon" href="data:,"><script type="module">${script}</script>`,
  );
}

async function assertDraws(address) {
  const [page, fetched] = [await browser.newPage(), []];
  page.on("request", (request) => fetched.push(request.url()));
  const assets = () => fetched.flatMap((url) => /^([a-z]+).*\.(wasm|bin)$/.exec(basename(url))?.[1] ?? []);
  await page.goto(address);
  await page.waitForFunction("window.first");
  assert.deepEqual(assets(), []);
  const expected = await glyphshade.text("Hi", { style: "neon", size: 80 });
  assert.ok(Buffer.from(await page.evaluate("first()")).equals(expected.toBytes()));
  assert.deepEqual(assets(), ["core", "inter"]);
  assert.equal(await page.evaluate("second()"), (await glyphshade.text("Hi")).width);
  assert.deepEqual(assets(), ["core", "inter", "full"]);
  assert.deepEqual(
    fetched.filter((url) => new URL(url).origin !== new URL(address).origin),
    [],
  );
  await page.close();
}

const LOCAL = { host: "127.0.0.1", port: 0 };

test("as a plain module script", async (context) => {
  writePage("plain.html", "./node_modules/glyphshade/dist/browser.js");
  const { address, close } = await serve(project);
  context.after(close);
  await assertDraws(`${address}plain.html`);
});

test("through Vite's development server", async (context) => {
  writePage("index.html", "glyphshade");
  const server = await (
    await createServer({ root: project, logLevel: "error", server: { ...LOCAL, watch: null } })
  ).listen();
  context.after(() => server.close());
  await assertDraws(server.resolvedUrls.local[0]);
});

test("as Vite builds it", async (context) => {
  writePage("index.html", "glyphshade");
  await build({ root: project, logLevel: "error", build: { reportCompressedSize: false } });
  const server = await preview({ root: project, preview: LOCAL });
  context.after(() => server.close());
  await assertDraws(server.resolvedUrls.local[0]);
});
