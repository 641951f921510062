// The editor of the scene's text, which marks problems in place. Its undo history serves the whole page.

import { defaultKeymap, history, historyKeymap, undo } from "@codemirror/commands";
import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { Annotation, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";

/** An error or a warning, with the line of the scene that it concerns, counted from 1. */
export interface Remark {
  severity: "error" | "warning";
  message: string;
  line: number;
}

const setRemarks = StateEffect.define<Remark[]>();

/** Each message stands under its line, where it can be read without a pointer to hover with. */
const remarks = StateField.define({
  create: () => Decoration.none,
  update(shown, { effects, changes, newDoc }) {
    const given = effects.find((effect) => effect.is(setRemarks))?.value as Remark[] | undefined;
    // Until new remarks come, the old ones move along with the text.
    if (!given) return shown.map(changes);
    const lines = new Set(given.map(({ line }) => line));
    const marks = [...lines].map((line) => {
      const here = given.filter((remark) => remark.line === line);
      const attributes = {
        class: here[0]?.severity ?? "",
        "data-remark": here.map(({ message }) => message).join("\n"),
      };
      return Decoration.line({ attributes }).range(newDoc.line(Math.min(line, newDoc.lines)).from);
    });
    return Decoration.set(marks, true);
  },
  provide: (field) => EditorView.decorations.from(field),
});

const COLORS = HighlightStyle.define([
  { tag: tags.string, color: "#ffcf8a" },
  { tag: [tags.number, tags.bool], color: "#8fe0c8" },
  { tag: tags.atom, color: "#ff8f73" },
  { tag: tags.propertyName, color: "#b9c3ff" },
  { tag: tags.comment, color: "#8d8a9b" },
]);

/** This marks a change that came from the page's controls, and not from the user's typing. */
const fromControls = Annotation.define<boolean>();

export class Editor {
  readonly #view: EditorView;

  /** `onEdit` is called after typing and undoing, and not when `text` is set. */
  constructor(parent: HTMLElement, text: string, onEdit: () => void) {
    const listener = EditorView.updateListener.of(({ docChanged, transactions }) => {
      if (docChanged && !transactions.some((transaction) => transaction.annotation(fromControls))) onEdit();
    });
    const extensions = [
      history(),
      keymap.of([...defaultKeymap, ...historyKeymap]),
      lineNumbers(),
      StreamLanguage.define(toml),
      syntaxHighlighting(COLORS),
      EditorView.lineWrapping,
      EditorView.darkTheme.of(true),
      EditorView.contentAttributes.of({ "aria-labelledby": "scene-tab" }),
      remarks,
      listener,
    ];
    this.#view = new EditorView({ parent, doc: text, extensions });
  }

  get text(): string {
    return this.#view.state.doc.toString();
  }

  set text(insert: string) {
    const changes = { from: 0, to: this.#view.state.doc.length, insert };
    if (insert !== this.text) this.#view.dispatch({ changes, annotations: fromControls.of(true) });
  }

  undo(): void {
    undo(this.#view);
  }

  mark(given: Remark[]): void {
    this.#view.dispatch({ effects: setRemarks.of(given) });
  }
}
