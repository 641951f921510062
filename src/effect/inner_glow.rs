//! min(1, intensity · blur(grow(1 − A, spread))), inside the shape.

use super::context::EffectContext;
use super::declare::{Draw, Reach};
use super::glow::{burst, even_falloff, glow_effect};
use crate::error::Result;
use crate::keys::{Number, Radius, Spread, keywords};
use crate::mask::{Blur, Field, Sample};
use crate::paint::{MaskMode, PaintOp, Side};

keywords! {
    /// Where an inner glow is strongest.
    GlowSource, "source" { Edge = "edge", Center = "center", }
}

glow_effect! {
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
            radius: (Blur::new(self.blur).radius() + self.spread.abs()).max(self.depth()),
            depth: self.depth(),
            ..Reach::default()
        }
    }

    fn paint_ops(&self, context: &EffectContext<'_>) -> Result<Vec<PaintOp>> {
        let (shape, want) = (&context.input.shape, context.inside());
        let core: Field = match self.precise {
            true => even_falloff(shape, -self.spread, -self.blur, want)?.map(want, |lost| 255.0 - lost),
            false => shape.soft(-self.spread, Blur::new(self.blur), want)?,
        };
        let intensity = self.intensity as f32;
        if !self.shaping().is_plain() || self.burst {
            let (base, sign) = if self.source == GlowSource::Center { (255.0, -1.0) } else { (0.0, 1.0) };
            let glow = core.map(core.region(), move |core| base + sign * (255.0 - core) * intensity);
            let glow = self.shaping().inner(&glow, context.input.origin);
            return Ok(vec![
                match self.burst.then(|| burst(&self.color, &glow, self.blur, context)).flatten() {
                    Some(colors) => PaintOp::new(colors, Side::Inside).blended(self.opacity, self.blend),
                    None => self.paint_op(context, Side::Inside)?.masked(glow, MaskMode::Direct),
                },
            ]);
        }
        let glow = core.map(core.region(), move |core| u8::from_float((255.0 - core) * intensity));
        let mode = if self.source == GlowSource::Center { MaskMode::Inverted } else { MaskMode::Direct };
        Ok(vec![self.paint_op(context, Side::Inside)?.masked(glow, mode)])
    }
}
