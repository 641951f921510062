//! The builders and the keys of text layers, of their spans and of their highlights.

use serde_json::json;

use super::colors::ColorKeys;
use super::effect_keys::{EffectKeys, read_effects};
use super::file_kinds::FontNames;
use super::parts::SpanLookKeys;
use super::plate::PlateKeys;
use super::rule::{Rule, RuleChoice};
use super::text_kinds::{Features, FontSize, Language, LineHeight, RelativeSize, Variations, Weight};
use super::text_path::{ArcRadius, PathData};
use crate::effect::{Effect, EffectSpecs};
use crate::error::{Result, Under};
use crate::keys::{
    Angle, Area, Count, Data, Dimension, Distance, Flag, Number, Numeric, Sides, SizeInPixels, Value, Word,
    builder, keys, keyword_schema,
};
use crate::keys::{FileVisitor, any_spelling, text_schema, visit_keys};
use crate::keys::{Key, Kind, Reader, Table, quantity, reject_unknown, table_schema};
use crate::marks::{Emphasis, PlateForm, PlateShape};
use crate::paint::{Fill, Paint};
use crate::text::{
    Align, BoxShape, Direction, MissingGlyphs, Overflow, PathOffset, Punctuation, TopEdge, Transform, Valign,
    Wrap, Writing,
};

builder! {
    /// A layer of text.
    ///
    /// ```
    /// use glyphshade::{DropShadow, Span, Stroke, Text};
    ///
    /// let title = Text::new("Fit <hot>any</hot> title")
    ///     .font("Anton")
    ///     .in_box("5%", "10%", "60%", "80%")
    ///     .span("hot", Span::new().fill("#ffd400"))
    ///     .effect(Stroke::new().width("0.05em"))
    ///     .effect(DropShadow::new());
    /// ```
    Text
}

builder! {
    /// A named look for part of a text, which `<name>…</name>` applies.
    Span
}

builder! {
    /// A plate behind text. It lies under the text's effects, and takes none itself.
    Highlight
}

keys!(pub(crate) struct FontKeys for [Text, Span] {
    /// A family or full name, a generic name, a file, or several with commas to fall back through. Default: Inter, bold.
    font(text): FontNames,
    /// The font's weight, from 1 to 1000, or a name such as "bold".
    weight(number): Weight,
    /// Takes the family's italic, or slants the letters if it has none.
    italic(bool): Flag,
    /// Thickens the letters and spaces them out by 0.03 em, even if the family has a bold.
    faux_bold(bool): Flag,
    /// Slants the letters, even if the family has an italic.
    faux_italic(bool): Flag,
});

