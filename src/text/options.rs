//! The settings that shaping and layout work from.

use std::sync::Arc;

use harfrust::Feature;

use super::choices::{Align, Direction, MissingGlyphs, Overflow, Punctuation, Valign, Wrap, Writing};
use super::curve::Curve;
use super::enlargement::Enlargement;
use super::mapping::Mapping;
use super::top_edge::TopEdge;
use crate::font::{Face, FontStack};
use crate::geometry::{Insets, Outset, Size, Vec2};
use crate::keys::Dimension;
use crate::marks::{Emphasis, PlateForm, RuleStyle};

/// The settings of one stretch of text that affect its layout. Paints and effects are the caller's business,
/// and are known here only by number.
pub(crate) struct CharacterStyle {
    pub fonts: FontStack,
    /// The font size, as a multiple of the layer's size.
    pub size: f64,
    /// How far a line with this text lies below the line before, as a multiple of the layer's size.
    pub leading: Option<f64>,
    /// The space that is added after each letter. Any such space turns ligatures off, as in browsers.
    pub letter_spacing: Dimension,
    /// The caller's number for the paints and effects of this text. Layout only keeps different numbers apart.
    pub look: usize,
    /// The caller's numbers for the spans in which this text lies.
    pub spans: Vec<usize>,
    /// Room is kept for this text to be scaled by each of these. The outermost stretch is first.
    pub enlargements: Vec<Enlargement>,
    pub underline: bool,
    pub strike: bool,
    /// The underline and the strike, if they have looks of their own, as indices into [`LayoutOptions::rules`].
    pub styled_rules: [Option<usize>; 2],
    /// Whether shaping asks the font for its own small capitals.
    pub small_caps: bool,
    /// These OpenType features apply on top of the layer's.
    pub features: Vec<Feature>,
    /// Whether the tops of the text's capitals are level with those of its line.
    pub aligns_top: bool,
    pub emphasis: Emphasis,
    /// The plate behind this text, as an index into [`LayoutOptions::plates`].
    pub plate: Option<usize>,
}

/// A stretch of text in one style.
pub(crate) struct StyledStretch {
    pub text: String,
    /// The index of the stretch's [`CharacterStyle`].
    pub style: usize,
    /// If the stretch should stay on one line, it shares this number with the stretches that should stay with it.
    pub nowrap: Option<usize>,
    /// If the stretch is all or part of a base of ruby, this is an index into [`ShapingOptions::readings`].
    pub reading: Option<usize>,
}

impl CharacterStyle {
    /// Returns the style of text that has nothing set but its fonts.
    pub fn plain(fonts: FontStack) -> Self {
        Self {
            fonts,
            size: 1.0,
            leading: None,
            letter_spacing: Dimension::default(),
            look: 0,
            spans: Vec::new(),
            enlargements: Vec::new(),
            underline: false,
            strike: false,
            styled_rules: [None; 2],
            small_caps: false,
            features: Vec::new(),
            aligns_top: false,
            emphasis: Emphasis::None,
            plate: None,
        }
    }
}

/// The settings of a layer that affect shaping.
pub(crate) struct ShapingOptions {
    /// The text's language, as a BCP 47 tag.
    pub language: Option<String>,
    pub direction: Direction,
    pub writing: Writing,
    /// A number of up to this many digits shares one upright cell of a column. Unless this is 0, so do `!` and `?`.
    pub upright_digits: usize,
    /// Whether every character of a column stands upright, Latin letters too.
    pub upright: bool,
    /// Whether turned text is centred in its column by its capitals, instead of by the font's central baseline.
    pub center_capitals: bool,
    /// Whether layout will move all the letters apart, which turns ligatures off as letter spacing does.
    pub is_spread: bool,
    /// The OpenType features that the user asked for.
    pub features: Vec<Feature>,
    /// The readings of ruby, in the order of their bases.
    pub readings: Vec<String>,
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
            is_spread: false,
            features: Vec::new(),
            readings: Vec::new(),
            punctuation: Punctuation::Full,
            missing_glyphs: MissingGlyphs::Error,
        }
    }
}

/// An underline or a strike with a look of its own.
#[derive(Clone, Copy)]
pub(crate) struct StyledRule {
    /// Without a width, the rule's comes from the font.
    pub width: Option<Dimension>,
    /// How far the rule is moved down.
    pub offset: Dimension,
    pub style: RuleStyle,
    /// The rule turns clockwise about its middle by this many degrees.
    pub angle: f64,
    /// Whether the rule leaves gaps where it would cross letters.
    pub skips_ink: bool,
}

/// A plate behind text.
#[derive(Clone, Copy)]
pub(crate) struct Plate {
    /// The padding along the canvas's x and y. Without it, a default applies, which grows to hold any ink
    /// that would poke out.
    pub padding: Option<[Dimension; 2]>,
    /// The radius of the corners.
    pub radius: Dimension,
    /// If a height is given, the plate is a marker's band that rises this far from the baseline, and does not
    /// enclose the capitals.
    pub height: Option<Dimension>,
    /// How far the plate is moved down.
    pub offset: Option<Dimension>,
    pub form: PlateForm,
    /// Whether the plate lies behind every line, instead of only behind the styles that name it.
    pub whole_lines: bool,
}

