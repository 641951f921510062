//! The difference between two blurred copies of the shape, moved opposite ways.

use super::caster::displaced_effect;
use super::context::EffectContext;
use super::contour::{Contour, Curve};
use super::declare::{Draw, Reach};
use super::shaping::Shaping;
use crate::error::Result;
use crate::keys::{Flag, Radius};
use crate::mask::{Blur, Field};
use crate::paint::{MaskMode, PaintOp, Side};

displaced_effect! {
    /// Folds of sheen inside the layer, which follow its shape.
    Satin "satin", shorthand ["offset", "blur"], color ("#00000066"), distance "0.06em" {
        /// Softness: a Gaussian with sigma = blur / 2.
        blur(length): Radius = "0.07em",
        /// Paints between the folds instead.
        invert(bool): Flag = "false",
        /// A curve that its strength is passed through: a name such as "ring", or points [[x, y], …] from 0 to 1.
        contour(into Contour): Curve,
        /// A curve that reshapes the blurred edge before the folds are made from it, as Photoshop's contour does.
        edge_contour(into Contour): Curve,
    }
}

impl Params {
    fn shaping(&self) -> Shaping<'_> {
        Shaping { contour: self.contour.as_ref(), noise: 0.0 }
    }
}

impl Draw for Params {
    fn reach(&self) -> Reach {
        Reach { radius: Blur::new(self.blur).radius() + self.offset().hypot(), ..Reach::default() }
    }

    fn paint_ops(&self, context: &EffectContext<'_>) -> Result<Vec<PaintOp>> {
        if !self.shaping().is_plain() || self.edge_contour.is_some() {
            let [ahead, behind] = [self.offset(), -self.offset()].map(|offset| {
                let edge =
                    context.input.shape.soft(0.0, Blur::new(self.blur).shifted(offset), context.inside());
                edge.map(|edge: Field| match &self.edge_contour {
                    Some(curve) => {
                        edge.map(context.inside(), |level| 255.0 * curve.at(level * (1.0 / 255.0)))
                    }
                    None => edge,
                })
            });
            let base = if self.invert { 255.0 } else { 0.0 };
            let sheen = ahead?.zip(&behind?, context.inside(), move |a, b| (base - (a - b).abs()).abs());
            let sheen = self.shaping().inner(&sheen, context.input.origin);
            return Ok(vec![self.paint_op(context, Side::Inside)?.masked(sheen, MaskMode::Direct)]);
        }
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
