// The control for one key.

import { element } from "./dom";
import { isTable } from "./scene";
import type { Key, Range } from "./schema";
import { keyLabel, say } from "./words";

/** `undefined` takes the key away. `isDragging` says that more changes are on their way. */
export type Change = (value: unknown, isDragging?: boolean) => void;

function asText(value: unknown): string {
  if (Array.isArray(value) && value.every((item) => typeof item !== "object")) return value.join(" ");
  return typeof value === "object" ? JSON.stringify(value) : String(value ?? "");
}

/** The engine reads every kind of value from text, so only numbers and tables need telling apart. */
function fromText(text: string): unknown {
  if (text.trim() === "") return undefined;
  try {
    const value: unknown = JSON.parse(text);
    return typeof value === "number" || (typeof value === "object" && value !== null) ? value : text;
  } catch {
    return text;
  }
}

function menu(key: Key, value: unknown, inherited: string, change: Change): HTMLSelectElement {
  const choices = key.isFlag ? ["true", "false"] : key.choices;
  const name = (choice: string) => (key.isFlag ? say(choice === "true" ? "on" : "off") : choice);
  const listed =
    value === undefined || choices.includes(asText(value)) ? choices : [asText(value), ...choices];
  const select = element(
    "select",
    {},
    element("option", { value: "" }, inherited ? name(inherited) : "–"),
    element("hr"),
    ...listed.map((choice) =>
      element("option", { value: choice }, choices.includes(choice) ? name(choice) : choice),
    ),
  );
  select.value = asText(value);
  select.onchange = () => {
    if (select.value === asText(value)) change(value);
    else change(key.isFlag && select.value ? select.value === "true" : select.value || undefined);
  };
  return select;
}

/** A slider that writes to a text box and follows it. */
function slider(range: Range, box: HTMLInputElement, change: Change): HTMLInputElement {
  const input = element("input", { type: "range" });
  Object.assign(input, { min: range.min, max: range.max, step: range.step });
  const follow = () => {
    const text = box.value || box.placeholder;
    // A length in pixels is shown as it would be on letters of a typical size.
    const divisor = range.unit === "em" && !text.endsWith("em") ? 200 : 1;
    input.valueAsNumber = Number.parseFloat(text) / divisor || 0;
  };
  const write = (isDragging: boolean) => {
    box.value = input.value + range.unit;
    change(fromText(box.value), isDragging);
  };
  input.oninput = () => write(true);
  input.onchange = () => write(false);
  box.addEventListener("input", follow);
  follow();
  return input;
}

/** A colour picker that writes to a text box and follows it. It keeps a colour's alpha. */
function swatch(box: HTMLInputElement, change: Change): HTMLInputElement {
  const input = element("input", { type: "color" });
  const current = () => box.value || box.placeholder;
  const follow = () => {
    const context = element("canvas", { width: 1, height: 1 }).getContext("2d");
    if (!context) return;
    // A gradient shows its first stop.
    context.fillStyle = /#[\da-f]{6}/i.exec(current())?.[0] ?? current();
    input.value = /^#/.test(String(context.fillStyle)) ? String(context.fillStyle) : "#000000";
  };
  const write = (isDragging: boolean) => {
    box.value = input.value + (/^#[\da-f]{6}([\da-f]{2})$/i.exec(current())?.[1] ?? "");
    change(box.value, isDragging);
  };
  input.oninput = () => write(true);
  input.onchange = () => write(false);
  box.addEventListener("input", follow);
  follow();
  return input;
}

/** `inherited` is what holds while the key has no value of its own. */
export function field(
  key: Key,
  value: unknown,
  inherited: unknown,
  change: Change,
  label = keyLabel(key.name),
) {
  const fallback = inherited === undefined ? key.fallback : asText(inherited);
  const controls: HTMLElement[] = [];
  if ((key.choices.length > 0 || key.isFlag) && !isTable(value)) {
    controls.push(menu(key, value, fallback, change));
  } else {
    const box = element("input", { value: asText(value), placeholder: fallback, spellcheck: false });
    box.autocapitalize = "off";
    if (key.name === "font") box.setAttribute("list", "fonts");
    box.oninput = () => change(fromText(box.value));
    if (key.isPaint) controls.push(swatch(box, change));
    else if (key.range) controls.push(slider(key.range, box, change));
    controls.push(box);
  }
  for (const control of controls) control.ariaLabel = label;
  const row = element(
    "div",
    { className: "field", title: key.description },
    element("span", {}, label),
    ...controls,
  );
  row.dataset.key = key.name;
  return row;
}
