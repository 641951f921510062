// Taking in the files that the user drops or chooses, and putting each to use in the scene.

import { byId, element } from "./dom";
import { applyStyle, designOf, newScene, setFont, setPhoto, type Table, titleLayer } from "./scene";

/** Calls `onFiles` whenever files are chosen with the page's button or dropped anywhere on the page. */
export function listenForFiles(onFiles: (files: File[]) => void): void {
  const input = byId<HTMLInputElement>("file");
  const overlay = byId("drop");
  byId("add-file").onclick = () => input.click();
  input.onchange = () => {
    onFiles([...(input.files ?? [])]);
    // Clearing the input lets the same file be chosen again.
    input.value = "";
  };
  const onDrag = (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    // The editor must not see the event, or it would insert the file as text.
    event.stopPropagation();
    overlay.hidden = event.type === "drop";
    if (event.type === "drop") onFiles([...event.dataTransfer.files]);
  };
  addEventListener("dragover", onDrag, { capture: true });
  addEventListener("drop", onDrag, { capture: true });
  overlay.ondragleave = () => {
    overlay.hidden = true;
  };
}

/** The page tells what a file is for by its extension. */
const KINDS = {
  photo: /\.(jpe?g|png|webp|gif|bmp|tiff?|svgz?)$/i,
  font: /\.(ttf|otf|ttc|otc|woff2?)$/i,
  design: /\.ps[db]$/i,
  styles: /\.asl$/i,
};

/** Fills the lists that the boxes for a font and for a picture offer. */
export function offerFiles(names: string[]): void {
  const offer = (list: string, values: string[]) =>
    byId(list).replaceChildren(...values.map((value) => element("option", { value })));
  const fonts = names.filter((name) => KINDS.font.test(name));
  const photos = names.filter((name) => KINDS.photo.test(name));
  const forStyles = ["Alfa Slab One", "Bangers", "Cinzel Black", "Shrikhand", "Titan One"];
  offer("fonts", ["Inter", "Anton", "Kalam", ...forStyles, ...fonts]);
  offer("photos", photos);
}

export function isKnownFile(name: string): boolean {
  return Object.values(KINDS).some((pattern) => pattern.test(name));
}

/**
 * Returns the scene with this file put to use. `fonts` are the fonts that the open Photoshop file asks for.
 */
export function withFile(scene: Table | undefined, name: string, title: string, fonts: string[]): Table {
  if (KINDS.design.test(name)) return { template: name };
  const design = designOf(scene);
  if (design && KINDS.font.test(name)) {
    const aliases = Object.fromEntries(fonts.map((font) => [font, name]));
    return { ...scene, font_aliases: { ...aliases, ...design.font_aliases } };
  }
  // In a Photoshop file, the user must say which layer a photo is for.
  if (scene && design && KINDS.photo.test(name)) return scene;
  const changed = scene && titleLayer(scene) ? scene : newScene(title);
  const layer = titleLayer(changed) ?? {};
  if (KINDS.photo.test(name)) setPhoto(changed, name);
  else if (KINDS.font.test(name)) setFont(layer, name);
  else applyStyle(changed, layer, `${name}#1`);
  return changed;
}
