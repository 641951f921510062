//! min(1, intensity · blur(grow(1 − A, spread))), inside the shape.

use super::declare::{Draw, Reach, effect};
use super::stage::Stage;
use crate::error::Result;
use crate::keys::{Number, Radius, Spread, keywords};
use crate::mask::{Blur, Field, Sample};
use crate::paint::{Coat, Reading, Side};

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
        intensity(number): Number<0, 100_000> = "1",
        /// Where it is strongest.
        source(GlowSource): GlowSource = "edge",
    }
}

impl Draw for Keys {
    fn reach(&self) -> Reach {
        Reach {
            radius: Blur::new(self.blur).radius() + self.spread.abs(),
            depth: self.spread.abs(),
            ..Reach::default()
        }
    }

    fn coats(&self, stage: &Stage<'_>) -> Result<Vec<Coat>> {
        let core: Field = stage.layer.shape.soft(-self.spread, Blur::new(self.blur), stage.inside())?;
        let intensity = self.intensity as f32;
        let glow = core.map(core.region(), move |core| u8::from_float((255.0 - core) * intensity));
        let reading = if self.source == GlowSource::Center { Reading::Inverted } else { Reading::Plain };
        Ok(vec![self.coat(stage, Side::Inside)?.through(glow, reading)])
    }
}
