// Checks on arguments, since a caller in plain JavaScript can pass anything.

import { invalid } from "./error.js";

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeName(value) === "Object";
}

/** Names a value's built-in type. Unlike `instanceof`, this also works for a value from another realm. */
export function typeName(value: unknown): string {
  return Object.prototype.toString.call(value).slice("[object ".length, -1);
}

/** Makes the error for the argument `what`, whose value is not of the `wanted` type. */
export function mistyped(what: string, wanted: string, value: unknown): Error {
  return invalid(`expected ${wanted}, and found ${typeName(value).toLowerCase()}`, what);
}

/** Gives the pairs of an object or a Map. An absent table has none. */
export function entriesOf(what: string, table: unknown): [string, unknown][] {
  if (table === undefined || table === null) return [];
  if (table instanceof Map) return [...table].map(([name, value]) => [String(name), value]);
  if (isRecord(table)) return Object.entries(table);
  throw mistyped(what, "an object", table);
}

/** Refuses unknown and mistyped options. A misspelt option may be the one that was to confine a renderer. */
export function checkOptions(options: unknown, types: Record<string, string | undefined>): void {
  if (!isRecord(options)) throw mistyped("options", "an object", options);
  for (const [name, value] of Object.entries(options)) {
    if (!Object.hasOwn(types, name)) {
      throw invalid(`unknown option "${name}". The choices are ${Object.keys(types).join(", ")}`);
    }
    const type = types[name];
    if (type && value !== undefined && typeof value !== type) throw mistyped(name, `a ${type}`, value);
  }
}

export function wholeNumber(what: string, value: unknown, min = 0, max = Number.MAX_SAFE_INTEGER): number {
  if (typeof value === "number" && Number.isInteger(value) && value >= min && value <= max) return value;
  const range = max === Number.MAX_SAFE_INTEGER ? `of ${min} or more` : `from ${min} to ${max}`;
  throw invalid(`expected a whole number ${range}, and found ${String(value)}`, what);
}

/** Checks that `text` is a string of whole characters. Cutting one with `slice` can leave half of an emoji. */
export function wholeText(what: string, text: unknown): string {
  if (typeof text !== "string") throw mistyped(what, "a string", text);
  if (/\p{Surrogate}/u.test(text)) throw invalid("the text holds half of a surrogate pair", what);
  return text;
}
