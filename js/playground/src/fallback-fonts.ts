// Chinese and emoji, from fonts that are cut into slices, so that a title loads only those that it needs.
// They are WOFF files, since WOFF2 would need the full module.

import emojiRanges from "@fontsource/noto-color-emoji/unicode.json";
import chineseRanges from "@fontsource/noto-sans-sc/unicode.json";

const URLS = import.meta.glob<string>(
  [
    "../../node_modules/@fontsource/noto-sans-sc/files/*-[0-9]*-700-normal.woff",
    "../../node_modules/@fontsource/noto-color-emoji/files/*-[0-9]*-400-normal.woff",
  ],
  { query: "?url", import: "default", eager: true, exhaustive: true },
);

/** A file's path within node_modules, and its inclusive ranges of code points. */
type Slice = [path: string, ranges: number[][]];

function slices(family: string, weight: number, ranges: Record<string, string>): Slice[] {
  const numbered = Object.entries(ranges).filter(([name]) => name.startsWith("["));
  return numbered.map(([name, list]) => [
    `@fontsource/${family}/files/${family}-${name.slice(1, -1)}-${weight}-normal.woff`,
    list.split(",").map((range) =>
      range
        .slice("U+".length)
        .split("-")
        .map((hex) => Number.parseInt(hex, 16)),
    ),
  ]);
}

const EMOJI = slices("noto-color-emoji", 400, emojiRanges);
const CHINESE = slices("noto-sans-sc", 700, chineseRanges);

/** The paths, within node_modules, of the slices that have these characters. */
export function slicesFor(text: string): string[] {
  const paths = [...text].flatMap((character) => {
    const code = character.codePointAt(0) ?? 0;
    const has = ([, ranges]: Slice) =>
      ranges.some(([first = 0, last = first]) => code >= first && code <= last);
    // The built-in fonts have the alphabets, and many slices have the marks that join emoji.
    if (code < 0x2000 || /\p{Default_Ignorable_Code_Point}/u.test(character)) return [];
    const emoji = EMOJI.filter(has);
    return (emoji.length > 0 ? emoji : CHINESE.filter(has)).map(([path]) => path);
  });
  return [...new Set(paths)];
}

export function loadFont(characters: string): Promise<ArrayBuffer[]> {
  const load = async (path: string) => {
    const response = await fetch(URLS[`../../node_modules/${path}`] ?? path);
    if (!response.ok) throw new Error(`${response.url} answered ${response.status}`);
    return response.arrayBuffer();
  };
  return Promise.all(slicesFor(characters).map(load));
}
