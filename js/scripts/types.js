// TypeScript's types for a scene, from its JSON Schema.

import { compile } from "json-schema-to-typescript";

/** @typedef {Record<string, any>} Schema */

const PREAMBLE = `import type { Bytes } from "../bytes.js";
import type { Rendered } from "../rendered.js";

/** A file: its name in the renderer's \`files\`, its bytes, or in Node its path. */
export type SceneFile = (string & {}) | Bytes | Blob | URL;

/** Stands for a value that is given later. */
export type Placeholder = \`\${string}{{\${string}\`;

type OneOrMore<T> = T | readonly T[];

/** An effect as a key of its own: a switch, its flag's text, its keys, or a list of those. */
export type NamedEffect<T> = OneOrMore<boolean | number | string | Omit<T, "type">>;
`;

const LAYERS = ["text", "image", "shape", "group", "adjust"];

/** @param {string} name */
function typeName(name) {
  const words = name.split(/[-_]/).map((word) => word.charAt(0).toUpperCase() + word.slice(1));
  return words.join("") + (LAYERS.includes(name) ? "Layer" : "");
}

/** @param {Schema} node */
const referred = (node) => node.$ref.split("/").at(-1);

/**
 * A file may be bytes, which JSON cannot say.
 * @param {Schema} node
 */
function fileType(node) {
  const forms = [node, ...(node.anyOf ?? [])];
  const names = forms.flatMap((form) => form.enum ?? []).map((name) => JSON.stringify(name));
  const one = [...names, "SceneFile", ...(node["x-picture"] ? ["Rendered"] : [])].join(" | ");
  if (node["x-boxes"]) return `${one} | OneOrMore<readonly (number | string)[]>`;
  return forms.some((form) => [form.type].flat().includes("array")) ? `OneOrMore<${one}>` : one;
}

/**
 * Leaves out what types cannot hold: other spellings, and rules between keys.
 * @param {any} node
 * @param {string[]} effects
 */
function simplified(node, effects) {
  if (typeof node !== "object" || node === null || Array.isArray(node)) return node;
  const { allOf, patternProperties, ...rest } = node;
  const { description } = node;
  if (node["x-path"]) return { description, tsType: fileType(node) };
  if (node.$ref?.startsWith("#/$defs/")) return { description, tsType: typeName(referred(node)) };
  if (node.anyOf) rest.anyOf = node.anyOf.filter((/** @type {Schema} */ form) => !form["x-spelling"]);
  if (patternProperties) {
    const named = (/** @type {string} */ type) => ({ tsType: `NamedEffect<${typeName(type)}>` });
    const keys = effects.map((type) => [type.replaceAll("-", "_"), named(type)]);
    rest.properties = { ...Object.fromEntries(keys), ...node.properties };
  }
  return rest;
}

/** @param {Schema} schema */
export async function sceneTypes({ definitions, ...schema }) {
  const effects = schema.$defs.effect.anyOf.map(referred);
  const { $defs, ...scene } = JSON.parse(JSON.stringify(schema), (_, node) => simplified(node, effects));
  delete $defs.placeholder;
  $defs.paint = { anyOf: [$defs.paint, { tsType: "Bytes | Blob | URL | Rendered" }] };
  const declarations = Object.entries({ ...$defs, scene }).map(([name, definition]) =>
    compile({ ...definition, title: typeName(name) }, typeName(name), {
      bannerComment: "",
      additionalProperties: false,
      // A list in a variable is a `number[]` to TypeScript, which no tuple type takes.
      ignoreMinAndMaxItems: true,
    }),
  );
  return [PREAMBLE, ...(await Promise.all(declarations))].join("\n");
}
