// Choosing the page's words in English or Chinese. The engine's messages and the keys' descriptions are in
// English.

import { CHINESE, CHINESE_KEYS, CHINESE_STYLES } from "./chinese";
import { ENGLISH, type Phrase } from "./english";

function storedLanguage(): string | null {
  try {
    return localStorage.getItem("language");
  } catch {
    return null;
  }
}

let isChinese = (storedLanguage() ?? navigator.language).startsWith("zh");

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

function translated(chineseNames: Record<string, string>, name: string): string {
  // A name comes from the scene, so it may be one that every object inherits, such as "constructor".
  const chinese = isChinese && Object.hasOwn(chineseNames, name) ? chineseNames[name] : undefined;
  return chinese ?? capitalized(name);
}

/** Returns the label of a key, or of an effect's type. */
export const keyLabel = (name: string) => translated(CHINESE_KEYS, name);
export const styleLabel = (name: string) => translated(CHINESE_STYLES, name).replace("Youtube", "YouTube");

/** Writes every phrase that index.html names in a `data-text` or `data-label` attribute. */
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
