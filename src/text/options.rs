//! The choices that govern how text is set.

use std::sync::Arc;

use harfrust::Feature;

use super::curve::Curve;
use super::mapping::Mapping;
use super::top_edge::TopEdge;
use crate::font::{Face, Stack};
use crate::geometry::{Insets, Outset, Size, Vec2};
use crate::keys::{Dimension, keywords};

keywords! {
    /// Where lines stand across their box.
    Align, "alignment" {
        Left = "left",
        Center = "center",
        Right = "right",
        /// Left in left-to-right paragraphs, and right in the others.
        Start = "start",
        /// The side opposite `Start`.
        End = "end",
    }
}

keywords! {
    /// Where text stands down its box, from the first line's cap height to the last baseline.
    Valign, "vertical alignment" {
        Top = "top",
        Center = "center",
        Bottom = "bottom",
        /// Only for a stack in rows: it is centred, and the first baselines of each row are level.
        Baseline = "baseline",
    }
}

keywords! {
    /// The direction of paragraphs.
    Direction, "direction" {
        /// That of each paragraph's first letter.
        Auto = "auto",
        Ltr = "ltr",
        Rtl = "rtl",
    }
}

keywords! {
    /// The way in which text runs.
    Writing, "way of writing" {
        /// In lines, from top to bottom.
        Horizontal = "horizontal",
        /// In columns, from right to left.
        Vertical = "vertical",
    }
}

keywords! {
    /// A change of letter case.
    Transform, "transform" {
        None = "none",
        Uppercase = "uppercase",
        Lowercase = "lowercase",
        /// The first letter of each word in upper case.
        Capitalize = "capitalize",
        /// Lower case as the font's small capitals, or else as smaller capitals.
        SmallCaps = "small-caps",
    }
}

keywords! {
    /// How text is broken into lines.
    Wrap, "wrap" {
        /// The fewest lines, as even as they can be.
        Balance = "balance",
        /// Each line as full as it can be.
        Greedy = "greedy",
        /// Only at line breaks.
        None = "none",
    }
}

keywords! {
    /// How full-width marks are spaced in Chinese and Japanese.
    Punctuation, "spacing of punctuation" {
        /// A mark gives up its empty half at a line's start or end, and beside another mark.
        Trim = "trim",
        /// Every mark keeps its whole em.
        Full = "full",
    }
}

keywords! {
    /// What becomes of text that does not fit.
    Overflow, "overflow" {
        /// It is all drawn, with a warning.
        Warn = "warn",
        /// It is cut, and ends in "…".
        Ellipsis = "ellipsis",
        Error = "error",
    }
}

keywords! {
    /// What becomes of a character that no font has.
    MissingGlyphs, "policy for missing glyphs" {
        Error = "error",
        /// It is left out, with a warning.
        Skip = "skip",
        /// The font's placeholder is drawn, with a warning.
        Box = "box",
    }
}

impl Align {
    /// The part of the spare room that goes to the left.
    pub(crate) fn share(self, right_to_left: bool) -> f64 {
        match (self, right_to_left) {
            (Self::Center, _) => 0.5,
            (Self::Left, _) | (Self::Start, false) | (Self::End, true) => 0.0,
            _ => 1.0,
        }
    }
}

impl Valign {
    /// The part of the spare room that goes above.
    pub(crate) fn share(self) -> f64 {
        match self {
            Self::Top => 0.0,
            Self::Center | Self::Baseline => 0.5,
            Self::Bottom => 1.0,
        }
    }
}

/// How one stretch of text looks. Paints are the caller's business, and are known here only by number.
pub(crate) struct CharacterStyle {
    pub fonts: Stack,
    /// A multiple of the layer's size.
    pub size: f64,
    /// How far its line lies below the one before, as a multiple of the layer's size.
    pub leading: Option<f64>,
    /// Added after each letter. It turns ligatures off, as in browsers.
    pub letter_spacing: Dimension,
    /// Which of the layer's looks it has. Layout only keeps them apart.
    pub look: usize,
    /// The spans that it lies in, by the caller's numbers.
    pub spans: Vec<usize>,
    pub underline: bool,
    pub strike: bool,
    pub nowrap: bool,
    /// Takes the font's own small capitals.
    pub small_caps: bool,
    /// An index into [`LayoutOptions::plates`].
    pub plate: Option<usize>,
}

impl CharacterStyle {
    pub fn plain(fonts: Stack) -> Self {
        Self {
            fonts,
            size: 1.0,
            leading: None,
            letter_spacing: Dimension::default(),
            look: 0,
            spans: Vec::new(),
            underline: false,
            strike: false,
            nowrap: false,
            small_caps: false,
            plate: None,
        }
    }
}

/// What shaping needs to know.
pub(crate) struct ShapingOptions {
    pub language: Option<String>,
    pub direction: Direction,
    pub writing: Writing,
    /// The longest number that shares one cell of a column.
    pub upright_digits: usize,
    /// Nothing in a column is turned.
    pub upright: bool,
    pub center_capitals: bool,
    pub features: Vec<Feature>,
    pub punctuation: Punctuation,
    pub missing_glyphs: MissingGlyphs,
}

impl Default for ShapingOptions {
    fn default() -> Self {
        Self {
            language: None,
            direction: Direction::Auto,
            writing: Writing::Horizontal,
            upright_digits: 0,
            upright: false,
            center_capitals: false,
            features: Vec::new(),
            punctuation: Punctuation::Full,
            missing_glyphs: MissingGlyphs::Error,
        }
    }
}

