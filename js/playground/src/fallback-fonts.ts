// The fonts for Chinese and emoji. They are cut into slices, so that a title loads only the slices that it
// needs. The slices are WOFF files, since WOFF2 would need the full module.

import emojiRanges from "@fontsource/noto-color-emoji/unicode.json";
import chineseRanges from "@fontsource/noto-sans-sc/unicode.json";

/** This maps each slice's file to the address that the built page serves it from. */
const URLS = import.meta.glob<string>(
  [
    "../../node_modules/@fontsource/noto-sans-sc/files/*-[0-9]*-700-normal.woff",
    "../../node_modules/@fontsource/noto-color-emoji/files/*-[0-9]*-400-normal.woff",
  ],
  { query: "?url", import: "default", eager: true, exhaustive: true },
);

/** The built-in fonts have the alphabets, which lie below this code point. */
const MIN_FALLBACK_CODE_POINT = 0x2000;

interface Slice {
  /** This is the file's path within node_modules. */
  path: string;
  ranges: CodePointRange[];
}

/** A range includes both of its ends. */
interface CodePointRange {
  first: number;
  last: number;
}

/** Reads one range of CSS's `unicode-range`, such as "U+4e00-4e05" or "U+4e07". */
function readRange(text: string): CodePointRange {
  const ends = text.slice("U+".length).split("-");
  const [first = 0, last = first] = ends.map((hex) => Number.parseInt(hex, 16));
  return { first, last };
}

/**
 * Lists a font package's numbered slices. `ranges` maps a name such as "[4]" to that slice's `unicode-range`.
 */
function slicesOf(family: string, weight: number, ranges: Record<string, string>): Slice[] {
  const numbered = Object.entries(ranges).filter(([name]) => name.startsWith("["));
  return numbered.map(([name, list]) => ({
    path: `@fontsource/${family}/files/${family}-${name.slice(1, -1)}-${weight}-normal.woff`,
    ranges: list.split(",").map(readRange),
  }));
}

const EMOJI = slicesOf("noto-color-emoji", 400, emojiRanges);
const CHINESE = slicesOf("noto-sans-sc", 700, chineseRanges);

function slicesWith(character: string): Slice[] {
  const code = character.codePointAt(0) ?? 0;
  // Many slices have the invisible marks that join emoji, so those marks choose no slice.
  if (code < MIN_FALLBACK_CODE_POINT || /\p{Default_Ignorable_Code_Point}/u.test(character)) return [];
  const hasIt = ({ ranges }: Slice) => ranges.some(({ first, last }) => code >= first && code <= last);
  const emoji = EMOJI.filter(hasIt);
  return emoji.length > 0 ? emoji : CHINESE.filter(hasIt);
}

/** Returns the paths, within node_modules, of the slices that have these characters. */
function slicesFor(text: string): string[] {
  const slices = [...text].flatMap(slicesWith);
  return [...new Set(slices.map(({ path }) => path))];
}

/** Returns the paths of the slices that a scene needs, given the `families` that the engine drew it in. */
export function slicesUsed(scene: object, families: string[]): string[] {
  return slicesFor(JSON.stringify(scene)).filter((path) => {
    const family = path.includes("emoji") ? "Noto Color" : "Noto Sans SC";
    return families.some((used) => used.startsWith(family));
  });
}

/** Fetches the slices for characters that no font has. The renderer calls this. */
export function loadFont(characters: string): Promise<ArrayBuffer[]> {
  const load = async (path: string) => {
    const response = await fetch(URLS[`../../node_modules/${path}`] ?? path);
    if (!response.ok) throw new Error(`${response.url} answered ${response.status}`);
    return response.arrayBuffer();
  };
  return Promise.all(slicesFor(characters).map(load));
}
