import { byId, element, toast } from "./dom";
import { type Language, SNIPPETS, type Subject } from "./snippets";
import { say } from "./words";

/** Pages served without TLS have no clipboard API. */
export async function copy(text: string, done: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    const [focused, box] = [document.activeElement, element("textarea", { value: text })];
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
  #subject: Subject | undefined;
  #fileNames: string[] = [];

  constructor() {
    byId("copy").onclick = () => copy(byId<HTMLTextAreaElement>("snippet").value, say("copied"));
  }

  /** Writes its labels in the page's language. */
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

  /** Only a scene that has been drawn is offered, so code from a stranger's link names no file either. */
  update(subject: Subject | undefined, fileNames: string[]): void {
    this.#subject = subject;
    this.#fileNames = fileNames;
    this.#show();
  }

  #show(): void {
    const code = this.#subject ? SNIPPETS[this.#language](this.#subject) : "";
    byId<HTMLTextAreaElement>("snippet").value = code;
    byId<HTMLButtonElement>("copy").disabled = !code;
    const files = this.#fileNames.filter((name) => this.#subject?.text.includes(name));
    const needsFonts = this.#language !== "javascript" && this.#subject?.fontFiles.length;
    const notes = [
      files.length > 0 && say("keepFiles") + files.join(", "),
      needsFonts && say("installFonts"),
    ];
    byId("snippet-note").textContent = code ? notes.filter(Boolean).join("\n") : say("fixFirst");
  }
}
