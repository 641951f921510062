//! Tells whether a picture holds a shape in its alpha or in its brightness.

use super::pixels::Picture;
use super::source::{Origin, StoredPicture};
use super::store::Store;
use crate::budget;
use crate::error::Result;
use crate::geometry::Region;
use crate::limits::Limits;

/// An SVG is judged from a drawing of this many pixels a side.
const SVG_SIDE: u32 = 256;

/// What varies from one place in a picture or a paint to another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Tones {
    /// Some part is see-through.
    SeeThrough,
    /// All of it is one opaque colour.
    Flat,
    /// All of it is opaque, in more than one colour.
    Opaque,
}

impl Tones {
    fn of(picture: &Picture) -> Self {
        if !picture.opaque() {
            return Self::SeeThrough;
        }
        let pixels = picture.pixmap().data().as_chunks::<4>().0;
        if pixels.iter().all(|pixel| *pixel == pixels[0]) { Self::Flat } else { Self::Opaque }
    }
}

impl Store {
    /// Judges all of a picture that is about to be drawn, so that no crop changes the answer. In a dry run the answer
    /// means nothing.
    pub fn tones(&self, source: &StoredPicture, limits: &Limits) -> Result<Tones> {
        let may_read = match &source.origin {
            Origin::Svg(svg) => budget::charge(svg.cost(svg.size().to_rect(), svg_pixels())),
            _ => self.charge_decoding(source, limits)?,
        };
        if may_read { budget::uncounted(|| self.tones_once(source, limits)) } else { Ok(Tones::SeeThrough) }
    }

    pub(super) fn tones_once(&self, source: &StoredPicture, limits: &Limits) -> Result<Tones> {
        self.tones.get_or_make(source.key(), || {
            let picture = match &source.origin {
                Origin::Svg(svg) => svg.draw(svg.size().to_rect(), svg_pixels()),
                _ => self.decoded(source, limits)?,
            };
            Ok((Tones::of(&picture), 1))
        })
    }
}

fn svg_pixels() -> Region {
    Region::sized(SVG_SIDE, SVG_SIDE)
}
