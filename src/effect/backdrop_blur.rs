//! What lies below the layer, blurred, in place of itself inside the shape.

use super::channels::{interleave, mirrored_channel};
use super::context::EffectContext;
use super::declare::{Draw, Reach, effect};
use crate::error::Result;
use crate::geometry::Region;
use crate::keys::Radius;
use crate::mask::{Blur, Coverage, Sample};
use crate::paint::{Blend, PaintOp, PaintSource, Side};
use crate::picture::Canvas;

effect! {
    /// Frosted glass: blurs what is below the layer, which shows as far as its content is see-through.
    BackdropBlur "backdrop-blur", shorthand ["blur"], color (
        /// It tints the glass.
        "transparent"
    ) {
        /// Softness: a Gaussian with sigma = blur / 2.
        blur(length): Radius = "0.2em",
    }
}

impl Draw for Params {
    fn reach(&self) -> Reach {
        Reach { backdrop: Blur::new(self.blur).radius(), ..Reach::default() }
    }

    fn paint_ops(&self, context: &EffectContext<'_>) -> Result<Vec<PaintOp>> {
        Ok(vec![self.paint_op(context, Side::Inside)?])
    }

    fn backdrop_ops(&self, canvas: &mut Canvas, want: Region) -> Vec<PaintOp> {
        if self.blur == 0.0 {
            return Vec::new();
        }
        let (blur, held, is_opaque) = (Blur::new(self.blur), canvas.region(), canvas.known_opaque);
        let (pixels, opacity) = (canvas.pixmap_mut().data().as_chunks().0, self.opacity as f32);
        let frosted = interleave(want, is_opaque, |channel| {
            let sharp = mirrored_channel(pixels, held, channel, blur.needs(want));
            let soft: Coverage = blur.apply(&sharp, want);
            if opacity == 1.0 {
                return soft;
            }
            soft.zip(&sharp, want, move |soft, sharp| {
                u8::from_float(sharp.float() + (soft.float() - sharp.float()) * opacity)
            })
        });
        // See-through pixels would let the sharp ones show.
        let erase = PaintOp::new(PaintSource::Solid([1.0; 4]), Side::Inside).blended(1.0, Blend::Erase);
        let frosted = PaintOp::new(PaintSource::Pixels(frosted), Side::Inside);
        if is_opaque { vec![frosted] } else { vec![erase, frosted] }
    }
}
