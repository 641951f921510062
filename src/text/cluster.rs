//! Clusters, the units in which shaped text is measured and moved.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use icu_properties::props::Script;

use super::annotations::Annotations;
use super::skyline::Skyline;
use crate::font::Face;
use crate::geometry::{Affine, Rect, Vec2};
use crate::mask::Outline;

/// This invisible character marks where a word may break, with a hyphen.
pub(super) const SOFT_HYPHEN: char = '\u{ad}';
/// This invisible character marks where a word may break, with no hyphen.
pub(super) const ZERO_WIDTH_SPACE: char = '\u{200b}';

/// This quarter turn anticlockwise takes what stands upright in a column to the coordinates of a line.
pub(super) const UPRIGHT: Affine = Affine::new([0.0, -1.0, 1.0, 0.0, 0.0, 0.0]);

/// Glyphs that move together. Lengths are in the layer's em, from the cluster's left end on the baseline. A
/// column is a line turned clockwise, whose baseline runs down the column's middle.
#[derive(Clone)]
pub(super) struct Cluster {
    /// The cluster's bytes in the whole text.
    pub bytes: Range<usize>,
    /// The index of the style of the cluster's first character.
    pub style: usize,
    pub script: Script,
    /// The embedding level from the Unicode Bidirectional Algorithm, which is odd for right-to-left text.
    pub bidi_level: u8,
    /// The context in [`Endings`](super::endings::Endings) of the hyphen or ellipsis that may follow the cluster.
    pub ending_context: usize,
    pub face: Arc<Face>,
    /// Each glyph's id, and the offset of its origin.
    pub glyphs: Vec<(u32, Vec2)>,
    /// This transform takes a glyph's own em to the layer's em, before the glyph's offset is added.
    pub glyph_transform: Affine,
    pub advance: f64,
    /// How much of its advance the cluster gives up at a line's left end, and at a line's right end.
    pub trim: [f64; 2],
    /// The cluster's own baseline lies this far above its line's. The glyphs and the ink have been moved already.
    pub rise: f64,
    /// The bounds of the glyphs and of the annotations.
    pub ink: Option<Rect>,
    pub annotations: Option<Box<Annotations>>,
    /// Whether the cluster is of the same base of ruby as the one before it, and so must stay beside that one.
    pub continues_base: bool,
    /// Whether the cluster is a space that vanishes where a line wraps.
    pub blank: bool,
    /// Whether letter spacing follows the cluster. It does not follow a cursive letter or an invisible character.
    pub spaced: bool,
    /// Whether the cluster is tied to its neighbours. On a curve it then bends, instead of turning as a whole.
    pub joined: bool,
    /// Whether the cluster stands upright in a column. Its own left side is then the line's bottom.
    pub upright: bool,
    /// This caches [`Self::skyline()`].
    pub skyline: OnceLock<Skyline>,
}

impl Cluster {
    pub fn is_right_to_left(&self) -> bool {
        self.bidi_level % 2 == 1
    }

    /// Returns the transform from the em of the glyph at this offset to the cluster's coordinates.
    pub fn place(&self, offset: Vec2) -> Affine {
        self.glyph_transform.then_translate(offset)
    }

    /// Transforms the glyphs and the ink. The advance stays as it is.
    pub fn transform(&mut self, transform: Affine) {
        for (_, offset) in &mut self.glyphs {
            *offset = (transform * offset.to_point()).to_vec2();
        }
        self.glyph_transform = transform.with_translation(Vec2::ZERO) * self.glyph_transform;
        self.ink = self.ink.map(|ink| transform.transform_rect_bbox(ink));
        if let Some(annotations) = &mut self.annotations {
            annotations.transform(transform);
        }
    }

    /// Adds empty room on the cluster's left and on its right.
    pub fn pad(&mut self, left: f64, right: f64) {
        self.transform(Affine::translate((left, 0.0)));
        self.advance += left + right;
    }

    /// Takes the cluster from its column's coordinates to those of a line. The turn is anticlockwise, so the
    /// cluster is upright again once the line is turned into a column.
    pub fn stand_upright(&mut self) {
        self.transform(UPRIGHT);
        self.upright = true;
        self.joined = false;
    }

    /// Returns the skyline of the cluster's own glyphs. It is traced when it is first needed, because few clusters come near
    /// another line.
    pub fn skyline(&self) -> &Skyline {
        /// Glyphs are flattened as for this many pixels to the em, which is accurate to about a thousandth of
        /// an em.
        const DETAIL: f64 = 8.0;
        /// This share of an emoji's picture, on each side, is usually empty.
        const EMOJI_MARGIN: f64 = 0.04;
        let outline = |&(id, offset): &(u32, Vec2)| {
            let ink = self.face.ink(id)?;
            let outline = if self.face.is_colored(id) {
                Outline::rectangle(ink.inset(-EMOJI_MARGIN * ink.height())).into()
            } else {
                // A glyph that cannot be read is left out here, and is reported when it is drawn.
                self.face.outline(id, DETAIL).ok()?
            };
            Some(outline.transformed(self.place(offset)))
        };
        self.skyline.get_or_init(|| {
            let outlines: Vec<_> = self.glyphs.iter().filter_map(outline).collect();
            Skyline::new(self.letter_ink().unwrap_or_default(), outlines.iter().flat_map(Outline::lines))
        })
    }
}
