import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, delimiter, join } from "node:path";
import { after, afterEach, test } from "node:test";
import { build } from "vite";
import { launch, serve } from "./chromium.js";
import {
  assertSamePixels,
  debugFolder,
  decoded,
  glyphshade,
  inRepository,
  installed,
  newFolder,
  project,
  SAMPLES,
} from "./support.js";

// In a subfolder, as on a static host.
const site = newFolder();
await build({
  root: inRepository("js/playground"),
  logLevel: "error",
  build: { outDir: join(site, "play"), emptyOutDir: true },
  resolve: {
    alias: {
      "glyphshade/schema.json": join(installed, "dist/schema.json"),
      glyphshade: join(installed, "dist/browser.js"),
    },
  },
});
symlinkSync(inRepository("js/node_modules/@fontsource"), join(project, "node_modules/@fontsource"));
const [server, browser] = await Promise.all([serve(site), launch()]);
const HOME = `${server.address}play/`;
after(() => Promise.all([server.close(), browser.close()]));

const incidents = [];
afterEach(async () => {
  await Promise.all(browser.contexts().map((context) => context.close()));
  assert.deepEqual(incidents.splice(0), []);
});

const drawn = (page) => page.waitForSelector('#stage[aria-busy="false"]');
const linkTo = (scene) => `${HOME}#scene=${Buffer.from(scene).toString("base64url")}`;
const sceneOf = (page) =>
  page.evaluate("location.hash").then((hash) => Buffer.from(hash.slice(7), "base64url").toString());
const problemsOf = (page) => drawn(page).then(() => page.locator("#problems li").allTextContents());
const SMALL = 'canvas = "320x180"\nbackground = "#222"\n[[layers]]\ntext = "Hi"\nstyle = "sticker"\n';

async function open(address = linkTo(SMALL), options = {}) {
  const context = await browser.newContext({
    permissions: ["clipboard-read", "clipboard-write"],
    ...options,
  });
  context.setDefaultTimeout(60_000);
  context.on("request", (request) => {
    if (request.method() !== "GET" || !request.url().startsWith(HOME)) incidents.push(request.url());
  });
  context.on("weberror", (event) => incidents.push(event.error()));
  const page = await context.newPage();
  await page.goto(address);
  await drawn(page);
  return page;
}

async function downloaded(page) {
  assert.deepEqual(
    (await problemsOf(page)).filter((message) => !message.endsWith("]")),
    [],
  );
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#download")]);
  return readFileSync(await download.path());
}

async function addFile(page, path) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.click("#add-file")]);
  await chooser.setFiles(inRepository(path));
  await waitForScene(page, basename(path));
}

async function waitForScene(page, part) {
  await page.waitForFunction(
    (part) => atob(location.hash.slice(7).replaceAll("-", "+").replaceAll("_", "/")).includes(part),
    part,
  );
  await drawn(page);
}

const RUNNERS = {
  Command: ["title.sh", "bash -e title.sh"],
  File: ["title.toml", "glyphshade render title.toml -o title.png"],
  Rust: [
    "main.rs",
    `rustc --edition 2024 main.rs --extern glyphshade="$DEBUG/libglyphshade.rlib" -L "$DEBUG/deps" && ./main`,
  ],
  Python: ["title.py", "python3 title.py"],
  JavaScript: ["title.mjs", "node title.mjs"],
};

/** Copies each kind of code, runs it beside `files`, and holds its picture against the page's. */
async function assertCodeRuns(page, languages = Object.keys(RUNNERS), files = []) {
  const expected = await decoded(await downloaded(page));
  await page.getByRole("tab", { name: "Code" }).click();
  for (const language of languages) {
    const [[file, command], cwd] = [RUNNERS[language], newFolder()];
    await page.getByRole("radio", { name: language, exact: true }).check();
    await page.click("#copy");
    writeFileSync(join(cwd, file), await page.evaluate("navigator.clipboard.readText()"));
    for (const path of files) copyFileSync(inRepository(path), join(cwd, basename(path)));
    symlinkSync(join(project, "node_modules"), join(cwd, "node_modules"));
    const env = { ...process.env, DEBUG: debugFolder, PATH: debugFolder + delimiter + process.env.PATH };
    execFileSync("bash", ["-c", command], { cwd, env, stdio: "pipe" });
    assertSamePixels(await decoded(readFileSync(join(cwd, "title.png"))), expected);
  }
}

