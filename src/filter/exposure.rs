//! Exposure, as Photoshop has it, in light with a plain gamma of 2.2:
//!
//! ```text
//! clamp(channel ^ 2.2 · 2 ^ stops + offset) ^ (1 / (2.2 · gamma))
//! ```

use std::sync::Arc;

use super::color_op::ColorOp;
use super::declare::{Step, filter};
use super::kinds::Change;
use crate::error::Result;
use crate::keys::{Number, Scale};

const DISPLAY_GAMMA: f64 = 2.2;

filter! {
    /// Lets in more light or less, as a camera does.
    "exposure" {
        /// Each stop doubles the light, and each negative one halves it.
        stops(): Number<-20, 20> = "0",
        /// This much light is then added everywhere, which shows most in the shadows. White's light is 1.
        offset(): Change = "0",
        /// A gamma over 1 then lightens the middle tones.
        gamma(): Scale = "1",
    }
}

impl Params {
    fn step(self) -> Result<Step> {
        let gain = self.stops.exp2();
        let curve = move |value: f32| {
            let light = f64::from(value).powf(DISPLAY_GAMMA) * gain + self.offset;
            light.clamp(0.0, 1.0).powf(1.0 / (DISPLAY_GAMMA * self.gamma)) as f32
        };
        Ok(Step::Color(ColorOp::Curve(Arc::new(curve))))
    }
}
