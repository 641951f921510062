//! min(1, intensity · blur(grow(1 − A, spread))), inside the shape.

use super::context::EffectContext;
use super::declare::{Draw, Reach, effect};
use crate::budget::Cost;
use crate::error::Result;
use crate::keys::{Number, Radius, Spread, keywords};
use crate::mask::{Blur, Field, Sample};
use crate::paint::{MaskMode, PaintOp, Side};

keywords! {
    /// Where an inner glow is strongest.
    GlowSource, "source" { Edge = "edge", Center = "center", }
}

effect! {
    /// Light spilling in from the layer's edge, or out from its middle.
    InnerGlow "inner-glow", shorthand ["blur", "spread"], color ("#fff6d6") {
        /// How far it spills: a Gaussian with sigma = blur / 2.
        blur(length): Radius = "0.06em",
        /// How far in from the edge it is at full strength before it is blurred.
        spread(length): Spread = "0",
        /// Multiplies the glow, up to full strength.
        intensity(number): Number<0, 100> = "1",
        /// Where it is strongest.
        source(GlowSource): GlowSource = "edge",
    }
}

impl Draw for Params {
    fn reach(&self) -> Reach {
        Reach {
            radius: Blur::new(self.blur).radius() + self.spread.abs(),
            depth: self.spread.abs(),
            ..Reach::default()
        }
    }

    fn cost(&self) -> Cost {
        Cost::new(4.0, 1.0, 7.0)
    }

    fn paint_ops(&self, context: &EffectContext<'_>) -> Result<Vec<PaintOp>> {
        let core: Field = context.input.shape.soft(-self.spread, Blur::new(self.blur), context.inside())?;
        let intensity = self.intensity as f32;
        let glow = core.map(core.region(), move |core| u8::from_float((255.0 - core) * intensity));
        let mode = if self.source == GlowSource::Center { MaskMode::Inverted } else { MaskMode::Direct };
        Ok(vec![self.paint_op(context, Side::Inside)?.masked(glow, mode)])
    }
}
