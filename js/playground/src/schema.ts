// Reading what the JSON Schema says of each key, in the terms that a control needs.

import published from "glyphshade/schema.json";

/** These are the parts of a JSON Schema that the page reads. */
interface SchemaNode {
  $ref?: string;
  anyOf?: SchemaNode[];
  description?: string;
  enum?: unknown[];
  maximum?: number;
  minimum?: number;
  properties?: Record<string, SchemaNode>;
  type?: string | string[];
  "x-shorthand"?: string[];
  "x-spelling"?: boolean;
}

export interface SliderRange {
  min: number;
  max: number;
  step: number;
  unit: "" | "em";
}

export interface Key {
  name: string;
  description: string;
  /** This is the key's default as text, or empty if its description gives none. */
  fallback: string;
  choices: string[];
  isFlag: boolean;
  isPaint: boolean;
  range: SliderRange | undefined;
}

const schema = published as unknown as SchemaNode & { $defs: Record<string, SchemaNode> };
const nameOf = (reference: SchemaNode) => reference.$ref?.split("/").at(-1) ?? "";

/** Returns each form that a value may take, following references and alternatives. */
function formsOf(node: SchemaNode | undefined): SchemaNode[] {
  if (!node || node["x-spelling"]) return [];
  return [node, ...formsOf(schema.$defs[nameOf(node)]), ...(node.anyOf ?? []).flatMap(formsOf)];
}

/**
 * These keys' sliders get their ranges here, because neither their bounds nor their defaults suggest a useful
 * one.
 */
const SLIDER_RANGES: Record<string, SliderRange> = {
  angle: { min: -180, max: 360, step: 1, unit: "" },
  altitude: { min: 0, max: 90, step: 1, unit: "" },
  arc: { min: -180, max: 180, step: 1, unit: "" },
  rotate: { min: -45, max: 45, step: 1, unit: "" },
  skew: { min: -45, max: 45, step: 1, unit: "" },
  depth: { min: -3, max: 3, step: 0.05, unit: "" },
  intensity: { min: 0, max: 4, step: 0.05, unit: "" },
  line_height: { min: 0.6, max: 2, step: 0.01, unit: "" },
  padding: { min: 0, max: 300, step: 1, unit: "" },
  blur: { min: 0, max: 0.8, step: 0.005, unit: "em" },
  spread: { min: 0, max: 0.2, step: 0.002, unit: "em" },
  offset: { min: -0.3, max: 0.3, step: 0.005, unit: "em" },
  letter_spacing: { min: -0.1, max: 0.4, step: 0.005, unit: "em" },
};

/**
 * Chooses a slider's range: from the list above, or else from a default in em, or else from the key's bounds.
 */
function rangeOf(name: string, forms: SchemaNode[], fallback: string): SliderRange | undefined {
  if (SLIDER_RANGES[name]) return SLIDER_RANGES[name];
  const ems = Number(/^([\d.]+)em$/.exec(fallback)?.[1]);
  if (ems > 0) return { min: 0, max: Math.max(4 * ems, 0.2), step: 0.002, unit: "em" };
  const { minimum: min, maximum: max } = forms.find((form) => form.maximum !== undefined) ?? {};
  if (min === undefined || max === undefined) return undefined;
  return { min, max, step: max - min > 50 ? 1 : 0.01, unit: "" };
}

function describe(name: string, node: SchemaNode): Key {
  const forms = formsOf(node);
  const description = node.description ?? "";
  const fallback = /Default: (\S+|\S+, \S+|\S+\(.*\))\.$/.exec(description)?.[1] ?? "";
  const choices = [...new Set(forms.flatMap((form) => form.enum ?? []))].filter(
    (each) => typeof each === "string",
  );
  return {
    name,
    description,
    fallback,
    choices,
    isFlag: choices.length === 0 && forms.some((form) => [form.type].flat().includes("boolean")),
    isPaint: forms.some((form) => nameOf(form) === "paint"),
    range: choices.length > 0 ? undefined : rangeOf(name, forms, fallback),
  };
}

function keysIn(table: SchemaNode | undefined): Key[] {
  return Object.entries(table?.properties ?? {}).map(([name, node]) => describe(name, node));
}

export const SCENE_KEYS = keysIn(schema);
export const TEXT_KEYS = keysIn(schema.$defs.text);

export interface EffectType {
  description: string;
  keys: Key[];
  /**
   * These are the keys that matter most: the colour, and those that the effect's flag takes without names.
   */
  main: string[];
}

export const EFFECTS = new Map<string, EffectType>();
for (const name of (schema.$defs.effect?.anyOf ?? []).map(nameOf)) {
  const table = schema.$defs[name];
  if (!table?.properties?.type) continue;
  const keys = keysIn(table).filter((key) => key.name !== "type");
  EFFECTS.set(name, {
    description: table.description ?? "",
    keys,
    main: [...(table["x-shorthand"] ?? []), "color"],
  });
}