test("a typed title shows in every style, and a picked style downloads as the package draws it", async () => {
  const page = await open(HOME);
  const tiles = async () => {
    await page.waitForSelector('#styles[aria-busy="false"]');
    return page.$$eval(".tile canvas", (all) => all.map((canvas) => canvas.toDataURL()));
  };
  const before = await tiles();
  await page.fill("#title", "Night");
  assert.equal(new Set([...before, ...(await tiles())]).size, 2 * glyphshade.styles().length);
  await page.getByRole("radio", { name: "Neon", exact: true }).check();
  const { backdrop } = glyphshade.styles().find(({ name }) => name === "neon");
  const expected = await glyphshade.text("Night", {
    style: "neon",
    canvas: "youtube",
    padding: 110,
    background: backdrop,
  });
  assert.ok((await downloaded(page)).equals(expected.toBytes()));
  assert.ok(page.workers().length > 0);
});

test("controls change a style's effects, and Undo takes a change back", async () => {
  const page = await open();
  const first = await downloaded(page);
  await page.selectOption("#effect-type", "outer-glow");
  await page.click("#add-effect");
  await page.locator(".effect").first().getByRole("slider", { name: "Blur" }).fill("0.5");
  assert.match(await sceneOf(page), /type = "outer-glow"\nblur = "0.5em".*type = "stroke"/s);
  assert.ok(!(await downloaded(page)).equals(first));
  await page.getByRole("button", { name: "Remove Outer glow" }).click();
  assert.ok((await downloaded(page)).equals(first));
  for (let step = 0; step < 3; step++) await page.click("#undo");
  assert.equal(await sceneOf(page), SMALL);
});

test("errors and warnings stand at their lines", async () => {
  const page = await open();
  await page.getByRole("tab", { name: "Scene" }).click();
  await page.getByRole("textbox", { name: "Scene" }).fill(`${SMALL}sise = 3`);
  assert.equal(await page.textContent(".cm-line.error"), "sise = 3");
  assert.match(await page.getAttribute(".cm-line.error", "data-remark"), /did you mean "size"/);
  assert.ok(await page.isDisabled("#download"));
  await page.getByRole("textbox", { name: "Scene" }).fill(`${SMALL}size = 900`);
  assert.equal(await page.textContent(".cm-line.warning"), "[[layers]]");
});

const AWKWARD = `-It's "#1" \\n $HOME \`id\` {{a}} '''\nEND\n"""## \u202e!`;

test("copied code runs, whatever quotes the title holds", async () => {
  const page = await open();
  await page.fill("#title", AWKWARD);
  await assertCodeRuns(page);
  assert.equal(await page.inputValue("#title"), AWKWARD);
  // With effects of its own, the command needs a scene file.
  await page.getByRole("tab", { name: "Adjust" }).click();
  await page.click("#add-effect");
  await assertCodeRuns(page, ["Command"]);
});

test("a photo and a font outlast a reload, and do not travel with the link", async () => {
  const [page, files] = [await open(), ["examples/pictures/coffee.jpg", "fonts/Anton-Regular.ttf"]];
  await addFile(page, files[0]);
  const dataTransfer = await page.evaluateHandle(
    (bytes) => {
      const transfer = new DataTransfer();
      transfer.items.add(
        new File([Uint8Array.from(atob(bytes), (byte) => byte.charCodeAt(0))], "Anton-Regular.ttf"),
      );
      return transfer;
    },
    readFileSync(inRepository(files[1]), "base64"),
  );
  await page.dispatchEvent("#stage", "drop", { dataTransfer });
  await waitForScene(page, "Anton-Regular.ttf");
  const before = await downloaded(page);
  await page.reload();
  assert.ok((await downloaded(page)).equals(before));
  await assertCodeRuns(page, ["Command", "JavaScript"], files);

  await page.click("#share");
  const other = await page.context().newPage();
  await other.goto(await page.evaluate("navigator.clipboard.readText()"));
  assert.match((await problemsOf(other))[0], /cannot read .*Drop it on this page/);
  // Nor does a link that is opened in the same tab find them.
  await Promise.all([page.waitForEvent("load"), page.goto(linkTo('layers = [{ image = "coffee.jpg" }]'))]);
  assert.match((await problemsOf(page))[0], /cannot read/);
});

