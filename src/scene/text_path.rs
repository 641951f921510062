//! Reading the keys that set text on a curve: `path`, `path_offset` and `arc_radius`.

use kurbo::BezPath;
use serde_json::json;

use super::figure::{PATH_PATTERN, read_path};
use crate::error::Result;
use crate::geometry::Affine;
use crate::keys::{
    CANVAS_UNITS, Dimension, Em, Kind, Numeric, PIXEL_UNITS, Reader, Resolve, Value, quantity, text_schema,
};
use crate::text::PathOffset;

/// A radius under this many of the scene's pixels counts as 0, round which no text can bend.
const MIN_RADIUS: f64 = 0.01;

/// Reads SVG path data into canvas pixels.
pub(crate) struct PathData;

impl Kind for PathData {
    type Out = BezPath;

    fn read(value: &Value, reader: &Reader<'_>) -> Result<BezPath> {
        let data =
            value.text().ok_or_else(|| value.expected("SVG path data such as \"M0 90Q100 0 200 90\""))?;
        Ok(Affine::scale(reader.scale) * read_path(data, reader.limits.length)?)
    }

    fn schema() -> serde_json::Value {
        let mut schema = text_schema(PATH_PATTERN);
        schema["examples"] = json!(["M10 50Q50 0 90 50"]);
        schema
    }
}

impl Kind for PathOffset {
    type Out = Self;

    fn read(value: &Value, reader: &Reader<'_>) -> Result<Self> {
        match quantity(value, &["%"]) {
            Some((percent @ -1e4..=1e4, "%")) => Ok(Self { share: percent / 100.0, ..Self::default() }),
            Some((_, "%")) => Err(value.expected("at most 10000% either way")),
            _ => Ok(Self { length: Dimension::read(value, reader)?, share: 0.0 }),
        }
    }

    fn schema() -> serde_json::Value {
        let mut schema = Numeric::new(CANVAS_UNITS).or(&["none", "normal"]).schema();
        schema["examples"] = json!([40, "25%"]);
        schema
    }
}

/// Reads `arc_radius` into pixels. It cannot be in em, because a fitted size depends on the radius.
pub(crate) struct ArcRadius;

impl Kind for ArcRadius {
    type Out = f64;

    fn read(value: &Value, reader: &Reader<'_>) -> Result<f64> {
        let radius = Dimension::read(value, reader)?.resolve(Em::new(None, reader.limits))?;
        if radius.abs() < MIN_RADIUS * reader.scale {
            return Err(value.expected("a radius other than 0"));
        }
        Ok(radius)
    }

    fn schema() -> serde_json::Value {
        let mut schema = Numeric::new(PIXEL_UNITS).schema();
        schema["not"] = json!({ "enum": [0, "0"] });
        schema
    }
}
