//! Reads a paint as a mask, by its alpha or by its luma.

use super::fill::{Fill, PaintContext};
use super::gradient_syntax::Gradient;
use crate::error::Result;
use crate::geometry::Region;
use crate::keys::keywords;
use crate::mask::Coverage;
use crate::picture::{ALPHA, Tones};

keywords! {
    /// What of a mask's paint says how much of the layer shows.
    MaskChannel, "mask mode" {
        /// The luma, if the paint is opaque everywhere and is not one flat colour. Otherwise the alpha.
        Auto = "auto",
        Alpha = "alpha",
        /// The luma times the alpha: white shows, and black hides.
        Luminance = "luminance",
    }
}

impl PaintContext<'_> {
    /// Returns how much a `paint` lets through at each pixel of `region`, which is not empty.
    pub fn mask(&self, paint: &Fill, mode: MaskChannel, region: Region) -> Result<Coverage> {
        let is_by_luma = match mode {
            MaskChannel::Auto => self.tones(paint)? == Tones::Opaque,
            MaskChannel::Alpha => false,
            MaskChannel::Luminance => true,
        };
        let pixels = self.source(paint, region)?.to_canvas(region).finish();
        Ok(if is_by_luma { pixels.picture.luma().relabelled(region) } else { pixels.channel(ALPHA) })
    }

    /// Judges all of a paint, and not the part that is drawn, so that a mask keeps its meaning as its layer moves.
    fn tones(&self, paint: &Fill) -> Result<Tones> {
        Ok(match paint {
            Fill::Color([.., 1.0]) => Tones::Flat,
            Fill::Color(_) => Tones::SeeThrough,
            Fill::Gradient { gradient, .. } => gradient_tones(gradient),
            Fill::Pattern(pattern) => pattern.tones(),
            Fill::Picture(picture) => self.pictures.tones(&picture.source, self.budget.limits())?,
            Fill::List(paints) => {
                let mut tones = Tones::SeeThrough;
                for paint in paints.iter() {
                    tones = match self.tones(paint)? {
                        Tones::SeeThrough if tones == Tones::SeeThrough => tones,
                        // What is see-through makes a pattern on the opaque paint below it.
                        Tones::SeeThrough => Tones::Opaque,
                        covering => covering,
                    };
                }
                tones
            }
        })
    }
}

fn gradient_tones(gradient: &Gradient) -> Tones {
    let colors: Vec<_> = gradient.stops.iter().filter_map(|stop| stop.color).collect();
    if colors.iter().any(|[.., alpha]| *alpha < 1.0) {
        Tones::SeeThrough
    } else if colors.iter().all(|color| *color == colors[0]) {
        Tones::Flat
    } else {
        Tones::Opaque
    }
}
