//! min(1, intensity · blur(grow(A, spread))), outside the shape.

use super::caster::Cast;
use super::context::{Bounds, EffectContext};
use super::declare::{Draw, Reach};
use super::glow::{burst, even_falloff, glow_effect};
use crate::error::Result;
use crate::geometry::Region;
use crate::keys::{Number, Radius, Spread};
use crate::mask::Blur;
use crate::paint::{MaskMode, PaintOp, Side};

/// A gradient shows in full, but for the faintest part of the glow, where it fades out whatever its last colour.
const BURST_GAIN: u8 = 10;

glow_effect! {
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
    }
}

impl Params {
    fn blur(&self) -> Blur {
        Blur { gain: self.intensity as f32, ..Blur::new(self.blur) }
    }
}

impl Draw for Params {
    fn reach(&self) -> Reach {
        Reach {
            radius: (self.blur().radius() + self.spread.abs()).max(self.depth()),
            depth: self.depth(),
            ..Reach::default()
        }
    }

    fn paint_bounds(&self, bounds: &Bounds) -> Region {
        let gain = self.blur().gain * if self.burst { BURST_GAIN.into() } else { 1.0 };
        let margin = if self.precise { 1.0 } else { 0.0 };
        Blur { gain, ..self.blur() }.reach(self.cast.bounds(bounds).inflate(self.spread.max(0.0) + margin))
    }

    fn paint_ops(&self, context: &EffectContext<'_>) -> Result<Vec<PaintOp>> {
        let (caster, stroke) = self.cast.shape(context);
        let (growth, want) = (stroke + self.spread, context.seen(self.paint_bounds(&context.bounds)));
        let glow = if self.precise {
            let gain = self.blur().gain;
            let falloff = even_falloff(caster, growth, self.blur, want)?.map(want, move |level| level * gain);
            self.shaping().ending(&falloff, context.input.origin)
        } else {
            self.shaping().outer(caster, growth, self.blur(), want, context.input.origin)?
        };
        let Some(colors) = self.burst.then(|| burst(&self.color, &glow, self.blur, context)).flatten() else {
            return Ok(vec![self.paint_op(context, Side::Outside)?.masked(glow, MaskMode::Direct)]);
        };
        let mask = glow.map(want, |level| level.saturating_mul(BURST_GAIN));
        let op = PaintOp::new(colors, Side::Outside).blended(self.opacity, self.blend);
        Ok(vec![op.masked(mask, MaskMode::Direct)])
    }
}
