// The scene lives in the address's fragment, which browsers send to no server.

const PREFIX = "#scene=";
/** A change of address that was put off or refused is tried again after this long. */
const RETRY_MS = 300;
let retryTimer = 0;

/** Spells the text's UTF-8 bytes in base64url, which needs no escaping in an address. */
function encoded(text: string): string {
  const binary = Array.from(new TextEncoder().encode(text), (byte) => String.fromCharCode(byte)).join("");
  return btoa(binary).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export function linkTo(text: string): string {
  return new URL(PREFIX + encoded(text), location.href).href;
}

/** Returns the scene's text from the address, if the address has one. It throws if the link is damaged. */
export function sceneInAddress(): string | undefined {
  if (!location.hash.startsWith(PREFIX)) return undefined;
  const binary = atob(location.hash.slice(PREFIX.length).replaceAll("-", "+").replaceAll("_", "/"));
  const bytes = Uint8Array.from(binary, (byte) => byte.charCodeAt(0));
  return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
}

/**
 * Puts the scene's text in the address. Browsers limit how often an address may change, so a slider's changes
 * are put off with `later`, and a change that is refused is tried again.
 */
export function keepInAddress(text: string, later = false): void {
  clearTimeout(retryTimer);
  const link = linkTo(text);
  try {
    if (!later) history.replaceState(history.state, "", link);
  } catch {
    // Safari throws when an address changes too often, where other browsers ignore the change.
  }
  if (location.href !== link) retryTimer = window.setTimeout(() => keepInAddress(text), RETRY_MS);
}
