// The stage, which shows the large picture, lists its problems and downloads it.

import type { Format, Missing } from "glyphshade";
import { byId, element, show, toast } from "./dom";
import type { Remark } from "./editor";
import type { Phrase } from "./english";
import { coalesced, Painter } from "./painter";
import { designOf, lineOf, readScene } from "./scene";
import { say } from "./words";
import type { Problem } from "./worker";

export interface Drawn {
  text: string;
  remarks: Remark[];
  /** These are the families that the scene was drawn in. They are unset if it could not be drawn. */
  fonts: string[] | undefined;
}

/** A scene that has taken this long to draw is abandoned when the next one comes. */
const MAX_DRAWING_MS = 8000;

/** A download's address stays valid this long, since the page is not told when the browser has read it. */
const DOWNLOAD_MS = 60_000;

const drawableOf = (text: string) => designOf(readScene(text)) ?? text;

function showPicture(image: ImageData): void {
  const picture = byId<HTMLCanvasElement>("picture");
  show(picture, image);
  // A small copy of the picture, which the style sheet blurs, makes a glow round the picture.
  const ambience = byId<HTMLCanvasElement>("ambience");
  ambience.getContext("2d")?.reset();
  ambience.getContext("2d")?.drawImage(picture, 0, 0, ambience.width, ambience.height);
  byId("facts").textContent = `${picture.width} × ${picture.height}`;
}

export class Stage {
  readonly painter = new Painter();
  readonly #onDrawn: (drawn: Drawn) => void;
  #text = "";
  /** This is when the drawing that is under way began. It is unset between drawings. */
  #startedAt: number | undefined;

  constructor(onDrawn: (drawn: Drawn) => void) {
    this.#onDrawn = onDrawn;
    byId("download").onclick = () => this.#download(byId<HTMLSelectElement>("format").value as Format);
  }

  update(text: string): void {
    this.#text = text;
    const isOverdue = this.#startedAt !== undefined && performance.now() - this.#startedAt > MAX_DRAWING_MS;
    if (isOverdue) this.painter.stop("");
    byId("stage").ariaBusy = "true";
    this.#draw();
  }

  readonly #draw = coalesced(async (isStale) => {
    const text = this.#text;
    this.#startedAt = performance.now();
    const { value, problem } = await this.painter.run("draw", drawableOf(text));
    this.#startedAt = undefined;
    if (value) showPicture(value.image);
    if (isStale()) return;
    const remarks: Remark[] = value
      ? value.warnings.map((message) => ({ severity: "warning", message, line: lineOf(text, message) }))
      : [{ severity: "error", message: worded(problem), line: problem.line ?? 1 }];
    const items = remarks.map(({ severity, message }) => element("li", { className: severity }, message));
    byId("problems").replaceChildren(...items);
    byId("picture").classList.toggle("stale", !value);
    byId<HTMLButtonElement>("download").disabled = !value;
    this.#onDrawn({ text, remarks, fonts: value?.fonts });
    byId("stage").ariaBusy = "false";
  });

  async #download(format: Format): Promise<void> {
    const { value, problem } = await this.painter.run("encode", { drawable: drawableOf(this.#text), format });
    if (!value) return toast(problem.message);
    const type = `image/${format === "jpg" ? "jpeg" : format}`;
    const href = URL.createObjectURL(new Blob([value], { type }));
    element("a", { href, download: `title.${format}` }).click();
    setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
  }
}

/** The page has its own way to supply these things, and so its own words for their lack. */
const PHRASES_FOR_MISSING: Partial<Record<Missing["kind"], Phrase>> = {
  file: "missingFile",
  font: "missingFont",
  characters: "missingCharacters",
  value: "missingValue",
};

/**
 * Words a problem for the page. The package's own advice is for programmers, and its lists of choices are
 * long.
 */
function worded({ message, keyPath, missing }: Problem): string {
  const phrase = missing && PHRASES_FOR_MISSING[missing.kind];
  if (phrase) {
    const sentence = say(phrase).replace("{name}", () => missing.name);
    return keyPath ? `${keyPath}: ${sentence}` : sentence;
  }
  // The editor shows a message at its line, so the message need not name the line.
  return message.replace(/^line \d+: /, "").replace(/(did you mean "[^"]*"\?) The choices are .*/, "$1");
}