/// The course that lines follow, as the user gave it.
#[derive(Clone)]
pub(crate) enum Guide {
    Straight,
    /// The innermost line turns through this many degrees.
    Arc(f64),
    /// The innermost line has this radius, and is a smile if that is negative.
    Circle(f64),
    /// The text's one line follows this path, and is slid along it by the offset.
    Path(Arc<Curve>, PathOffset),
}

/// A distance along a path, which is the sum of a length and of a share of the path's length.
#[derive(Clone, Copy, Default)]
pub(crate) struct PathOffset {
    pub length: Dimension,
    pub share: f64,
}

impl Guide {
    /// Returns an arc, or a straight guide if the angle is too small to see.
    pub fn arc(degrees: f64) -> Self {
        if degrees.abs() > 1e-3 { Self::Arc(degrees) } else { Self::Straight }
    }

    /// Returns how fully the rules for curved text apply, from 0 for straight lines to 1. They come in gradually, so
    /// that text does not jump as it starts to bend.
    pub(super) fn curvedness(&self) -> f64 {
        /// An arc of this many degrees is fully curved.
        const FULL_ARC: f64 = 20.0;
        match self {
            Self::Straight => 0.0,
            Self::Arc(degrees) => 1.0 - (1.0 - degrees.abs() / FULL_ARC).max(0.0).powi(2),
            Self::Circle(_) | Self::Path(..) => 1.0,
        }
    }
}

impl PathOffset {
    /// Returns the offset in pixels, for text of this size on this path.
    pub(super) fn at(self, size: f64, curve: &Curve) -> f64 {
        self.length.at(size) + self.share * curve.length()
    }

    /// Returns how many pixels long a line may be, if it has this `share` of the path's spare length before it.
    pub(super) fn length_left(self, size: f64, curve: &Curve, share: f64) -> f64 {
        if curve.is_closed() {
            return curve.length();
        }
        // A line of width w starts at (length − w) · share + offset, and both of its ends must be on the path.
        let offset = self.at(size, curve);
        let by_end = if share < 1.0 { curve.length() - offset / (1.0 - share) } else { f64::INFINITY };
        let by_start = if share > 0.0 { curve.length() + offset / share } else { f64::INFINITY };
        by_end.min(by_start)
    }
}

/// The settings of a layer that affect breaking, fitting and placing.
pub(crate) struct LayoutOptions {
    /// The size of the box in pixels, if the text has one. Its top left corner is the origin.
    pub room: Option<Size>,
    pub writing: Writing,
    pub align: Align,
    pub valign: Valign,
    pub top_edge: TopEdge,
    /// How far below the last baseline the frame ends.
    pub bottom_edge: Option<Dimension>,
    /// The distance between baselines, in em. Without it, lines move apart where their ink would touch.
    pub line_height: Option<f64>,
    /// With this, a given `line_height` opens up too, until each line's ink lies wholly below the line before.
    pub keeps_lines_apart: bool,
    pub paragraph_spacing: Dimension,
    /// How far a paragraph's first line is set in. A negative indent sets the other lines in instead.
    pub indent: Dimension,
    pub justify: bool,
    /// If this is given, each line takes its own size so that all are equally wide. The value is the largest
    /// size that a line may take, in pixels.
    pub equal_lines: Option<f64>,
    pub wrap: Wrap,
    /// Whether the text must stay within the ellipse in its box.
    pub is_in_ellipse: bool,
    pub max_lines: usize,
    pub overflow: Overflow,
    pub guide: Guide,
    /// This function tells how far strokes and extrusions reach at a given size.
    pub outset: Box<dyn Fn(f64) -> Outset + Send + Sync>,
    /// If the box is the canvas's default one, extrusions may leave it by this many pixels. Any other box
    /// does not hold extrusions in.
    pub margin: Option<f64>,
    /// The part of the layer's geometry that counts in fitting.
    pub mapping: Option<Mapping>,
    /// The number of canvas pixels in one pixel of the scene.
    pub scale: f64,
    pub plates: Vec<Plate>,
    pub rules: Vec<StyledRule>,
}

impl LayoutOptions {
    pub(super) fn is_curved(&self) -> bool {
        !matches!(self.guide, Guide::Straight)
    }

    /// Returns whether the lines follow a path or a circle, whose length limits theirs.
    pub(super) fn is_on_curve(&self) -> bool {
        matches!(self.guide, Guide::Path(..) | Guide::Circle(_))
    }

    /// Returns whether lines end up other than straight along the box. The box's width then says little about
    /// how long they may be.
    pub(super) fn is_mapped(&self) -> bool {
        self.is_curved() || self.mapping.is_some()
    }

