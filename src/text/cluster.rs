//! The unit in which shaped text is measured and moved.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use icu_properties::props::Script;

use super::skyline::Skyline;
use crate::font::Face;
use crate::geometry::{Affine, Rect, Vec2};
use crate::mask::Outline;

pub(super) const SOFT_HYPHEN: char = '\u{ad}';

/// Glyphs that move together. Lengths are in the layer's em, from the cluster's left end on the baseline.
/// A column is a line turned clockwise, whose baseline runs down its middle.
#[derive(Clone)]
pub(super) struct Cluster {
    pub bytes: Range<usize>,
    pub style: usize,
    pub script: Script,
    pub level: u8,
    /// Picks the hyphen or ellipsis that may follow it.
    pub context: usize,
    pub face: Arc<Face>,
    pub glyphs: Vec<(u32, Vec2)>,
    /// Takes a glyph's em to the layer's, before its offset.
    pub glyph_transform: Affine,
    pub advance: f64,
    /// What it gives up of its advance at a line's left end, and at its right end.
    pub trim: [f64; 2],
    pub ink: Option<Rect>,
    /// A space that vanishes at a wrap.
    pub blank: bool,
    /// Letter spacing follows it. That would tear joined scripts apart.
    pub spaced: bool,
    /// Its script ties letters together, so on a curve it bends and does not turn as a whole.
    pub joined: bool,
    /// It stands upright in a column, so its own left is the line's bottom.
    pub upright: bool,
    pub skyline: OnceLock<Skyline>,
}

impl Cluster {
    /// Takes the em of the glyph at this offset to the cluster.
    pub fn place(&self, offset: Vec2) -> Affine {
        self.glyph_transform.then_translate(offset)
    }

    /// Moves its glyphs, and leaves its advance.
    pub fn transform(&mut self, transform: Affine) {
        for (_, offset) in &mut self.glyphs {
            *offset = (transform * offset.to_point()).to_vec2();
        }
        self.glyph_transform = transform.with_translation(Vec2::ZERO) * self.glyph_transform;
        self.ink = self.ink.map(|ink| transform.transform_rect_bbox(ink));
    }

    /// Takes it from its column's coordinates to those of the line that the column is.
    pub fn stand_upright(&mut self) {
        self.transform(Affine::new([0.0, -1.0, 1.0, 0.0, 0.0, 0.0]));
        (self.upright, self.joined) = (true, false);
    }

    /// It is traced when first asked for, since few clusters come near another line.
    pub fn skyline(&self) -> &Skyline {
        /// In pixels to the em, which makes outlines good to a thousandth of an em.
        const DETAIL: f64 = 8.0;
        /// The share of an emoji's picture, on each side, that is usually empty.
        const EMOJI_MARGIN: f64 = 0.04;
        let outline = |&(id, offset): &(u32, Vec2)| {
            let ink = self.face.ink(id)?;
            let outline = match self.face.is_colored(id) {
                true => Outline::rectangle(ink.inset(-EMOJI_MARGIN * ink.height())).into(),
                // Drawing reports a glyph that cannot be read.
                false => self.face.outline(id, DETAIL).ok()?,
            };
            Some(outline.transformed(self.place(offset)))
        };
        self.skyline.get_or_init(|| {
            let outlines: Vec<_> = self.glyphs.iter().filter_map(outline).collect();
            Skyline::new(self.ink.unwrap_or_default(), outlines.iter().flat_map(Outline::lines))
        })
    }
}