/// A rounded plate behind text.
#[derive(Clone, Copy)]
pub(crate) struct Plate {
    /// Across and down. The default opens up for whatever would poke out.
    pub padding: Option<[Dimension; 2]>,
    pub radius: Dimension,
    /// Of a marker's band, in place of the capitals and the padding above and below them.
    pub height: Option<Dimension>,
    /// Downwards.
    pub offset: Option<Dimension>,
    /// Behind every line, and not only behind the styles that name it.
    pub whole_lines: bool,
}

/// What lines follow.
#[derive(Clone)]
pub(crate) enum Guide {
    Straight,
    /// The innermost line turns through this many degrees.
    Arc(f64),
    /// The innermost line has this radius, and is a smile if that is negative.
    Circle(f64),
    /// With how far the one line is slid along it.
    Path(Arc<Curve>, PathOffset),
}

/// A length, and a share of the path's.
#[derive(Clone, Copy, Default)]
pub(crate) struct PathOffset {
    pub length: Dimension,
    pub share: f64,
}

impl Guide {
    pub fn arc(degrees: f64) -> Self {
        if degrees.abs() > 1e-3 { Self::Arc(degrees) } else { Self::Straight }
    }
}

impl PathOffset {
    pub(super) fn at(self, size: f64, curve: &Curve) -> f64 {
        self.length.at(size) + self.share * curve.length()
    }
}

/// What laying out needs to know.
pub(crate) struct LayoutOptions {
    /// The box, with its top left corner at the origin.
    pub room: Option<Size>,
    pub writing: Writing,
    pub align: Align,
    pub valign: Valign,
    pub top_edge: TopEdge,
    pub bottom_edge: Option<Dimension>,
    /// Left out, it opens up where ink would touch.
    pub line_height: Option<f64>,
    pub paragraph_spacing: Dimension,
    pub indent: Dimension,
    pub justify: bool,
    /// If each line takes its own size so that all are equally wide, the most that it may take.
    pub equal_lines: Option<f64>,
    pub wrap: Wrap,
    pub max_lines: usize,
    pub overflow: Overflow,
    pub guide: Guide,
    /// How far strokes and extrusions reach, at each size.
    pub outset: Box<dyn Fn(f64) -> Outset + Send + Sync>,
    /// For the canvas's default box: how far extrusions may leave it.
    pub margin: Option<f64>,
    /// The part of the layer's geometry that counts in fitting.
    pub mapping: Option<Mapping>,
    /// Canvas pixels to a pixel of the scene.
    pub scale: f64,
    pub plates: Vec<Plate>,
}

impl LayoutOptions {
    pub(super) fn is_curved(&self) -> bool {
        !matches!(self.guide, Guide::Straight)
    }

    /// Whether lines end up other than straight along the box, so that its width says little of their length.
    pub(super) fn is_mapped(&self) -> bool {
        self.is_curved() || self.mapping.is_some()
    }

    /// The parts of the box's spare room that go to the left of the text, and above it.
    pub(super) fn shares(&self, right_to_left: bool) -> Vec2 {
        Vec2::new(self.align.share(right_to_left || self.is_vertical()), self.valign.share())
    }

    pub(super) fn is_vertical(&self) -> bool {
        self.writing == Writing::Vertical
    }

    /// Of two values for the canvas's axes, the one along the lines and the one across them.
    pub(super) fn along_and_across<T>(&self, x: T, y: T) -> (T, T) {
        if self.is_vertical() { (y, x) } else { (x, y) }
    }

    /// The part of a line's spare room that goes before its left end, or above a column.
    pub(super) fn share_along(&self, right_to_left: bool) -> f64 {
        if let Guide::Path(..) = self.guide {
            return self.align.share(right_to_left);
        }
        let Vec2 { x, y } = self.shares(right_to_left);
        self.along_and_across(x, y).0
    }

    /// The top and bottom that a line of this face counts as having, in em from its baseline: its capitals,
    /// or in a column the em's square.
    pub(super) fn band(&self, face: &Face) -> (f64, f64) {
        if self.is_vertical() { (-0.5, 0.5) } else { (-face.cap_height, 0.0) }
    }

    pub(super) fn may_break(&self) -> bool {
        self.room.is_some() || self.overflow == Overflow::Ellipsis
    }

    /// The frame's top and bottom, in em down from the first and the last baseline. A column's is its middle.
    pub(super) fn edges(&self, face: &Face, size: f64) -> (f64, f64) {
        let (top, bottom) = self.band(face);
        let top = match self.top_edge {
            TopEdge::CapHeight => top,
            TopEdge::Ascender if self.is_vertical() => -face.ascender() - face.central_baseline(),
            TopEdge::Ascender => -face.ascender(),
            TopEdge::Length(length) => -length.at(size) / size,
        };
        (top, self.bottom_edge.map_or(bottom, |length| length.at(size) / size))
    }

    /// Beyond a plate's ends, and beyond its band.
    pub(super) fn padding(&self, plate: &Plate, size: f64) -> [f64; 2] {
        // No room is made for a span's plate, so by default it hardly reaches past its letters.
        let [along, across] = if plate.whole_lines { [0.22, 0.28] } else { [0.03, 0.24] };
        // An em is wider than capitals are tall, so a column needs less for a plate as thick.
        let across = if self.is_vertical() { across - 0.13 } else { across };
        let given = plate.padding.map(|[x, y]| self.along_and_across(x.at(size), y.at(size)));
        given.unwrap_or((along * size, across * size)).into()
    }

    /// How far effects that must stay in the box reach beyond the letters.
    pub(super) fn reach(&self, size: f64) -> f64 {
        let Outset { stroke, extrusion: Insets { x0, y0, x1, y1 } } = (self.outset)(size);
        stroke + self.margin.map_or(0.0, |margin| (x0.max(y0).max(x1).max(y1) - margin).max(0.0))
    }
}
