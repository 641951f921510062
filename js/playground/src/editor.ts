// The scene's text, with its problems marked in place. Its history is the whole page's.

import { defaultKeymap, history, historyKeymap, undo } from "@codemirror/commands";
import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { Annotation, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";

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
    const marks = [...new Set(given?.map(({ line }) => line))].map((line) => {
      const here = given?.filter((remark) => remark.line === line) ?? [];
      const attributes = {
        class: here[0]?.severity ?? "",
        "data-remark": here.map(({ message }) => message).join("\n"),
      };
      return Decoration.line({ attributes }).range(newDoc.line(Math.min(line, newDoc.lines)).from);
    });
    return given ? Decoration.set(marks, true) : shown.map(changes);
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

const fromControls = Annotation.define<boolean>();

export class Editor {
  readonly #view: EditorView;

  /** `onEdit` hears of typing and undoing, and not of what `text` is set to. */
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
