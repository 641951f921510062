//! The difference between two blurred copies of the shape, moved opposite ways.

use super::caster::displaced_effect;
use super::context::EffectContext;
use super::declare::{Draw, Reach};
use crate::budget::Cost;
use crate::error::Result;
use crate::keys::{Flag, Radius};
use crate::mask::Blur;
use crate::paint::{MaskMode, PaintOp, Side};

displaced_effect! {
    /// Folds of sheen inside the layer, which follow its shape.
    Satin "satin", shorthand ["offset", "blur"], color ("#00000066"), distance "0.06em" {
        /// Softness: a Gaussian with sigma = blur / 2.
        blur(length): Radius = "0.07em",
        /// Paints between the folds instead.
        invert(bool): Flag = "false",
    }
}

impl Draw for Params {
    fn reach(&self) -> Reach {
        Reach { radius: Blur::new(self.blur).radius() + self.offset().hypot(), ..Reach::default() }
    }

    fn cost(&self) -> Cost {
        Cost::new(5.5, 1.0, 5.0)
    }

    fn paint_ops(&self, context: &EffectContext<'_>) -> Result<Vec<PaintOp>> {
        let copy = |offset| {
            context.input.shape.soft::<u8>(0.0, Blur::new(self.blur).shifted(offset), context.inside())
        };
        let sheen = copy(self.offset())?.zip(&copy(-self.offset())?, context.inside(), u8::abs_diff);
        Ok(vec![
            self.paint_op(context, Side::Inside)?
                .masked(sheen, if self.invert { MaskMode::Inverted } else { MaskMode::Direct }),
        ])
    }
}