    /// Returns the shares of the box's spare room that go to the left of the text and above it. Text in an ellipse
    /// is centred while it is fitted, and goes to its sides afterwards.
    pub(super) fn shares(&self, right_to_left: bool) -> Vec2 {
        if self.is_in_ellipse { Vec2::splat(0.5) } else { self.given_shares(right_to_left) }
    }

    /// Returns those shares as `align` and `valign` give them.
    pub(super) fn given_shares(&self, right_to_left: bool) -> Vec2 {
        let starts_on_the_right = if self.is_vertical() { !self.lines_go_up() } else { right_to_left };
        Vec2::new(self.align.share(starts_on_the_right), self.valign.share())
    }

    pub(super) fn is_vertical(&self) -> bool {
        self.writing.is_vertical()
    }

    /// Returns whether each line lies above the one before. Once they are turned clockwise, such lines are columns
    /// that run from the left.
    pub(super) fn lines_go_up(&self) -> bool {
        self.writing == Writing::VerticalLr
    }

    /// Takes a value for the canvas's x and one for its y, and returns first the one along the lines and then
    /// the one across them.
    pub(super) fn along_and_across<T>(&self, x: T, y: T) -> (T, T) {
        if self.is_vertical() { (y, x) } else { (x, y) }
    }

    /// Returns the share of a line's spare room that goes before its left end, or above a column.
    pub(super) fn share_along(&self, right_to_left: bool) -> f64 {
        if let Guide::Path(..) = self.guide {
            return self.align.share(right_to_left);
        }
        let Vec2 { x, y } = self.shares(right_to_left);
        self.along_and_across(x, y).0
    }

    /// Returns the top and the bottom that a line in this face counts as having, in em down from its
    /// baseline. This *band* is the capitals in a line, and the em square in a column.
    pub(super) fn band(&self, face: &Face) -> (f64, f64) {
        if self.is_vertical() { (-0.5, 0.5) } else { (-face.cap_height, 0.0) }
    }

    /// Returns whether layout needs to know where lines can be broken or cut.
    pub(super) fn may_break(&self) -> bool {
        self.room.is_some() || self.overflow == Overflow::Ellipsis
    }

    /// Returns the frame's top in em down from the first baseline, and its bottom in em down from the last
    /// one. A column's baseline is its middle.
    pub(super) fn edges(&self, face: &Face, size: f64) -> (f64, f64) {
        let (top, bottom) = self.band(face);
        let top = match self.top_edge {
            TopEdge::CapHeight => top,
            TopEdge::Ascender | TopEdge::DHeight if self.is_vertical() => {
                -face.ascender() - face.central_baseline()
            }
            TopEdge::Ascender => -face.ascender(),
            TopEdge::DHeight => -face.d_height(),
            TopEdge::Length(length) => -length.at(size) / size,
        };
        (top, self.bottom_edge.map_or(bottom, |length| length.at(size) / size))
    }

    /// Returns how many pixels a plate reaches beyond each end of its text, and beyond each side of the band.
    pub(super) fn padding(&self, plate: &Plate, size: f64) -> [f64; 2] {
        // These defaults are in em. No room is made for a span's plate, so it hardly reaches past its letters.
        const LINE_PADDING: [f64; 2] = [0.22, 0.28];
        const SPAN_PADDING: [f64; 2] = [0.03, 0.24];
        /// An em is wider than capitals are tall, so a column needs this much less for a plate that is as thick.
        const LESS_IN_COLUMN: f64 = 0.13;
        if let Some([x, y]) = plate.padding {
            return self.along_and_across(x.at(size), y.at(size)).into();
        }
        let [along, across] = if plate.whole_lines { LINE_PADDING } else { SPAN_PADDING };
        let across = if self.is_vertical() { across - LESS_IN_COLUMN } else { across };
        [along * size, across * size]
    }

    /// Returns how many pixels must stay free at each end of every line, for its plate or for effects that
    /// `reach` so far beyond the letters. A span's plate counts only in the lines whose ends it passes.
    pub(super) fn end_margin(&self, size: f64, reach: f64) -> f64 {
        let of_lines = self.plates.iter().filter(|plate| plate.whole_lines && !plate.surrounds_lines());
        of_lines.map(|plate| self.padding(plate, size)[0]).fold(reach, f64::max)
    }

    pub(super) fn has_span_plates(&self) -> bool {
        self.plates.iter().any(|plate| !plate.whole_lines)
    }

    pub(super) fn has_shaped_plates(&self) -> bool {
        self.plates.iter().any(Plate::is_shaped)
    }

    /// Returns how many pixels beyond the letters the effects reach that must stay in the box.
    pub(super) fn reach(&self, size: f64) -> f64 {
        let Outset { stroke, extrusion: Insets { x0, y0, x1, y1 } } = (self.outset)(size);
        let deepest_extrusion = x0.max(y0).max(x1).max(y1);
        stroke + self.margin.map_or(0.0, |margin| (deepest_extrusion - margin).max(0.0))
    }
}
