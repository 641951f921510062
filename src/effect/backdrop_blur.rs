//! The backdrop blur: frosted glass, which replaces what lies below the shape with a blurred copy of it.
//!
//! As in CSS's `backdrop-filter`, the backdrop is mirrored in the sides of its canvas, so that the blur does not fade
//! there. Its channels are premultiplied, and are blurred one by one. The module `refraction` then bends the result.

use super::context::EffectContext;
use super::declare::{Draw, Reach, effect};
use super::refraction::Refraction;
use crate::error::Result;
use crate::geometry::Region;
use crate::keys::Radius;
use crate::mask::{Blur, Coverage, Sample};
use crate::paint::{Blend, PaintOp, PaintSource, Side};
use crate::picture::{Canvas, Patch, interleave, mirrored_channel};

effect! {
    /// Frosted glass: blurs what is below the layer, which shows as far as its content is see-through.
    BackdropBlur "backdrop-blur", shorthand ["blur"], color (
        /// It tints the glass.
        "transparent"
    ) {
        /// Softness: a Gaussian with sigma = blur / 2.
        blur(length): Radius = "0.2em",
        /// How far the glass's rounded rim shifts what is below it, as a lens does. The rim is about as wide.
        refraction(length): Radius = "0",
    }
}

impl Params {
    /// Returns the blurred backdrop all over `region`.
    fn frosted(&self, canvas: &mut Canvas, region: Region) -> Patch {
        let blur = Blur::new(self.blur);
        let opacity = self.opacity as f32;
        let whole = canvas.region();
        let is_opaque = canvas.known_opaque;
        let pixels = canvas.pixmap_mut().data().as_chunks().0;
        interleave(region, is_opaque, |channel| {
            if self.blur == 0.0 {
                return mirrored_channel(pixels, whole, channel, region);
            }
            let sharp = mirrored_channel(pixels, whole, channel, blur.needs(region));
            let soft: Coverage = blur.apply(&sharp, region);
            if opacity == 1.0 {
                return soft;
            }
            soft.zip(&sharp, region, move |soft, sharp| {
                u8::from_float(sharp.float() + (soft.float() - sharp.float()) * opacity)
            })
        })
    }

    /// Returns the lens, if the glass has one. A weak effect bends less, since a mix would show the backdrop twice.
    fn lens(&self) -> Option<Refraction> {
        (self.refraction > 0.0).then_some(Refraction { length: self.refraction, strength: self.opacity })
    }
}

impl Draw for Params {
    fn reach(&self) -> Reach {
        let for_lens = self.lens().map_or(0.0, Refraction::radius);
        Reach { backdrop_radius: Blur::new(self.blur).radius() + for_lens, ..Reach::default() }
    }

    /// The glass's tint is an ordinary operation, since it does not depend on the backdrop.
    fn paint_ops(&self, context: &EffectContext<'_>) -> Result<Vec<PaintOp>> {
        Ok(vec![self.paint_op(context, Side::Inside)?])
    }

    fn backdrop_ops(&self, canvas: &mut Canvas, shape: &Coverage, want: Region) -> Vec<PaintOp> {
        let frosted = match self.lens() {
            Some(lens) => lens.apply(&self.frosted(canvas, lens.needs(want)), shape, canvas.region(), want),
            None if self.blur == 0.0 => return Vec::new(),
            None => self.frosted(canvas, want),
        };
        let frosted = PaintOp::new(PaintSource::Pixels(frosted), Side::Inside);
        if canvas.known_opaque {
            return vec![frosted];
        }
        // The sharp backdrop would show through see-through pixels, and so is erased first.
        let erase = PaintOp::new(PaintSource::Solid([1.0; 4]), Side::Inside).blended(1.0, Blend::Erase);
        vec![erase, frosted]
    }
}
