// Small helpers for the page's elements. Elements are only ever made from nodes and text, never from markup,
// since a scene may be a stranger's.

export function byId<T extends HTMLElement = HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Gives a canvas the size and the pixels of an image. */
export function show(canvas: HTMLCanvasElement, image: ImageData): void {
  canvas.width = image.width;
  canvas.height = image.height;
  canvas.getContext("2d")?.putImageData(image, 0, 0);
}

/** A message stays this long, and longer for each character, so that there is time to read it. */
const TOAST_MS = 2000;
const TOAST_MS_PER_CHARACTER = 40;
let toastTimer = 0;

/** Shows a message for a few seconds. */
export function toast(message: string): void {
  byId("toast").textContent = message;
  clearTimeout(toastTimer);
  const duration = TOAST_MS + TOAST_MS_PER_CHARACTER * message.length;
  toastTimer = window.setTimeout(() => byId("toast").replaceChildren(), duration);
}

/**
 * Makes buttons act as tabs. The arrow keys, Home and End move between them, and Tab stops only at the chosen
 * one.
 */
export function setUpTabs(list: HTMLElement): void {
  const tabs = [...list.querySelectorAll("button")];
  const choose = (chosen: HTMLElement | undefined) => {
    for (const tab of tabs) {
      tab.ariaSelected = String(tab === chosen);
      tab.tabIndex = tab === chosen ? 0 : -1;
      byId(tab.getAttribute("aria-controls") ?? "").hidden = tab !== chosen;
    }
  };
  tabs.forEach((tab, index) => {
    tab.onclick = () => choose(tab);
    tab.onkeydown = (event) => {
      const place = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 }[event.key];
      if (place === undefined) return;
      event.preventDefault();
      const next = tabs.at(place % tabs.length);
      choose(next);
      next?.focus();
    };
  });
  choose(tabs[0]);
}
