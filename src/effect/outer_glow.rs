//! min(1, intensity · blur(grow(A, spread))), outside the shape.

use super::caster::Cast;
use super::context::{Bounds, EffectContext};
use super::contour::{Contour, Curve};
use super::declare::{Draw, Reach, effect};
use super::shaping::Shaping;
use crate::budget::Cost;
use crate::error::Result;
use crate::geometry::Region;
use crate::keys::{Fraction, Number, Radius, Spread};
use crate::mask::Blur;
use crate::paint::{MaskMode, PaintOp, Side};

effect! {
    /// Light spilling out round the layer.
    OuterGlow "outer-glow", shorthand ["blur", "spread"], color ("#ffb833d9") {
        /// How far it spills: a Gaussian with sigma = blur / 2.
        blur(length): Radius = "0.25em",
        /// Thickens the shape before it is blurred.
        spread(length): Spread = "0",
        /// Multiplies the glow, up to full strength.
        intensity(number): Number<0, 100> = "1",
        /// Whether outer strokes and extrusion glow too.
        cast(Cast): Cast = "outline",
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

    fn blur(&self) -> Blur {
        Blur { gain: self.intensity as f32, ..Blur::new(self.blur) }
    }
}

impl Draw for Params {
    fn reach(&self) -> Reach {
        Reach {
            radius: self.blur().radius() + self.spread.abs(),
            depth: self.spread.abs(),
            ..Reach::default()
        }
    }

    fn paint_bounds(&self, bounds: &Bounds) -> Region {
        self.blur().reach(self.cast.bounds(bounds).inflate(self.spread.max(0.0)))
    }

    fn cost(&self) -> Cost {
        Cost::new(2.5, 1.0, 3.0) + self.shaping().cost()
    }

    fn paint_ops(&self, context: &EffectContext<'_>) -> Result<Vec<PaintOp>> {
        let (caster, stroke) = self.cast.shape(context);
        let glow = self.shaping().outer(
            caster,
            stroke + self.spread,
            self.blur(),
            context.seen(self.paint_bounds(&context.bounds)),
            context.input.origin,
        )?;
        Ok(vec![self.paint_op(context, Side::Outside)?.masked(glow, MaskMode::Direct)])
    }
}
