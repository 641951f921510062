// The large picture, and what is wrong with it.

import type { Format } from "glyphshade";
import { byId, element, show, toast } from "./dom";
import type { Remark } from "./editor";
import { coalesced, Painter } from "./painter";
import { designOf, lineOf, readScene } from "./scene";
import { say } from "./words";

export interface Drawn {
  text: string;
  remarks: Remark[];
  /** The families that drew it, or nothing if it failed. */
  fonts: string[] | undefined;
}

/** A scene that has taken this long gives way to the next one. */
const PATIENCE_MS = 8000;

const subjectOf = (text: string) => designOf(readScene(text)) ?? text;

export class Stage {
  readonly painter = new Painter();
  readonly #onDrawn: (drawn: Drawn) => void;
  #text = "";
  #startedAt: number | undefined;

  constructor(onDrawn: (drawn: Drawn) => void) {
    this.#onDrawn = onDrawn;
    byId("download").onclick = () => this.#download(byId<HTMLSelectElement>("format").value as Format);
  }

  update(text: string): void {
    this.#text = text;
    if (performance.now() - (this.#startedAt ?? Infinity) > PATIENCE_MS) this.painter.stop("");
    byId("stage").ariaBusy = "true";
    this.#draw();
  }

  readonly #draw = coalesced(async (isStale) => {
    const text = this.#text;
    this.#startedAt = performance.now();
    const { value, problem } = await this.painter.run("draw", subjectOf(text));
    this.#startedAt = undefined;
    const [picture, ambience] = [byId<HTMLCanvasElement>("picture"), byId<HTMLCanvasElement>("ambience")];
    if (value) {
      show(picture, value.image);
      ambience.getContext("2d")?.reset();
      ambience.getContext("2d")?.drawImage(picture, 0, 0, ambience.width, ambience.height);
      byId("facts").textContent = `${picture.width} × ${picture.height}`;
    }
    if (isStale()) return;
    const remarks: Remark[] = value
      ? value.warnings.map((message) => ({ severity: "warning", message, line: lineOf(text, message) }))
      : [{ severity: "error", message: worded(problem.message), line: problem.line ?? 1 }];
    const items = remarks.map(({ severity, message }) => element("li", { className: severity }, message));
    byId("problems").replaceChildren(...items);
    picture.classList.toggle("stale", !value);
    byId<HTMLButtonElement>("download").disabled = !value;
    this.#onDrawn({ text, remarks, fonts: value?.fonts });
    byId("stage").ariaBusy = "false";
  });

  async #download(format: Format): Promise<void> {
    const { value, problem } = await this.painter.run("encode", { subject: subjectOf(this.#text), format });
    if (!value) return toast(problem.message);
    const href = URL.createObjectURL(
      new Blob([value], { type: `image/${format === "jpg" ? "jpeg" : format}` }),
    );
    element("a", { href, download: `title.${format}` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }
}

/** The package's advice is for programmers, and its lists of choices are long. */
function worded(message: string): string {
  return message
    .replace(/^line \d+: /, "")
    .replace(/(did you mean "[^"]*"\?) The choices are .*/, "$1")
    .replace(/Give its bytes to the renderer in "files"/, () => say("addThatFile"))
    .replace(/Give the renderer .*"loadFont".*/, () => say("addAFont"));
}
