// The Adjust panel, whose controls are made from the engine's JSON Schema.

import type { LayerInfo } from "glyphshade";
import { element } from "./dom";
import { field } from "./field";
import { type Design, isTable, styleKeys, type Table, tablesIn, titleLayer } from "./scene";
import { EFFECTS, type Key, SCENE_KEYS, TEXT_KEYS } from "./schema";
import { keyLabel, say } from "./words";

/**
 * Tells the page that the scene has been changed in place. `rebuild` says that the set of controls must
 * change too.
 */
export type Commit = (options?: { isDragging?: boolean | undefined; rebuild?: boolean }) => void;

/** These keys of a text are always in view, and the rest lie under "More". */
const MAIN_TEXT_KEYS = ["font", "fill", "weight", "letter_spacing", "warp", "rotate"];
/** These keys get no field, because the title box, the gallery and the effects group set them. */
const OTHER_TEXT_KEYS = ["text", "style", "effects", "extra_effects"];
const CANVAS_KEYS = ["canvas", "background", "padding", "scale"];

/** Sets a key, or removes it if the value is undefined. */
function assign(table: Table, key: string, value: unknown): void {
  if (value === undefined) delete table[key];
  else table[key] = value;
}

/** Picks the keys that have these names, in the order of the names. */
function named(keys: Key[], names: string[]): Key[] {
  return names.flatMap((name) => keys.filter((key) => key.name === name));
}

/** Folds fields away under "More". */
function more(fields: HTMLElement[]): HTMLElement[] {
  if (fields.length === 0) return [];
  return [element("details", { className: "more" }, element("summary", {}, say("more")), ...fields)];
}

function group(heading: string, ...children: HTMLElement[]): HTMLElement {
  return element("section", {}, element("h2", {}, heading), ...children);
}

/** Makes a field for each key. `inherited` holds the values that the table takes from its style. */
function fieldsOf(table: Table, keys: Key[], inherited: Table, commit: Commit): HTMLElement[] {
  return keys.map((key) =>
    field(key, table[key.name], inherited[key.name], (value, isDragging) => {
      assign(table, key.name, value);
      commit({ isDragging });
    }),
  );
}

/** Makes a field for each of the two lengths of an effect's offset. */
function offsetFields(effect: Table, key: Key, commit: Commit): HTMLElement[] {
  const offset: unknown[] = Array.isArray(effect.offset)
    ? effect.offset
    : String(effect.offset).split(/[\s,]+/);
  return ["x", "y"].map((axis, index) => {
    const change = (value: unknown, isDragging?: boolean) => {
      offset[index] = value ?? 0;
      effect.offset = offset;
      commit({ isDragging });
    };
    return field(key, offset[index], 0, change, `${keyLabel("offset")} ${axis}`);
  });
}

/** Makes the controls of one effect. Its main keys, and any that it already sets, come first. */
function effectCard(effect: Table, isOpen: boolean, remove: () => void, commit: Commit): HTMLElement {
  const type = String(effect.type);
  const { description = "", keys = [], main = [] } = EFFECTS.get(type) ?? {};
  // An offset, and an angle with a distance, are two spellings of which an effect may have one.
  const hasOffset = keys.some((key) => key.name === "offset");
  const unused = effect.offset === undefined ? ["offset"] : ["angle", "distance"];
  const first = hasOffset ? [...main, "angle", "distance"] : main;
  const usable = keys.filter((key) => !hasOffset || !unused.includes(key.name));
  const leading = named(usable, [...new Set([...first, ...Object.keys(effect)])]);
  const fields = (some: Key[]) =>
    some.flatMap((key) =>
      key.name === "offset" ? offsetFields(effect, key, commit) : fieldsOf(effect, [key], {}, commit),
    );
  const card = element(
    "details",
    { open: isOpen },
    element("summary", { title: description }, keyLabel(type)),
    ...fields(leading),
    ...more(fields(usable.filter((key) => !leading.includes(key)))),
  );
  const ariaLabel = `${say("remove")} ${keyLabel(type)}`;
  const button = element("button", { type: "button", className: "remove", ariaLabel, onclick: remove }, "×");
  return element("div", { className: "effect" }, card, button);
}

