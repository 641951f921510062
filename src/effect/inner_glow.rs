//! The inner glow: light that spills in from the shape's edge, or out from its middle.
//!
//! It is the outer glow of all that is not the shape. With A the shape's coverage, and since a blur is linear,
//!
//! ```text
//! blur(grow(1 − A, spread)) = 1 − blur(grow(A, −spread))
//! ```
//!
//! The last term is the *core*, which needs no pixels beyond the shape's own. The glow's mask is
//! `min(1, intensity · (1 − core))`, or one less that for a glow from the centre. It is painted only inside the shape.

use super::context::EffectContext;
use super::declare::{Draw, Reach};
use super::glow::{even_falloff, glow_effect};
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

impl Params {
    /// Returns the core, in levels.
    fn core(&self, context: &EffectContext<'_>) -> Result<Field> {
        let shape = &context.input.shape;
        let want = context.inside();
        if self.precise {
            Ok(even_falloff(shape, -self.spread, -self.blur, want)?.map(want, |lost| 255.0 - lost))
        } else {
            shape.soft(-self.spread, Blur::new(self.blur), want)
        }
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
        let core = self.core(context)?;
        let intensity = self.intensity as f32;
        let is_from_centre = self.source == GlowSource::Center;
        if self.shaping().is_plain() && !self.burst {
            let from_edge = core.map(core.region(), move |core| u8::from_float((255.0 - core) * intensity));
            let mode = if is_from_centre { MaskMode::Inverted } else { MaskMode::Direct };
            return Ok(vec![self.paint_op(context, Side::Inside)?.masked(from_edge, mode)]);
        }

        // A contour or a gradient acts on the glow as it shows, so here the compositor cannot do the inverting.
        let (base, sign) = if is_from_centre { (255.0, -1.0) } else { (0.0, 1.0) };
        let glow = core.map(core.region(), move |core| base + sign * (255.0 - core) * intensity);
        let glow = self.shaping().inner(&glow, context.input.origin);
        let op = match self.burst_colors(&glow, context) {
            Some(colors) => PaintOp::new(colors, Side::Inside).blended(self.opacity, self.blend),
            None => self.paint_op(context, Side::Inside)?.masked(glow, MaskMode::Direct),
        };
        Ok(vec![op])
    }
}
