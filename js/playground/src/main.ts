// The page's entry point. It ties the parts of the page to the scene's text, which is the page's only state.

import type { LayerInfo } from "glyphshade";
import { isKnownFile, listenForFiles, offerFiles, withFile } from "./add-files";
import { keepInAddress, linkTo, sceneInAddress } from "./address";
import { type Commit, designControls, sceneControls } from "./adjust";
import { CodePanel, copy } from "./code-panel";
import { byId, setUpTabs, toast } from "./dom";
import { Editor } from "./editor";
import { slicesUsed } from "./fallback-fonts";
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
import { type Drawn, Stage } from "./stage";
import { restoreFiles, storeFiles, type UserFiles } from "./stored-files";
import { say, switchLanguage, translatePage } from "./words";

/** Returns the scene that the address holds, or else a new one. */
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
/**
 * This is the editor's text as data, which the controls change in place. It is unset while the text is
 * invalid.
 */
let scene: Table | undefined;
/** This is the Photoshop file that is open, with its layers once the worker has listed them. */
let design: { file: string; layers: LayerInfo[] } | undefined;

const titleBox = byId<HTMLTextAreaElement>("title");
const editor = new Editor(byId("scene"), firstText(), readText);
const gallery = new Gallery(byId("styles"), pickStyle);
const code = new CodePanel();
const stage = new Stage(onDrawn);

function onDrawn({ text, remarks, fonts }: Drawn): void {
  editor.mark(remarks);
  const drawnScene = fonts && readScene(text);
  const subject = fonts &&
    drawnScene && { text, scene: drawnScene, fontFiles: slicesUsed(drawnScene, fonts) };
  code.update(subject, [...files.keys()]);
}

/** Returns the text layer of a Photoshop file that the title box fills. */
const designTitle = () => design?.layers.find(({ kind, visible }) => kind === "text" && visible);

function currentTitle(): string | undefined {
  const values = designOf(scene)?.values;
  const layer = designTitle();
  if (values && layer) return values[layer.name ?? ""] ?? layer.text ?? "";
  return titleOf(scene);
}

/** Brings the title box, the address, the picture and the gallery up to date with the scene. */
function draw(isDragging = false): void {
  const title = currentTitle();
  const layer = titleLayer(scene);
  titleBox.disabled = title === undefined;
  if (title !== undefined && titleBox.value !== title) titleBox.value = title;
  keepInAddress(editor.text, isDragging);
  stage.update(editor.text);
  gallery.update({ title: titleBox.value, font: literalOf(layer?.font) }, literalOf(layer?.style));
}

function buildControls(): void {
  const panel = byId("adjust");
  const opened = designOf(scene);
  if (!scene) panel.replaceChildren(say("fixFirst"));
  else if (opened) panel.replaceChildren(...designControls(scene, opened, design?.layers ?? [], commit));
  else panel.replaceChildren(...sceneControls(scene, commit));
}

/** Writes the changed scene back to the editor, and draws it. */
const commit: Commit = ({ isDragging, rebuild } = {}) => {
  if (scene) editor.text = writeScene(scene);
  if (rebuild) readText();
  else draw(isDragging);
};

/**
 * Reads the editor's text anew, rebuilds the controls and draws. A new Photoshop file has its layers listed.
 */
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
  // The user may have opened another file while the worker was busy.
  if (opened === design) await readText();
}

function pickStyle(style: string): void {
  const layer = titleLayer(scene);
  if (scene && layer) applyStyle(scene, layer, style);
  else scene = newScene(titleBox.value, style);
  commit({ rebuild: true });
}

titleBox.oninput = () => {
  const layer = titleLayer(scene);
  const name = designTitle()?.name;
  if (layer) setTitle(layer, titleBox.value);
  else if (scene && name)
    scene.values = { ...(isTable(scene.values) && scene.values), [name]: titleBox.value };
  commit({ rebuild: !layer });
};

/** Hands the user's files to every part of the page that reads or lists them. */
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
  // A new file may have replaced the open Photoshop file of the same name, so its layers are listed again.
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