keys!(pub(crate) struct TextKeys for [Text] {
    /// The words to draw.
    text(): Word,
    /// The font's size in pixels to the em, or "fit": the largest at which ink and strokes stay in the box. "fit-lines" gives each line its own, so that all are equally wide. Default: "fit" where there is a box or a fixed canvas, else 128.
    size(length): FontSize,
    /// The smallest size that "fit" may choose.
    min_size(length): SizeInPixels = "12",
    /// The largest size that "fit" may choose.
    max_size(length): SizeInPixels,
    /// Keeps `size` until the ink would leave the box, or the canvas if the text is placed by `at`, and then lowers it. Effects do not count.
    shrink(bool): Flag = "false",
    /// The x, y, width and height of the room for `shrink`, in place of the canvas.
    shrink_box(lengths x, y, width, height): Area,
    /// The x, y, width and height of an area in which text with `at` and `shrink` may also wrap. It turns and stretches with the layer, as a `box` does.
    room(lengths x, y, width, height): Area,
    /// How many lines `at` was chosen for, in a `room`. With 1, text wraps only if that makes it much larger.
    room_lines(u32): Count = "1",
    /// Warns if `shrink` leaves less than this share of `size`.
    warn_shrink(number): Number<0, 1> = "0",
    /// Values for a variable font's axes, such as wdth = 80. With opsz = "auto", optical size follows the size.
    variations(): Variations,
    /// OpenType features to turn on or off, such as "ss01" and "-liga".
    features(texts): Features,
    /// A BCP 47 tag, which picks regional and language-specific forms.
    language(text): Language,
    /// The direction of paragraphs.
    direction(Direction): Direction = "auto",
    /// Whether the text runs in lines or in columns. "vertical" starts on the right, or in Mongolian on the left.
    writing(Writing): Writing = "horizontal",
    /// In vertical text, a number of at most this many digits stands upright in one cell. 0 turns them all, and "!?" too.
    upright_digits(u32): DigitCount = "2",
    /// In vertical text, stands every letter upright, and turns none.
    upright(bool): Flag = "false",
    /// In vertical text, centres turned letters at half their cap height, and not between the font's ascent and descent.
    center_capitals(bool): Flag = "false",
    /// Where lines stand across the box. Default: center.
    align(Align): Align,
    /// Where the text stands down the box.
    valign(Valign): TextValign = "center",
    /// Where the text's frame starts, for `valign`, `anchor` and `warp`: "cap-height", "ascender", "d-height", or a length above the first baseline.
    top_edge(length): TopEdge = "cap-height",
    /// How far below the last baseline the text's frame ends.
    bottom_edge(length): Distance,
    /// The distance from baseline to baseline, as a multiple of the size or, with a fixed size, a length such as "48px". Default: 1.15, or more if two lines' ink would touch.
    line_height(number): LineHeight,
    /// Adds to the distance between lines at each line break in the text.
    paragraph_spacing(length): Dimension = "0",
    /// Indents the first line of each paragraph or, if negative, all its other lines.
    indent(length): Dimension = "0",
    /// Spreads each line that wraps from one side of the box to the other. A paragraph's last follows `align`. On a path or a circle, it spreads the letters along all of it.
    justify(bool): Flag = "false",
    /// Adds space between letters.
    letter_spacing(length): Dimension = "0",
    /// Whether full-width marks give up their empty halves, at a line's ends and beside each other.
    punctuation(Punctuation): Punctuation = "trim",
    /// A change of letter case.
    transform(Transform): Transform = "none",
    /// Draws a line under the text: true, a style, a colour, or a table of its keys.
    underline(into Rule): RuleChoice = "false",
    /// Draws a line through the text: true, a style, a colour, or a table of its keys.
    strike(into Rule): RuleChoice = "false",
    /// How lines are broken.
    wrap(Wrap): Wrap = "balance",
    /// The shape in its box within which the text wraps and fits.
    box_shape(BoxShape): BoxShape = "rect",
    /// The most lines that the text may take.
    max_lines(u32): Count,
    /// What becomes of text that does not fit.
    overflow(Overflow): Overflow = "warn",
    /// What becomes of a character that no font has.
    missing_glyphs(MissingGlyphs): MissingGlyphs = "error",
    /// Named looks that tags in the text apply. Tags of other names are plain text.
    spans(): Spans,
    /// Reads HTML's tags for readings, such as furigana or pinyin, and sets each reading over its base at half size.
    ruby(bool): Flag = "false",
    /// A plate behind the lines: a colour, a shape, or a table of its keys.
    highlight(Highlight): HighlightKind,
    /// Bends the baseline through this many degrees: an arch, or a smile if negative.
    arc(number): Angle = "0",
    /// Sets the text over the top of a circle, or if negative along its bottom. The centre is `at`, or the middle of the box.
    arc_radius(length): ArcRadius,
    /// SVG path data on the canvas, which the text follows in one line. `align` and `valign` place it on the path.
    path(text): PathData,
    /// Slides the text along its path: a length, or a percentage of the path's.
    path_offset(length): PathOffset,
    /// The WCAG contrast to reach, from 1 to 21, by adding a soft scrim if need be. 1 accepts any.
    min_contrast(number): Number<1, 21>,
    /// Mixes the letters' edges and their `opacity` with the ground in linear light raised to 1 / this. Photoshop has 1.45, which makes light text bolder. Default: as browsers do, which is near 2.2.
    text_gamma(number): TextGamma,
});

pub(crate) type TextGamma = Number<1, 3>;

keys!(pub(crate) struct SpanKeys for [Span] {
    /// A colour, a gradient or a picture.
    fill(into Paint): Fill,
    /// The span's size, as a multiple of the size of the text round it.
    size(number): RelativeSize,
    /// The distance from the baseline above to that of each line that the span is on, as a multiple of the layer's size. A line takes the largest.
    leading(number): Number<0, 100>,
    /// Adds space after each of the span's letters, in place of the layer's spacing.
    letter_spacing(length): Dimension,
    /// A change of letter case, instead of the layer's.
    transform(Transform): Transform,
    /// Draws a line under the text: true, a style, a colour, or a table of its keys.
    underline(into Rule): RuleChoice,
    /// Draws a line through the text: true, a style, a colour, or a table of its keys.
    strike(into Rule): RuleChoice,
    /// A plate behind the span: a colour, a shape, or a table of its keys.
    highlight(Highlight): HighlightKind,
    /// Keeps the span on one line.
    nowrap(bool): Flag,
    /// Values for a variable font's axes, on top of those of the text round the span.
    variations(): Variations,
    /// OpenType features to turn on or off, on top of those of the text round the span.
    features(texts): Features,
    /// With "top", the tops of the span's capitals are level with those of its line, as for the cents of a price.
    valign(Valign): SpanValign,
    /// A mark beside each letter: below a line of Chinese, above any other line, and on the right of a column.
    emphasis(Emphasis): Emphasis,
});

