//! The value of `shape`.

use kurbo::BezPath;
use serde_json::json;

use crate::error::{Error, Result, quoted};
use crate::keys::{Data, Kind, Reader, Value, choice};
use crate::mask::Mask;

#[derive(Clone)]
pub(crate) enum Figure {
    Rect,
    Ellipse,
    Path(BezPath),
    Mask(Mask),
}

impl Kind for Figure {
    type Out = Self;

    fn read(value: &Value, reader: &Reader<'_>) -> Result<Self> {
        match &value.data {
            Data::Mask(mask) => Ok(Self::Mask(mask.clone())),
            Data::Text(data)
                if data.trim_start().starts_with(['M', 'm'])
                    && data.contains(|c: char| c.is_ascii_digit()) =>
            {
                // An arc's pieces are counted by its radius, so numbers are bounded before they are parsed.
                for number in data.split(|c: char| {
                    c != 'e' && c != 'E' && c.is_alphabetic() || c == ',' || c.is_whitespace()
                }) {
                    if let Some((_, exponent)) =
                        number.split_once(['e', 'E']).filter(|(_, exponent)| !exponent.starts_with('-'))
                    {
                        reader
                            .limits
                            .length
                            .check(10f64.powf(exponent.parse().unwrap_or(f64::INFINITY)), || {
                                quoted(number)
                            })?;
                    }
                    let digits = number
                        .split(['-', '+'])
                        .map(|part| part.split('.').next().unwrap_or_default().len())
                        .max();
                    reader
                        .limits
                        .length
                        .check(10f64.powi(digits.unwrap_or(0) as i32 - 12), || quoted(number))?;
                }
                let path = BezPath::from_svg(data).map_err(|cause| {
                    Error::invalid(format!("cannot read the path {}: {cause}", quoted(data)))
                })?;
                let bounds = path.control_box();
                let farthest = if path.is_finite() {
                    bounds.x0.abs().max(bounds.x1.abs()).max(bounds.y0.abs()).max(bounds.y1.abs())
                } else {
                    f64::INFINITY
                };
                reader.limits.length.check(farthest, || "a coordinate of the path".into())?;
                Ok(Self::Path(path))
            }
            _ => {
                let named = choice(value, "shape", &["rect", "ellipse"])
                    .map_err(|error| error.adding(", or SVG path data"))?;
                Ok([Self::Rect, Self::Ellipse][named].clone())
            }
        }
    }

    fn schema() -> serde_json::Value {
        json!({ "type": "string", "examples": ["rect", "ellipse", "M 0 0 L 100 0 L 50 80 Z"] })
    }
}
