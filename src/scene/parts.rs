//! The keys that give a line, a word, a letter or a span a look of its own.

use std::marker::PhantomData;

use serde_json::json;

use super::file_kinds::StyleName;
use super::text::{Span, Text};
use crate::effect::Effect;
use crate::error::{Result, Under};
use crate::keys::{
    Angle, Data, Dimension, Fraction, Kind, Length, Number, Reader, Table, Value, builder, keys,
    keyword_schema, keywords, parts, table_schema, text_schema,
};
use crate::keys::{FileVisitor, visit_keys};
use crate::paint::{Fill, Paint};

builder! {
    /// Looks that a text's letters take in turn. In joined scripts, its words do.
    ///
    /// ```
    /// use glyphshade::{Letters, Text};
    ///
    /// let title = Text::new("PARTY").letters(Letters::new().fill(["tomato", "gold"]).rotate([-6, 6]));
    /// ```
    Letters
}

keywords! {
    /// The ink that a gradient or a picture spans.
    PaintBox, "paint box" {
        Layer = "layer",
        Line = "line",
        Word = "word",
        /// In joined scripts, the paint spans each word instead.
        Letter = "letter",
        /// Only a span can take this.
        Span = "span",
    }
}

keywords! {
    /// The parts of a text that are each drawn with their own effects.
    Separate, "part" {
        /// The whole text is one shape.
        None = "none",
        /// In joined scripts, each word is drawn apart instead.
        Letter = "letter",
        Word = "word",
        Line = "line",
    }
}

keywords! {
    /// Which of a text's separate parts lies on top, in reading order.
    Front, "end" {
        Last = "last",
        First = "first",
    }
}

keys!(pub(crate) struct PartKeys for [Text] {
    /// What gradients and pictures span, in the fill and in effects: the layer, or each line, word or letter.
    paint_box(PaintBox): TextPaintBox = "layer",
    /// Fills, opacities, rises, turns and scales that the letters take in turn.
    letters(Letters): LettersKind,
    /// Draws each letter, word or line with its own effects, as if it were a layer, so that overlapping letters each keep their stroke.
    separate(Separate): Separate = "none",
    /// Which of the separate parts lies on top.
    front(Front): Front = "last",
});

keys!(pub(crate) struct SpanLookKeys for [Span] {
    /// A built-in style's name, or a style file. The span's own keys win over the style's.
    style(text): StyleName,
    /// The ink that the span's gradients and pictures stretch over. Default: as for the layer.
    paint_box(PaintBox): PaintBox,
    /// The opacity of the span's letters with their effects, from 0 to 1. Hidden letters keep their room.
    opacity(number): Fraction,
    /// The opacity of the span's letters alone. Their effects keep their own. Default: the layer's.
    fill_opacity(number): Fraction,
    /// Moves the span up, and nothing else with it.
    rise(length): Dimension,
    /// Turns the span about its own middle, in degrees clockwise.
    rotate(number): Angle,
    /// Scales the span about its own middle by this factor. Its neighbours move only if it would run into them.
    scale(number): Number<0, 100>,
});

keys!(pub(crate) struct LetterKeys for [Letters] {
    /// The colours, gradients or pictures that the letters take in turn. A span's own fill wins.
    fill(each Paint): Cycle<Fill>,
    /// The opacities that the letters take in turn, each from 0 to 1.
    opacity(each f64): Cycle<Fraction>,
    /// The lengths by which the letters move up, in turn.
    rise(each Length): Cycle<Dimension>,
    /// The angles by which the letters turn about their middles, in degrees clockwise.
    rotate(each f64): Cycle<Angle>,
    /// The factors by which the letters are scaled about their middles.
    scale(each f64): Cycle<Number<0, 100>>,
});

impl Letters {
    /// Makes a set of looks that leaves all letters alike.
    pub fn new() -> Self {
        Self(Value::table())
    }
}

impl Default for Letters {
    fn default() -> Self {
        Self::new()
    }
}

impl Span {
    /// Adds an effect. A span's effects replace the layer's for its letters.
    #[must_use]
    pub fn effect(mut self, effect: impl Into<Effect>) -> Self {
        self.0.push("effects", effect.into().0);
        self
    }

    /// Adds several effects. An empty list leaves the span's letters without any effects.
    #[must_use]
    pub fn effects(mut self, effects: impl IntoIterator<Item = impl Into<Effect>>) -> Self {
        if self.0.get("effects").is_none() {
            self.0.set("effects", Data::List(Vec::new()));
        }
        effects.into_iter().fold(self, Self::effect)
    }
}

/// Reads a text layer's `paint_box`, which may be any but `span`.
pub(crate) struct TextPaintBox;

impl Kind for TextPaintBox {
    type Out = PaintBox;

    fn read(value: &Value, reader: &Reader<'_>) -> Result<PaintBox> {
        match PaintBox::read(value, reader)? {
            PaintBox::Span => Err(value.expected("layer, line, word or letter outside a span")),
            other => Ok(other),
        }
    }

    fn schema() -> serde_json::Value {
        keyword_schema(&PaintBox::WORDS[..PaintBox::Span as usize], [])
    }
}

/// Reads `letters`.
pub(crate) struct LettersKind;

impl Kind for LettersKind {
    type Out = LetterKeys;

    fn read(value: &Value, reader: &Reader<'_>) -> Result<LetterKeys> {
        LetterKeys::read_strictly(value, reader)
    }

    fn visit_files(value: &mut Value, visit: &mut FileVisitor<'_>) {
        visit_keys(value, &[LetterKeys::KEYS], visit);
    }

    fn schema() -> serde_json::Value {
        table_schema(&[LetterKeys::KEYS])
    }
}

/// Reads one value, or a list of values that the letters take in turn.
pub(crate) struct Cycle<K>(PhantomData<K>);

impl<K: Kind> Kind for Cycle<K> {
    type Out = Vec<K::Out>;

    fn read(value: &Value, reader: &Reader<'_>) -> Result<Self::Out> {
        let items = parts(value);
        if items.is_empty() {
            return Err(value.expected("a list of one value or more"));
        }
        items.iter().enumerate().map(|(index, item)| K::read(item, reader).under(index)).collect()
    }

    fn visit_files(value: &mut Value, visit: &mut FileVisitor<'_>) {
        let given = parts(value);
        let mut items = given.clone();
        items.iter_mut().for_each(|item| K::visit_files(item, visit));
        if items != given {
            value.data = Data::List(items);
        }
    }

    fn schema() -> serde_json::Value {
        json!({ "anyOf": [{ "type": "array", "items": K::schema(), "minItems": 1 }, K::schema(), text_schema(r"\S+[\s,].*")] })
    }
}