keys!(pub(crate) struct HighlightKeys for [Highlight] {
    /// A colour, a gradient or a picture.
    color(into Paint): Fill = "#111111",
    /// How far the plate reaches beyond the line's ends, its capitals and its baseline: one length, or one across and one down. Default: "0.22em 0.28em", less for a span, and more where letters or strokes would poke out.
    padding(lengths across, down): Sides,
    /// Rounds the corners.
    radius(length): Distance = "0.15em",
    /// Makes the plate a marker's band of this height, which stands on the baseline.
    height(length): Distance,
    /// Moves the plate down. Default: 0.1em for a band, else 0.
    offset(length): Dimension,
});

impl Text {
    /// Makes text in the default font, fitted to the canvas if that is fixed.
    pub fn new(text: impl Into<String>) -> Self {
        Self(Value::table().with("text", text.into()))
    }

    /// Declares a span, so that `<name>…</name>` in the text applies it.
    #[must_use]
    #[doc(alias = "spans")]
    pub fn span(mut self, name: &str, span: Span) -> Self {
        self.0.set_within("spans", name, span);
        self
    }
}

/// Gives these builders their methods for `variations`, whose arguments have no shape that `keys!` can declare.
macro_rules! variations {
    ($($Builder:ident),*) => {$(
        impl $Builder {
            /// Sets one axis of a variable font.
            #[must_use]
            #[doc(alias = "variations")]
            pub fn variation(mut self, axis: &str, value: impl Into<f64>) -> Self {
                self.0.set_within("variations", axis, value.into());
                self
            }

            /// Lets the font's optical size (its `opsz` axis) follow the size, as browsers do.
            #[must_use]
            pub fn auto_optical_size(mut self) -> Self {
                self.0.set_within("variations", "opsz", "auto");
                self
            }
        }
    )*};
}

variations!(Text, Span);

impl Span {
    /// Makes a span that changes nothing yet.
    pub fn new() -> Self {
        Self(Value::table())
    }
}

impl Highlight {
    /// Makes a dark plate.
    pub fn new() -> Self {
        Self(Value::table())
    }
}

impl Default for Span {
    fn default() -> Self {
        Self::new()
    }
}

impl Default for Highlight {
    fn default() -> Self {
        Self::new()
    }
}

/// Reads `upright_digits`.
pub(crate) struct DigitCount;

impl Kind for DigitCount {
    type Out = usize;

    fn read(value: &Value, _: &Reader<'_>) -> Result<usize> {
        let count =
            quantity(value, &[]).filter(|(count, _)| (0.0..=9.0).contains(count) && count.fract() == 0.0);
        count.map(|(count, _)| count as usize).ok_or_else(|| value.expected("a whole number from 0 to 9"))
    }

    fn schema() -> serde_json::Value {
        Numeric::whole().within(0, 9).schema()
    }
}

/// A span's name and keys.
#[derive(Clone)]
pub(crate) struct SpanSpec {
    pub name: String,
    pub font: FontKeys,
    pub keys: SpanKeys,
    pub look: SpanLookKeys,
    /// If the span has these, its letters take them in place of the layer's effects.
    pub effects: Option<EffectSpecs>,
}

impl SpanSpec {
    pub const KEYS: &[&[Key]] =
        &[FontKeys::KEYS, SpanKeys::KEYS, SpanLookKeys::KEYS, ColorKeys::KEYS, EffectKeys::KEYS];

    fn read(name: &str, table: &Value, reader: &Reader<'_>) -> Result<Self> {
        // A span takes extra effects only on top of effects that it has, as when its style brings both.
        let effects = table.get("effects");
        let effect_lists = if effects.is_some() { &EffectSpecs::LISTS[..] } else { &["effects"] };
        reject_unknown(table, Self::KEYS, &Effect::keys_and(effect_lists))?;
        let reader = &Reader { colors: &reader.colors.within(table)?, ..*reader };
        Ok(Self {
            name: name.to_owned(),
            font: FontKeys::read(table, reader)?,
            keys: SpanKeys::read(table, reader)?,
            look: SpanLookKeys::read(table, reader)?,
            effects: effects.map(|_| read_effects(table, reader)).transpose()?,
        })
    }
}