/** Makes a card for each of a layer's effects, and the controls that add another. */
function effectsGroup(layer: Table, commit: Commit): HTMLElement {
  // The effects of a style file are unknown here, so the controls add to them.
  const isFile = /[./]/.test(String(layer.style ?? ""));
  const key = isFile && layer.effects === undefined ? "extra_effects" : "effects";
  const given = layer[key] ?? structuredClone(styleKeys(layer)[key]);
  const effects: unknown[] = Array.isArray(given) ? given : [];
  // The style's effects become the layer's own with the first change.
  const commitEffects: Commit = (options) => {
    layer[key] = effects;
    commit(options);
  };
  const changeList = (change: () => unknown) => {
    change();
    commitEffects({ rebuild: true });
    document.getElementById("add-effect")?.focus();
  };
  const cards = tablesIn(effects).map((effect, index) => {
    const remove = () => changeList(() => effects.splice(effects.indexOf(effect), 1));
    return effectCard(effect, index === 0, remove, commitEffects);
  });
  const options = [...EFFECTS.keys()].map((type) => element("option", { value: type }, keyLabel(type)));
  const types = element("select", { id: "effect-type", ariaLabel: say("effect") }, ...options);
  types.value = "stroke";
  const onclick = () => changeList(() => effects.unshift({ type: types.value }));
  const add = element("button", { type: "button", id: "add-effect", onclick }, say("addEffect"));
  return group(say("effects"), ...cards, element("div", { className: "adder" }, types, add));
}

/** Makes the controls of an ordinary scene: the effects and keys of its title, and its canvas. */
export function sceneControls(scene: Table, commit: Commit): HTMLElement[] {
  const canvas = group(say("canvas"), ...fieldsOf(scene, named(SCENE_KEYS, CANVAS_KEYS), {}, commit));
  const layer = titleLayer(scene);
  if (!layer) return [canvas];
  const rest = TEXT_KEYS.filter(({ name }) => ![...MAIN_TEXT_KEYS, ...OTHER_TEXT_KEYS].includes(name));
  const fields = (keys: Key[]) => fieldsOf(layer, keys, styleKeys(layer), commit);
  const text = group(say("text"), ...fields(named(TEXT_KEYS, MAIN_TEXT_KEYS)), ...more(fields(rest)));
  return [effectsGroup(layer, commit), text, canvas];
}

/**
 * Makes the controls of a Photoshop file: a box for each layer's words or file, and one for each font's
 * stand-in.
 */
export function designControls(
  scene: Table,
  design: Design,
  layers: LayerInfo[],
  commit: Commit,
): HTMLElement[] {
  const box = (table: "values" | "font_aliases", name: string, placeholder: string, list = "") => {
    const input = element("input", { value: design[table][name] ?? "", placeholder, ariaLabel: name });
    input.setAttribute("list", list);
    input.oninput = () => {
      const values = isTable(scene[table]) ? scene[table] : {};
      assign(values, name, input.value || undefined);
      scene[table] = values;
      commit();
    };
    return element("div", { className: "field" }, element("span", { title: name }, name), input);
  };
  // Layers that share a name share a box. A picture's entry has no words.
  const wordsByName = new Map<string, string | null>();
  for (const { name, kind, text } of layers) {
    if (name && (kind === "text" || kind === "image")) wordsByName.set(name, text);
  }
  const layerBoxes = [...wordsByName].map(([name, words]) =>
    words === null ? box("values", name, say("fileName"), "photos") : box("values", name, words),
  );
  const fonts = new Set(layers.flatMap((layer) => layer.fonts));
  const fontBoxes = [...fonts].map((font) => box("font_aliases", font, say("fontInstead"), "fonts"));
  return [group(say("layers"), ...layerBoxes), group(say("fonts"), ...fontBoxes)];
}
