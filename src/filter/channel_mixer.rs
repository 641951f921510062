//! Photoshop's Channel Mixer, which is a matrix and an offset.

use serde_json::json;

use super::color_models::{from_light, to_light};
use super::color_op::{ColorFunction, ColorOp, Rgb, dot};
use super::declare::{Step, filter};
use crate::error::{Result, Under};
use crate::keys::{Flag, Kind, Number, Reader, Value, parts};

filter! {
    /// Makes each channel anew from the three old ones.
    "channel-mixer", arguments = 1 {
        /// The new red's shares of the old red, green and blue. A fourth number is added to it.
        red(): Recipe = "1 0 0",
        /// The same for the new green.
        green(): Recipe = "0 1 0",
        /// The same for the new blue.
        blue(): Recipe = "0 0 1",
        /// Mixes linear light, as a change of colour space does.
        linear(): Flag = "false",
    }
}

/// Three shares and an offset, which may be left out.
struct Recipe;

type Share = Number<-10, 10>;

impl Kind for Recipe {
    type Out = [f64; 4];

    fn read(value: &Value, reader: &Reader<'_>) -> Result<[f64; 4]> {
        let parts = parts(value);
        if !matches!(parts.len(), 3 | 4) {
            return Err(value.expected("the shares of red, green and blue, and perhaps an offset"));
        }
        let mut recipe = [0.0; 4];
        for (index, part) in parts.iter().enumerate() {
            recipe[index] = Share::read(part, reader).under(index)?;
        }
        Ok(recipe)
    }

    fn schema() -> serde_json::Value {
        json!({ "type": ["array", "string"], "items": Share::schema(), "minItems": 3, "maxItems": 4 })
    }
}

impl Params {
    fn step(self) -> Result<Step> {
        let recipes = [self.red, self.green, self.blue];
        if !self.linear {
            return Ok(Step::Color(ColorOp::mixing(recipes)));
        }
        Ok(Step::Color(ColorOp::function(LightMixer {
            rows: recipes.map(|[red, green, blue, _]| [red as f32, green as f32, blue as f32]),
            offsets: recipes.map(|[.., offset]| offset as f32),
        })))
    }
}

/// A matrix and an offset in linear light.
#[derive(Clone, Copy)]
pub(super) struct LightMixer {
    pub rows: [[f32; 3]; 3],
    pub offsets: [f32; 3],
}

impl ColorFunction for LightMixer {
    #[inline(always)]
    fn at(&self, color: Rgb) -> Rgb {
        let light = to_light(color);
        from_light([
            dot(self.rows[0], light) + self.offsets[0],
            dot(self.rows[1], light) + self.offsets[1],
            dot(self.rows[2], light) + self.offsets[2],
        ])
    }
}
