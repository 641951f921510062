// The scene lives in the address's fragment, which browsers send to no server.

const PREFIX = "#scene=";
let timer = 0;

function encoded(text: string): string {
  const binary = Array.from(new TextEncoder().encode(text), (byte) => String.fromCharCode(byte)).join("");
  return btoa(binary).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export function linkTo(text: string): string {
  return new URL(PREFIX + encoded(text), location.href).href;
}

/** It throws if the link is damaged. */
export function sceneInAddress(): string | undefined {
  if (!location.hash.startsWith(PREFIX)) return undefined;
  const binary = atob(location.hash.slice(PREFIX.length).replaceAll("-", "+").replaceAll("_", "/"));
  return new TextDecoder("utf-8", { fatal: true }).decode(
    Uint8Array.from(binary, (byte) => byte.charCodeAt(0)),
  );
}

/** Browsers ration changes of address, so a slider's are put off, and one that is refused is tried again. */
export function keepInAddress(text: string, later = false): void {
  clearTimeout(timer);
  const link = linkTo(text);
  try {
    if (!later) history.replaceState(history.state, "", link);
  } catch {
    // Safari throws where the others ignore it.
  }
  if (location.href !== link) timer = window.setTimeout(() => keepInAddress(text), 300);
}
