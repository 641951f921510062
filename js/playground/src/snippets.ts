// Writing the scene as code that draws the same picture: a command, a scene file, and Rust, Python and
// JavaScript.

import { type Design, designOf, isTable, literalOf, type Table, tablesIn, writeScene } from "./scene";

export interface DrawnScene {
  text: string;
  scene: Table;
  /**
   * These font files, within node_modules, drew some of the scene. Node has no system fonts to stand in for
   * them.
   */
  fontFiles: string[];
}

/**
 * Escapes the characters that would reorder or end a line of code. TOML, Python and JavaScript take `\uXXXX`.
 */
function visible(code: string, spell = (hex: string) => `\\u${hex}`): string {
  const risky = /[\u007f-\u009f\u2028-\u202e\u2066-\u2069]/g;
  return code.replace(risky, (character) => spell(character.charCodeAt(0).toString(16).padStart(4, "0")));
}

/** Spells a string for Python or JavaScript, which both read JSON's spelling. */
const quoted = (text: string) => visible(JSON.stringify(text));

/** Spells one argument for a POSIX shell, in quotes unless it is plainly safe. */
const shellWord = (word: string) =>
  /^[\w./:=,+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;

function rustString(text: string): string {
  const spelt = (character: string) => `\\u{${character.charCodeAt(0).toString(16)}}`;
  const escaped = text
    .replace(/["\\]/g, "\\$&")
    .replaceAll("\n", "\\n")
    .replace(/\p{Cc}/gu, spelt);
  return `"${visible(escaped, (hex) => `\\u{${hex}}`)}"`;
}

/** Python and JavaScript spell their values alike, except for these parts. */
interface Syntax {
  key(name: string): string;
  words: { true: string; false: string; null: string };
  indent: string;
}

const PYTHON: Syntax = { key: quoted, words: { true: "True", false: "False", null: "None" }, indent: "    " };
const JAVASCRIPT: Syntax = {
  key: (name) => (/^[a-z]\w*$/i.test(name) ? name : `[${quoted(name)}]`),
  words: { true: "true", false: "false", null: "null" },
  indent: "  ",
};

/**
 * A list or a table stays on one line if that line has at most this many characters, which suits the narrow
 * panel.
 */
const MAX_ONE_LINE_CHARACTERS = 44;

/** Spells a value as source code. `margin` is the indentation of the line that the value starts on. */
function sourceOf(value: unknown, syntax: Syntax, margin = ""): string {
  if (typeof value === "number") return String(value);
  if (typeof value === "boolean" || value === null) return syntax.words[`${value}`];
  if (!isTable(value) && !Array.isArray(value)) return quoted(String(value));
  const inner = margin + syntax.indent;
  const items = Array.isArray(value)
    ? value.map((item) => sourceOf(item, syntax, inner))
    : Object.entries(value).map(([name, item]) => `${syntax.key(name)}: ${sourceOf(item, syntax, inner)}`);
  const [open, close] = Array.isArray(value) ? "[]" : "{}";
  const line = `${open}${items.join(", ")}${close}`;
  if (line.length <= MAX_ONE_LINE_CHARACTERS && !line.includes("\n")) return line;
  return `${open}\n${items.map((item) => `${inner}${item},\n`).join("")}${margin}${close}`;
}

/** The flags of these keys take a plain value just as a scene does. */
const PLAIN_FLAGS = [
  "canvas",
  "padding",
  "background",
  "scale",
  "style",
  "font",
  "fill",
  "weight",
  "size",
  "rotate",
];

/** Returns the arguments of `glyphshade text`, if the scene is simple enough for them. */
function textArguments({ layers, ...keys }: Table): string[] | undefined {
  const [{ text, ...looks } = {}, ...others] = tablesIn(layers);
  const flags = [...Object.entries(keys), ...Object.entries(looks)];
  const isPlain = ([key, value]: [string, unknown]) =>
    PLAIN_FLAGS.includes(key) && typeof value !== "object" && !/[={]/.test(String(value));
  // A lone dash means standard input, and a terminal would act on a control character.
  const isArgument = typeof text === "string" && text !== "-" && !/\p{Cc}/u.test(text.replaceAll("\n", ""));
  if (others.length > 0 || !isArgument || !flags.every(isPlain)) return undefined;
  const title = shellWord(literalOf(text).replaceAll("\\", "\\\\").replaceAll("\n", "\\n"));
  const options = flags.map(([key, value]) => `--${key}=${shellWord(String(value))}`);
  // A title that starts with a dash would be read as a flag, so it goes last, after "--".
  return text.startsWith("-")
    ? [...options, "-o title.png", `-- ${title}`]
    : [title, ...options, "-o title.png"];
}

function designArguments({ template, values, font_aliases }: Design): string[] {
  const pairs = (flag: string, table: Record<string, string>) =>
    Object.entries(table).map(([name, value]) => `${flag}=${shellWord(`${name}=${value}`)}`);
  return [
    shellWord(`./${template}`),
    ...pairs("--set", values),
    ...pairs("--font-alias", font_aliases),
    "-o title.png",
  ];
}

function command({ scene }: DrawnScene): string {
  const design = designOf(scene);
  const words = design ? designArguments(design) : textArguments(scene);
  if (words) return `glyphshade ${design ? "render" : "text"} ${words.join(" \\\n  ")}\n`;
  // The scene is written anew, which puts every string on one line. So no line of it can be the end marker.
  return `cat > title.toml <<'END'\n${visible(writeScene(scene))}END\nglyphshade render title.toml -o title.png\n`;
}

function sceneFile({ text, scene }: DrawnScene): string {
  const design = designOf(scene);
  return design ? `glyphshade import ${shellWord(`./${design.template}`)} -o design/scene.toml\n` : text;
}

function rust({ scene }: DrawnScene): string {
  const design = designOf(scene);
  const calls = (method: string, table: Record<string, string> = {}) =>
    Object.entries(table)
      .map((pair) => `\n        .${method}(${pair.map(rustString).join(", ")})`)
      .join("");
  const toml = visible(writeScene(scene));
  // A raw string needs more hashes round it than follow any quote within it.
  const hashes = "#".repeat(Math.max(0, ...(toml.match(/"#*/g) ?? []).map((run) => run.length)));
  const made = design
    ? `Template::open(${rustString(design.template)})?${calls("set", design.values)}\n        .to_scene()?`
    : `Scene::from_toml(r${hashes}"\n${toml}"${hashes})?`;
  return `use glyphshade::{Renderer, ${design ? "Template" : "Scene"}};

fn main() -> glyphshade::Result<()> {
    let scene = ${made};
    let renderer = Renderer::new()${calls("font_alias", design?.font_aliases)};
    renderer.render(&scene)?.save("title.png")
}
`;
}

function python({ scene }: DrawnScene): string {
  const design = designOf(scene);
  const lines = design
    ? `renderer = glyphshade.Renderer(font_aliases=${sourceOf(design.font_aliases, PYTHON)})
values = ${sourceOf(design.values, PYTHON)}
renderer.render(${quoted(design.template)}, values)`
    : `scene = ${sourceOf(scene, PYTHON)}\nglyphshade.render(scene)`;
  return `import glyphshade\n\n${lines}.save("title.png")\n`;
}

function javascript({ scene, fontFiles }: DrawnScene): string {
  const design = designOf(scene);
  const packages = new Set(fontFiles.map((path) => path.replace(/\/files\/.*/, "")));
  const options = {
    ...(fontFiles.length > 0 && { fonts: fontFiles.map((path) => `node_modules/${path}`) }),
    ...(design && { fontAliases: design.font_aliases }),
  };
  const hasOptions = Object.keys(options).length > 0;
  const renderArguments = design
    ? `${quoted(design.template)}, ${sourceOf(design.values, JAVASCRIPT)}`
    : sourceOf(scene, JAVASCRIPT);
  const lines: string[] = [];
  if (packages.size > 0) lines.push(`// npm install ${[...packages].join(" ")}`);
  lines.push('import { writeFile } from "node:fs/promises";');
  if (hasOptions) {
    lines.push('import { Renderer } from "glyphshade";\n');
    lines.push(`const renderer = new Renderer(${sourceOf(options, JAVASCRIPT)});`);
    lines.push(`const title = await renderer.render(${renderArguments});`);
  } else {
    lines.push('import { render } from "glyphshade";\n');
    lines.push(`const title = await render(${renderArguments});`);
  }
  lines.push('await writeFile("title.png", title.toBytes());');
  return `${lines.join("\n")}\n`;
}

export const SNIPPETS = { command, sceneFile, rust, python, javascript };
export type Language = keyof typeof SNIPPETS;
