// Ties the parts of the page to the scene's text.

import type { LayerInfo } from "glyphshade";
import { isKnownFile, listenForFiles, offerFiles, withFile } from "./add-files";
import { keepInAddress, linkTo, sceneInAddress } from "./address";
import { type Commit, designControls, sceneControls } from "./adjust";
import { CodePanel, copy } from "./code-panel";
import { byId, setUpTabs, toast } from "./dom";
import { Editor } from "./editor";
import { slicesFor } from "./fallback-fonts";
import { Gallery } from "./gallery";
import {
  applyStyle,
  designOf,
  isTable,
  literalOf,
  newScene,
  readScene,
  setTitle,
  type Table,
  titleLayer,
  titleOf,
  writeScene,
} from "./scene";
import { Stage } from "./stage";
import { restoreFiles, storeFiles, type UserFiles } from "./stored-files";
import { say, switchLanguage, translatePage } from "./words";

function firstText(): string {
  try {
    const text = sceneInAddress();
    if (text !== undefined) return text;
  } catch {
    toast(say("damagedLink"));
  }
  return writeScene(newScene(say("firstTitle")));
}

let files: UserFiles = await restoreFiles();
/** The editor's text as data, which the controls change in place. */
let scene: Table | undefined;
/** Those of the Photoshop file that is open. */
let design: { file: string; layers: LayerInfo[] } | undefined;

const titleBox = byId<HTMLTextAreaElement>("title");
const editor = new Editor(byId("scene"), firstText(), readText);
const gallery = new Gallery(byId("styles"), pickStyle);
const code = new CodePanel();
const stage = new Stage(({ text, remarks, fonts }) => {
  editor.mark(remarks);
  const drawn = fonts && readScene(text);
  const isUsed = (path: string) =>
    fonts?.some((font) => font.startsWith(path.includes("emoji") ? "Noto Color" : "Noto Sans SC"));
  code.update(drawn && { text, scene: drawn, fontFiles: slicesFor(JSON.stringify(drawn)).filter(isUsed) }, [
    ...files.keys(),
  ]);
});

/** The text layer of a Photoshop file that the title box fills. */
const designTitle = () => design?.layers.find(({ kind, visible }) => kind === "text" && visible);

function currentTitle(): string | undefined {
  const [values, layer] = [designOf(scene)?.values, designTitle()];
  return values && layer ? (values[layer.name ?? ""] ?? layer.text ?? "") : titleOf(scene);
}

function draw(isDragging = false): void {
  const [title, layer] = [currentTitle(), titleLayer(scene)];
  titleBox.disabled = title === undefined;
  if (title !== undefined && titleBox.value !== title) titleBox.value = title;
  keepInAddress(editor.text, isDragging);
  stage.update(editor.text);
  gallery.update({ title: titleBox.value, font: literalOf(layer?.font) }, literalOf(layer?.style));
}

function buildControls(): void {
  const opened = designOf(scene);
  const build = (table: Table) =>
    opened ? designControls(table, opened, design?.layers ?? [], commit) : sceneControls(table, commit);
  byId("adjust").replaceChildren(...(scene ? build(scene) : [say("fixFirst")]));
}

const commit: Commit = ({ isDragging, rebuild } = {}) => {
  if (scene) editor.text = writeScene(scene);
  if (rebuild) readText();
  else draw(isDragging);
};

async function readText(): Promise<void> {
  scene = readScene(editor.text);
  const file = designOf(scene)?.template;
  const isNew = file !== design?.file;
  if (isNew) design = file === undefined ? undefined : { file, layers: [] };
  buildControls();
  draw();
  if (!isNew || !design) return;
  const opened = design;
  opened.layers = (await stage.painter.run("layers", opened.file)).value ?? [];
  if (opened === design) await readText();
}

function pickStyle(style: string): void {
  const layer = titleLayer(scene);
  if (scene && layer) applyStyle(scene, layer, style);
  else scene = newScene(titleBox.value, style);
  commit({ rebuild: true });
}

titleBox.oninput = () => {
  const [layer, name] = [titleLayer(scene), designTitle()?.name];
  if (layer) setTitle(layer, titleBox.value);
  else if (scene && name)
    scene.values = { ...(isTable(scene.values) && scene.values), [name]: titleBox.value };
  commit({ rebuild: !layer });
};

async function useFiles(): Promise<void> {
  offerFiles([...files.keys()]);
  stage.painter.setFiles(files);
  await gallery.setFiles(files);
}

listenForFiles(async (added) => {
  const known = added.filter(({ name }) => isKnownFile(name));
  if (known.length < added.length) toast(say("unknownFile"));
  if (known.length === 0) return;
  const read = await Promise.all(known.map(async (file) => [file.name, await file.arrayBuffer()] as const));
  files = new Map([...files, ...read]);
  const [isStored] = await Promise.all([storeFiles(files), useFiles()]);
  if (!isStored) toast(say("notStored"));
  const fonts = design?.layers.flatMap((layer) => layer.fonts) ?? [];
  for (const { name } of known) scene = withFile(scene, name, titleBox.value, fonts);
  // A file may have replaced one of its name.
  design = undefined;
  commit({ rebuild: true });
});

async function start(): Promise<void> {
  translatePage();
  code.relabel();
  await useFiles();
  await readText();
}

byId("undo").onclick = () => editor.undo();
byId("share").onclick = () => {
  const usesFiles = [...files.keys()].some((name) => editor.text.includes(name));
  copy(linkTo(editor.text), say(usesFiles ? "linkWithoutFiles" : "linkCopied"));
};
byId("language").onclick = () => {
  switchLanguage();
  start();
};
// Another link is another scene, with files of its own or none.
addEventListener("hashchange", () => location.reload());
setUpTabs(byId("tabs"));
await start();