/// Reads `spans`, a table of named spans.
pub(crate) struct Spans;

impl Kind for Spans {
    type Out = Vec<SpanSpec>;

    fn read(value: &Value, reader: &Reader<'_>) -> Result<Self::Out> {
        if !value.is_table() {
            return Err(value.expected("a table of named spans"));
        }
        let spans = value.entries().iter();
        spans.map(|(name, table)| SpanSpec::read(name, table, reader).under(name.as_str())).collect()
    }

    fn visit_files(value: &mut Value, visit: &mut FileVisitor<'_>) {
        if let Data::Table(spans) = &mut value.data {
            for (_, span) in spans {
                visit_keys(span, SpanSpec::KEYS, visit);
                Effect::visit_files(span, visit);
            }
        }
    }

    fn schema() -> serde_json::Value {
        let mut span = table_schema(SpanSpec::KEYS);
        span["properties"]["effects"] = json!({ "description": "In place of the layer's, for its letters." });
        json!({ "type": "object", "additionalProperties": span })
    }
}

/// All the keys of a highlight.
#[derive(Clone)]
pub(crate) struct HighlightSpec {
    pub keys: HighlightKeys,
    pub form: PlateForm,
}

impl HighlightSpec {
    const KEYS: &[&[Key]] = &[HighlightKeys::KEYS, PlateKeys::KEYS];
}

/// Returns the key that a highlight's one word stands for.
pub(super) fn main_highlight_key(word: &Value) -> &'static str {
    if word.is_any_of(PlateShape::WORDS) { "shape" } else { "color" }
}

/// Reads `highlight`: a table, a colour or a shape alone, or true or false.
pub(crate) struct HighlightKind;

impl Kind for HighlightKind {
    type Out = Option<HighlightSpec>;

    fn read(value: &Value, reader: &Reader<'_>) -> Result<Self::Out> {
        let table = match (&value.data, value.text()) {
            (Data::Flag(false), _) | (_, Some("false" | "none")) => return Ok(None),
            (Data::Flag(true), _) | (_, Some("true")) => Value::table(),
            (_, Some(_)) => Value::table().with(main_highlight_key(value), value.clone()),
            _ => value.clone(),
        };
        reject_unknown(&table, HighlightSpec::KEYS, &[])?;
        let form = PlateKeys::read_form(&table, reader)?;
        Ok(Some(HighlightSpec { keys: HighlightKeys::read(&table, reader)?, form }))
    }

    fn visit_files(value: &mut Value, visit: &mut FileVisitor<'_>) {
        if value.is_table() {
            visit_keys(value, &[HighlightKeys::KEYS], visit);
        } else {
            Fill::visit_files(value, visit);
        }
    }

    fn schema() -> serde_json::Value {
        let switch = json!({ "type": ["boolean", "string"], "pattern": "^(?:true|false)$" });
        json!({ "anyOf": [switch, text_schema(&any_spelling(PlateShape::WORDS)), Fill::text_schema(), table_schema(HighlightSpec::KEYS)] })
    }
}

/// Reads a text layer's `valign`. It refuses `baseline`, which lines up the several layers of a stack.
pub(crate) struct TextValign;

impl Kind for TextValign {
    type Out = Valign;

    fn read(value: &Value, reader: &Reader<'_>) -> Result<Valign> {
        match Valign::read(value, reader)? {
            Valign::Baseline => Err(value.expected("top, center or bottom (baseline is for a stack)")),
            valign => Ok(valign),
        }
    }

    fn schema() -> serde_json::Value {
        keyword_schema(&["top", "center", "bottom"], [])
    }
}

/// Reads a span's `valign`, which is `top` or `baseline`.
pub(crate) struct SpanValign;

impl Kind for SpanValign {
    type Out = Valign;

    fn read(value: &Value, reader: &Reader<'_>) -> Result<Valign> {
        match Valign::read(value, reader) {
            Ok(valign @ (Valign::Top | Valign::Baseline)) => Ok(valign),
            _ => Err(value.expected("top or baseline")),
        }
    }

    fn schema() -> serde_json::Value {
        keyword_schema(&["top", "baseline"], [])
    }
}
