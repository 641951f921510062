// Files that are dropped on the page or chosen, and what each does to the scene.

import { byId, element } from "./dom";
import { applyStyle, designOf, newScene, setFont, setPhoto, type Table, titleLayer } from "./scene";

export function listenForFiles(onFiles: (files: File[]) => void): void {
  const [input, overlay] = [byId<HTMLInputElement>("file"), byId("drop")];
  byId("add-file").onclick = () => input.click();
  input.onchange = () => {
    onFiles([...(input.files ?? [])]);
    input.value = "";
  };
  const forFiles = (handle: (event: DragEvent) => void) => (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    // Or the editor would take a file for text to insert.
    event.stopPropagation();
    overlay.hidden = event.type !== "dragover";
    handle(event);
  };
  addEventListener(
    "dragover",
    forFiles(() => {}),
    true,
  );
  addEventListener(
    "drop",
    forFiles((event) => onFiles([...(event.dataTransfer?.files ?? [])])),
    true,
  );
  overlay.ondragleave = () => {
    overlay.hidden = true;
  };
}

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
  offer("fonts", ["Inter", "Anton", "Kalam", ...names.filter((name) => KINDS.font.test(name))]);
  offer(
    "photos",
    names.filter((name) => KINDS.photo.test(name)),
  );
}

export function isKnownFile(name: string): boolean {
  return Object.values(KINDS).some((pattern) => pattern.test(name));
}

/** The scene with this file put to use. `fonts` are those that a Photoshop file in it asks for. */
export function withFile(scene: Table | undefined, name: string, title: string, fonts: string[]): Table {
  if (KINDS.design.test(name)) return { template: name };
  const design = designOf(scene);
  if (design && KINDS.font.test(name)) {
    const aliases = Object.fromEntries(fonts.map((font) => [font, name]));
    return { ...scene, font_aliases: { ...aliases, ...design.font_aliases } };
  }
  // Which layer a photo is for is the user's to say.
  if (scene && design && KINDS.photo.test(name)) return scene;
  const changed = scene && titleLayer(scene) ? scene : newScene(title);
  const layer = titleLayer(changed) ?? {};
  if (KINDS.photo.test(name)) setPhoto(changed, name);
  else if (KINDS.font.test(name)) setFont(layer, name);
  else applyStyle(changed, layer, `${name}#1`);
  return changed;
}
