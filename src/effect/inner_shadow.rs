//! The drop shadow of all that is not the shape, seen inside the shape.

use super::caster::displaced_effect;
use super::context::EffectContext;
use super::contour::{Contour, Curve};
use super::declare::{Draw, Reach};
use super::shaping::Shaping;
use crate::error::Result;
use crate::keys::{Fraction, Radius, Spread};
use crate::mask::Blur;
use crate::paint::{MaskMode, PaintOp, Side};

displaced_effect! {
    /// A shadow inside the layer, as if it were cut into the page.
    InnerShadow "inner-shadow", shorthand ["offset", "blur", "spread"], color ("#000000a6"), distance "0.04em" {
        /// Softness, as in CSS: a Gaussian with sigma = blur / 2.
        blur(length): Radius = "0.05em",
        /// Thickens the shadow before it is blurred.
        spread(length): Spread = "0",
        /// A curve that its strength is passed through: a name such as "ring", or points [[x, y], …] from 0 to 1.
        contour(into Contour): Curve,
        /// Grain, from 0 to 1.
        noise(number): Fraction = "0",
    }
}

impl Params {
    fn shaping(&self) -> Shaping<'_> {
        Shaping { contour: self.contour.as_ref(), noise: self.noise }
    }
}

impl Draw for Params {
    fn reach(&self) -> Reach {
        let depth = self.spread.abs();
        Reach {
            radius: Blur::new(self.blur).radius() + depth,
            travel: self.offset(),
            depth,
            ..Reach::default()
        }
    }

    fn paint_ops(&self, context: &EffectContext<'_>) -> Result<Vec<PaintOp>> {
        let (shape, blur, want) =
            (&context.input.shape, Blur::new(self.blur).shifted(self.offset()), context.inside());
        let op = self.paint_op(context, Side::Inside)?;
        if self.shaping().is_plain() {
            return Ok(vec![op.masked(shape.soft(-self.spread, blur, want)?, MaskMode::Inverted)]);
        }
        let shadow = shape.soft::<f32>(-self.spread, blur, want)?.map(want, |lit| 255.0 - lit);
        Ok(vec![op.masked(self.shaping().inner(&shadow, context.input.origin), MaskMode::Direct)])
    }
}
