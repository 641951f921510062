// The Code panel, which shows the scene in the chosen language and copies it.

import { byId, element, toast } from "./dom";
import { type DrawnScene, type Language, SNIPPETS } from "./snippets";
import { say } from "./words";

/** Copies text, and shows `done` if that worked. */
export async function copy(text: string, done: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // A page that is served without TLS has no clipboard API, so it copies from a selected text box.
    const focused = document.activeElement;
    const box = element("textarea", { value: text });
    document.body.append(box);
    box.select();
    const copied = document.execCommand("copy");
    box.remove();
    if (focused instanceof HTMLElement) focused.focus();
    if (!copied) return toast(say("notCopied"));
  }
  toast(done);
}

export class CodePanel {
  #language: Language = "command";
  #drawn: DrawnScene | undefined;
  #fileNames: string[] = [];

  constructor() {
    byId("copy").onclick = () => copy(byId<HTMLTextAreaElement>("snippet").value, say("copied"));
  }

  /** Writes the panel's labels in the page's language. */
  relabel(): void {
    const choices = (Object.keys(SNIPPETS) as Language[]).map((value) => {
      const input = element("input", {
        type: "radio",
        name: "language",
        value,
        checked: value === this.#language,
      });
      input.onchange = () => {
        this.#language = value;
        this.#show();
      };
      return element("label", {}, input, element("span", {}, say(value)));
    });
    byId("languages").replaceChildren(...choices);
  }

  /**
   * Offers code only for a scene that the page could draw. So the code for a stranger's link can name no file
   * that the user has not added.
   */
  update(drawn: DrawnScene | undefined, fileNames: string[]): void {
    this.#drawn = drawn;
    this.#fileNames = fileNames;
    this.#show();
  }

  #show(): void {
    const code = this.#drawn ? SNIPPETS[this.#language](this.#drawn) : "";
    byId<HTMLTextAreaElement>("snippet").value = code;
    byId<HTMLButtonElement>("copy").disabled = !code;
    const files = this.#fileNames.filter((name) => this.#drawn?.text.includes(name));
    const needsFonts = this.#language !== "javascript" && this.#drawn?.fontFiles.length;
    const notes = [
      files.length > 0 && say("keepFiles") + files.join(", "),
      needsFonts && say("installFonts"),
    ];
    byId("snippet-note").textContent = code ? notes.filter(Boolean).join("\n") : say("fixFirst");
  }
}
