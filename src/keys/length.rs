//! Lengths in pixels, em and per cent, and the kinds made of them. They are read as canvas pixels.

use super::declare::builder;
use super::kinds::{list_schema, numeric_schema, parts, quantity, tuple};
use super::reader::{Kind, Reader};
use super::value::Value;
use crate::error::{Error, Result};
use crate::geometry::{Point, Rect, Vec2};
use crate::limits::Limit;

builder! {
    /// A number of pixels, or text with a unit: `12`, `"12px"`, `"0.1em"` or, in `in_box` and `at`, `"10%"`.
    ///
    /// An em is the layer's final font size, or the height of a layer that is not text.
    Length
}

impl Length {
    /// A multiple of the layer's font size, or of its height if it is not text.
    pub fn em(multiple: impl Into<f64>) -> Self {
        format!("{}em", multiple.into()).into()
    }

    /// Hundredths of the canvas's width or height.
    pub fn percent(hundredths: impl Into<f64>) -> Self {
        format!("{}%", hundredths.into()).into()
    }
}

macro_rules! length_from {
    ($($from:ty => $via:ty),*) => {$(
        impl From<$from> for Length {
            fn from(length: $from) -> Self {
                Self(<$via>::from(length).into())
            }
        }
    )*};
}

length_from!(i32 => f64, u32 => f64, f32 => f64, f64 => f64, &str => String, String => String);

/// A length whose em is not known yet.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Dimension {
    pub pixels: f64,
    pub ems: f64,
}

impl Dimension {
    /// From what a length reads as when the em is 0, and when it is 1.
    pub fn between(bare: f64, with_em: f64) -> Self {
        Self { pixels: bare, ems: with_em - bare }
    }

    pub fn at(self, em: f64) -> f64 {
        self.pixels + self.ems * em
    }
}

impl Kind for Dimension {
    type Out = Self;

    fn read(value: &Value, reader: &Reader<'_>) -> Result<Self> {
        let length = match quantity(value, &["px", "em"]) {
            Some((ems, "em")) => Self { pixels: 0.0, ems },
            Some((pixels, _)) => Self { pixels: pixels * reader.scale, ems: 0.0 },
            None => return Err(value.expected("a length such as 12, \"12px\" or \"0.1em\"")),
        };
        within(length.at(1.0), reader.limits.length)?;
        Ok(length)
    }

    fn schema() -> serde_json::Value {
        numeric_schema()
    }
}

fn within(pixels: f64, limit: Limit) -> Result<f64> {
    limit.check(pixels.abs(), || format!("{} px", format!("{pixels:?}").trim_end_matches(".0")))?;
    Ok(pixels)
}

fn pixels(value: &Value, reader: &Reader<'_>, limit: Limit) -> Result<f64> {
    if let Some((pixels, _)) = quantity(value, &["px"]) {
        return within(pixels * reader.scale, limit);
    }
    let length = Dimension::read(value, reader)?;
    let em = reader
        .em
        .ok_or_else(|| Error::invalid("em cannot be used here, for no size is known yet; use pixels"))?;
    within(length.at(em), limit)
}

fn not_negative(value: &Value, pixels: f64) -> Result<f64> {
    if pixels < 0.0 { Err(value.expected("a length of 0 or more")) } else { Ok(pixels) }
}

/// Along the canvas's width (axis 0) or height (axis 1).
fn on_canvas(value: &Value, reader: &Reader<'_>, axis: usize) -> Result<f64> {
    let Some((hundredths, "%")) = quantity(value, &["%"]) else { return Coordinate::read(value, reader) };
    let canvas = reader
        .canvas
        .ok_or_else(|| Error::invalid("% needs a fixed canvas; set \"canvas\", or use pixels"))?;
    within(hundredths * [canvas.width, canvas.height][axis] / 100.0, reader.limits.length)
}

macro_rules! kinds {
    ($($(#[$doc:meta])* $Kind:ident -> $Out:ty, $schema:expr, |$value:ident, $reader:ident| $read:expr;)*) => {$(
        $(#[$doc])*
        pub(crate) struct $Kind;

        impl Kind for $Kind {
            type Out = $Out;

            fn read($value: &Value, $reader: &Reader<'_>) -> Result<$Out> {
                $read
            }

            fn schema() -> serde_json::Value {
                $schema
            }
        }
    )*};
}

kinds! {
    /// A length that sets how much work a pixel takes, and so has the tighter limit.
    Radius -> f64, numeric_schema(), |value, reader| not_negative(value, Spread::read(value, reader)?);
    Spread -> f64, numeric_schema(), |value, reader| pixels(value, reader, reader.limits.size);
    Distance -> f64, numeric_schema(), |value, reader| not_negative(value, Coordinate::read(value, reader)?);
    Coordinate -> f64, numeric_schema(), |value, reader| pixels(value, reader, reader.limits.length);
    Offset -> Vec2, list_schema(2), |value, reader| {
        tuple(value, "[dx, dy]", |_, part| Coordinate::read(part, reader)).map(|[x, y]| Vec2::new(x, y))
    };
    Position -> Point, list_schema(2), |value, reader| {
        tuple(value, "[x, y]", |axis, part| on_canvas(part, reader, axis)).map(|[x, y]| Point::new(x, y))
    };
    Area -> Rect, list_schema(4), |value, reader| {
        let read = |i: usize, part: &Value| match on_canvas(part, reader, i % 2)? {
            side if i >= 2 && side < 1e-3 => Err(part.expected("a width or height above 0")),
            coordinate => Ok(coordinate),
        };
        tuple(value, "[x, y, width, height]", read).map(|[x, y, width, height]| Rect::new(x, y, x + width, y + height))
    };
    /// One length for all sides, or one across and one down.
    Sides -> Vec2, serde_json::json!({ "type": ["number", "string", "array"] }), |value, reader| match &parts(value)[..] {
        [all] => Distance::read(all, reader).map(|all| Vec2::new(all, all)),
        _ => tuple(value, "a length, or [across, down]", |_, part| Distance::read(part, reader)).map(|[x, y]| Vec2::new(x, y)),
    };
}
