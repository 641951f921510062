// The page in English and Chinese. The engine's messages and the keys' descriptions are in English.

import { CHINESE, CHINESE_KEYS, CHINESE_STYLES } from "./chinese";
import { ENGLISH, type Phrase } from "./english";

function stored(): string | null {
  try {
    return localStorage.getItem("language");
  } catch {
    return null;
  }
}

let isChinese = (stored() ?? navigator.language).startsWith("zh");

export function switchLanguage(): void {
  isChinese = !isChinese;
  try {
    localStorage.setItem("language", isChinese ? "zh" : "en");
  } catch {
    // The choice then lasts as long as the page.
  }
}

export function say(phrase: Phrase): string {
  return (isChinese ? CHINESE : ENGLISH)[phrase];
}

const capitalized = (name: string) => name.charAt(0).toUpperCase() + name.slice(1).replace(/[-_]/g, " ");
const translated = (table: Record<string, string>, name: string) =>
  (isChinese && Object.hasOwn(table, name) && table[name]) || capitalized(name);

/** For a key, or an effect's type. */
export const keyLabel = (name: string) => translated(CHINESE_KEYS, name);
export const styleLabel = (name: string) => translated(CHINESE_STYLES, name).replace("Youtube", "YouTube");

export function translatePage(): void {
  document.documentElement.lang = isChinese ? "zh-CN" : "en";
  document.title = say("page");
  for (const node of document.querySelectorAll<HTMLElement>("[data-text]")) {
    node.textContent = say(node.dataset.text as Phrase);
  }
  for (const node of document.querySelectorAll<HTMLElement>("[data-label]")) {
    node.ariaLabel = say(node.dataset.label as Phrase);
  }
  document.getElementById("title")?.setAttribute("placeholder", say("typeHere"));
  const other = isChinese ? { textContent: "English", lang: "en" } : { textContent: "中文", lang: "zh-CN" };
  Object.assign(document.getElementById("language") ?? {}, other);
}
