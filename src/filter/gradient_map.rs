//! The gradient map, which makes duotones.

use std::sync::Arc;

use super::color_op::ColorOp;
use super::declare::{Step, filter};
use crate::error::Result;
use crate::keys::{Kind, Reader, Value, resolves_to_itself, text_schema};
use crate::paint::Gradient;

filter! {
    /// Replaces each colour by a gradient's colour at its luma, 0.3 R + 0.59 G + 0.11 B.
    "gradient-map" {
        /// The colours from dark to light, as the stops of a CSS gradient: "navy, tomato 60%, gold". A gradient's table will do.
        stops(): Stops = "black, white",
    }
}

/// The inside of a `linear-gradient()`, or a table that has the key `gradient`.
#[derive(Clone)]
struct Stops(Arc<Gradient>);

resolves_to_itself!(Stops);

impl Kind for Stops {
    type Out = Self;

    fn read(value: &Value, reader: &Reader<'_>) -> Result<Self> {
        if value.is_table() {
            return Ok(Self(Gradient::from_table(value, reader)?.into()));
        }
        let stops =
            value.text().ok_or_else(|| value.expected("colours such as \"navy, tomato 60%, gold\""))?;
        Ok(Self(Gradient::parse(&format!("linear-gradient({stops})"), reader)?.into()))
    }

    fn schema() -> serde_json::Value {
        let table = serde_json::json!({ "type": "object", "required": ["gradient"] });
        serde_json::json!({ "anyOf": [text_schema(r"[\s\S]+,[\s\S]+"), table] })
    }
}

impl Params {
    fn step(self) -> Result<Step> {
        let (premultiplied_at, cost) = self.stops.0.ramp();
        let map = move |luma: f32| {
            let [r, g, b, alpha] = premultiplied_at(luma);
            let [r, g, b] =
                [r, g, b].map(|channel| if alpha > 0.0 { (channel / alpha).min(1.0) } else { 0.0 });
            [r, g, b, alpha]
        };
        Ok(Step::Color(ColorOp::Map(Arc::new(map), cost)))
    }
}
