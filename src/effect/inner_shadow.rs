//! The drop shadow of all that is not the shape, seen inside the shape.

use super::caster::displaced_effect;
use super::context::EffectContext;
use super::declare::{Draw, Reach};
use crate::budget::Cost;
use crate::error::Result;
use crate::keys::{Radius, Spread};
use crate::mask::Blur;
use crate::paint::{MaskMode, PaintOp, Side};

displaced_effect! {
    /// A shadow inside the layer, as if it were cut into the page.
    InnerShadow "inner-shadow", shorthand ["offset", "blur", "spread"], color ("#000000a6"), distance "0.04em" {
        /// Softness, as in CSS: a Gaussian with sigma = blur / 2.
        blur(length): Radius = "0.05em",
        /// Thickens the shadow before it is blurred.
        spread(length): Spread = "0",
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

    fn cost(&self) -> Cost {
        Cost::new(2.5, 1.0, 3.0)
    }

    fn paint_ops(&self, context: &EffectContext<'_>) -> Result<Vec<PaintOp>> {
        let lit = context.input.shape.soft(
            -self.spread,
            Blur::new(self.blur).shifted(self.offset()),
            context.inside(),
        )?;
        Ok(vec![self.paint_op(context, Side::Inside)?.masked(lit, MaskMode::Inverted)])
    }
}
