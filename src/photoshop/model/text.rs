//! The content of a text layer: its words, their styles, and where they are set.

use super::layer::StoredPixels;
use super::paint::HexColor;
use crate::deform::WarpShape;
use crate::geometry::{Affine, Point, Rect, rotation};
use crate::text::Transform;

#[derive(Clone)]
pub(crate) struct TextContent {
    /// All of the words, in reading order.
    pub stretches: Vec<TextStretch>,
    /// The styles of the stretches that differ from the layer's own.
    pub spans: Vec<SpanStyle>,
    /// The font's PostScript name.
    pub font: String,
    /// The size of the em, in pixels.
    pub size: f64,
    pub letters: LetterStyle,
    /// The distance between baselines, in em. It is `None` if the file has none that suits the text.
    pub line_height: Option<f64>,
    /// The extra distance between paragraphs, in em.
    pub paragraph_spacing: f64,
    /// The tags of OpenType features. A minus sign before a tag switches that feature off.
    pub features: Vec<&'static str>,
    /// Whether Chinese and Japanese punctuation keeps its full width. A scene trims it by default.
    pub has_full_width_punctuation: bool,
    pub orientation: TextOrientation,
    pub alignment: LineAlignment,
    pub frame: TextFrame,
    pub transform: TextTransform,
    pub warp: Option<TextWarp>,
    /// The gamma by which the letters mix with their ground, unless they mix as other layers do.
    pub gamma: Option<f64>,
    pub stored: Option<StoredPixels>,
    /// The bounds of the old words as the file states them, after their warp and before their transform.
    pub stated_ink: Option<Rect>,
}

/// Neighbouring characters that share a style. They may include line breaks.
#[derive(Clone)]
pub(crate) struct TextStretch {
    pub words: String,
    /// An index into [`TextContent::spans`], unless the words have the layer's own style.
    pub span: Option<usize>,
}

/// The settings that both a layer and a span can have. A field that is `None` is inherited: a span takes the
/// layer's value, and a layer takes the scene's default.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct LetterStyle {
    pub fill: Option<HexColor>,
    /// The extra space after each letter, in the layer's em.
    pub letter_spacing: Option<f64>,
    pub case: Option<Transform>,
    pub faux_bold: Option<bool>,
    pub faux_italic: Option<bool>,
    pub underline: Option<bool>,
    pub strike: Option<bool>,
}

/// How a span differs from its layer. A field that is `None` is the same as the layer's.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct SpanStyle {
    pub letters: LetterStyle,
    pub font: Option<String>,
    /// The span's size, as a multiple of the layer's.
    pub size: Option<f64>,
    /// The distance from the baseline above, in the layer's em.
    pub leading: Option<f64>,
    /// How far the span lies above the baseline, in pixels.
    pub rise: Option<f64>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum TextOrientation {
    Horizontal,
    /// The text runs in columns, in which Latin letters and digits lie on their side.
    Vertical,
    /// The text runs in columns, in which every character is upright.
    VerticalUpright,
}

/// Where a line lies along its own direction. The start is the left of a row, and the top of a column.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum LineAlignment {
    Start,
    Center,
    End,
}

/// Where the words are set, before the layer's [`TextTransform`].
#[derive(Clone, Copy)]
pub(crate) enum TextFrame {
    /// Point text, whose lines break only where the words have a line break.
    Point {
        /// The point on the first baseline that the lines are aligned to.
        anchor: Point,
        room: TextRoom,
    },
    /// Paragraph text, which wraps in a box.
    Box {
        area: Rect,
        is_justified: bool,
        /// The indent of each paragraph's first line, in em.
        indent: f64,
    },
}

/// Where new words in point text may go.
#[derive(Clone, Copy)]
pub(crate) enum TextRoom {
    /// Nothing is known of the old words' surroundings, so new ones only shrink to stay in this area of the canvas.
    /// `None` stands for the whole canvas.
    Unknown(Option<Rect>),
    /// New words wrap and shrink to stay in `area`, which lies before the layer's [`TextTransform`].
    Found {
        area: Rect,
        /// The side of the old lines that other lines keep. The start is that of the first line.
        side: LineAlignment,
    },
}

/// What is left of a text's matrix once its size and its place are taken out. The steps apply in this order.
#[derive(Clone, Copy)]
pub(crate) struct TextTransform {
    /// Whether the top and the bottom change places.
    pub is_flipped: bool,
    /// A factor on the text's width.
    pub stretch: f64,
    /// How far the text leans to the right, in degrees.
    pub skew: f64,
    pub rotate: f64,
    /// The point that stays where it is.
    pub pivot: Point,
}

#[derive(Clone, Copy)]
pub(crate) struct TextWarp {
    pub shape: WarpShape,
    pub frame: WarpFrame,
}

/// The rectangle that a warp bends.
#[derive(Clone, Copy)]
pub(crate) enum WarpFrame {
    /// The scene chooses the rectangle from the words.
    Automatic,
    /// The rectangle is the same for any words.
    Fixed(Rect),
    /// The rectangle is as wide as the words. It reaches `above` their first baseline and `below` their last,
    /// in em.
    AroundBaselines { above: f64, below: f64 },
}

impl TextContent {
    pub fn characters(&self) -> impl Iterator<Item = char> {
        self.stretches.iter().flat_map(|stretch| stretch.words.chars())
    }

    /// Counts the lines that the text's own breaks make, up to the last that has a letter.
    pub fn line_count(&self) -> usize {
        self.characters().collect::<String>().trim_end().split('\n').count()
    }
}

impl TextOrientation {
    pub fn is_vertical(self) -> bool {
        self != Self::Horizontal
    }
}

impl TextTransform {
    /// Returns the map from where the words are set to the canvas.
    pub fn affine(self) -> Affine {
        let scale = Affine::scale_non_uniform(self.stretch, if self.is_flipped { -1.0 } else { 1.0 });
        let linear = Affine::skew(-self.skew.to_radians().tan(), 0.0) * scale;
        let pivot = self.pivot.to_vec2();
        rotation(self.rotate, self.pivot) * Affine::translate(pivot) * linear * Affine::translate(-pivot)
    }

    pub fn is_identity(self) -> bool {
        !self.is_flipped && self.stretch == 1.0 && self.skew == 0.0 && self.rotate == 0.0
    }
}
