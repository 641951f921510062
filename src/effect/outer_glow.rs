//! min(1, intensity · blur(grow(A, spread))), outside the shape.

use super::caster::Cast;
use super::declare::{Draw, Reach, effect};
use super::stage::{Bounds, Stage};
use crate::error::Result;
use crate::geometry::Region;
use crate::keys::{Number, Radius, Spread};
use crate::mask::Blur;
use crate::paint::{Coat, Reading, Side};

effect! {
    /// Light spilling out round the layer.
    OuterGlow "outer-glow", shorthand ["blur", "spread"], color ("#ffb833d9") {
        /// How far it spills: a Gaussian with sigma = blur / 2.
        blur(length): Radius = "0.25em",
        /// Thickens the shape before it is blurred.
        spread(length): Spread = "0",
        /// Multiplies the glow, up to full strength.
        intensity(number): Number<0, 100_000> = "1",
        /// Whether outer strokes and extrusion glow too.
        cast(Cast): Cast = "outline",
    }
}

impl Keys {
    fn blur(&self) -> Blur {
        Blur { gain: self.intensity as f32, ..Blur::new(self.blur) }
    }
}

impl Draw for Keys {
    fn reach(&self) -> Reach {
        Reach {
            radius: self.blur().radius() + self.spread.abs(),
            depth: self.spread.abs(),
            ..Reach::default()
        }
    }

    fn paints(&self, bounds: &Bounds) -> Region {
        self.blur().reach(self.cast.bounds(bounds).inflate(self.spread.max(0.0)))
    }

    fn coats(&self, stage: &Stage<'_>) -> Result<Vec<Coat>> {
        let (caster, stroke) = self.cast.shape(stage);
        let glow = caster.soft(stroke + self.spread, self.blur(), stage.seen(self.paints(&stage.bounds)))?;
        Ok(vec![self.coat(stage, Side::Outside)?.through(glow, Reading::Plain)])
    }
}