test("the page words its own advice for a missing font, character or value", async () => {
  for (const [layer, advice] of [
    [{ text: "Hi", font: "House Sans" }, /^layers\[0\]\.font: no font is named "House Sans"\. Drop its file/],
    [{ text: "\u{10fffd}" }, /no font has "\u{10fffd}"\. Drop a font/u],
    [{ text: "{{title}}" }, /"title" has no value\. Put one in the scene's "defaults"$/],
  ]) {
    const [problem] = await problemsOf(await open(linkTo(JSON.stringify({ layers: [layer] }))));
    assert.match(problem, advice);
    assert.doesNotMatch(problem, /--|fontAliases|loadFont/);
  }
});

test("a Photoshop file takes the title, and a pack's styles join the others", async () => {
  const page = await open();
  await addFile(page, SAMPLES.asl);
  assert.equal(
    await page.locator(".tile").count(),
    glyphshade.styles().length + (await glyphshade.styleNames(inRepository(SAMPLES.asl))).length,
  );
  await assertCodeRuns(page, ["Command"], [SAMPLES.asl]);
  await addFile(page, SAMPLES.psd);
  const before = await downloaded(page);
  await page.fill("#title", `It's "new"`);
  assert.ok(!(await downloaded(page)).equals(before));
  await assertCodeRuns(page, ["Command", "Rust", "Python", "JavaScript"], [SAMPLES.psd]);
});

test("a stranger's text stays text, and a stranger's scene reads nothing", async () => {
  const markup = "<img src=/x onerror=alert(1)>";
  const effects = [{ type: markup }, { type: "stroke", color: "url(/y)" }];
  const page = await open(linkTo(JSON.stringify({ layers: [{ text: markup, style: markup, effects }] })));
  assert.equal(await page.inputValue("#title"), markup);
  assert.ok((await problemsOf(page))[0].includes(markup));
  assert.equal(await page.locator("main img[src='/x']").count(), 0);
  for (const image of [`${server.address}z.png`, "/z.png", "../index.html"]) {
    await Promise.all([
      page.waitForEvent("load"),
      page.goto(linkTo(JSON.stringify({ layers: [{ image }] }))),
    ]);
    assert.match((await problemsOf(page))[0], /cannot read/);
    assert.equal(await page.inputValue("#snippet"), "");
  }
  await Promise.all([page.waitForEvent("load"), page.goto(`${HOME}#scene=%`)]);
  assert.match(await page.textContent("#toast:not(:empty)"), /damaged/);
});

test("the keyboard reaches the styles and the tabs", async () => {
  const page = await open();
  await page.focus("#undo");
  for (const key of ["Tab", "ArrowRight"]) await page.keyboard.press(key);
  assert.match(await sceneOf(page), /style = "caption"/);
  for (const key of ["Tab", "ArrowRight", "Tab", "Control+End"]) await page.keyboard.press(key);
  await page.keyboard.type("rotate = 5");
  assert.match(await sceneOf(page), /rotate = 5/);
});

test("on a Chinese phone it is in Chinese, fits the screen, and draws Chinese and emoji", async () => {
  const page = await open(linkTo(SMALL), {
    locale: "zh-CN",
    viewport: { width: 360, height: 740 },
    hasTouch: true,
  });
  assert.equal(await page.textContent("#download"), "下载");
  assert.equal(await page.evaluate("document.documentElement.scrollWidth"), 360);
  await page.fill("#title", "周末快乐🎉");
  await page.tap("#language");
  await assertCodeRuns(page, ["JavaScript"]);
});
