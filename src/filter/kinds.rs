//! The kinds of value that only filters' keys have.

use color::DynamicColor;
use serde_json::json;

use crate::error::Result;
use crate::keys::{Kind, Number, Reader, Value, resolves_to_itself, tuple, tuple_schema};

/// A change in either direction, from −1 to 1.
pub(super) type Change = Number<-1, 1>;

/// `COUNT` numbers, each from `MIN` to `MAX`.
pub(super) struct Numbers<const COUNT: usize, const MIN: i32, const MAX: i32>;

impl<const COUNT: usize, const MIN: i32, const MAX: i32> Kind for Numbers<COUNT, MIN, MAX> {
    type Out = [f64; COUNT];

    fn read(value: &Value, reader: &Reader<'_>) -> Result<Self::Out> {
        tuple(value, &format!("{COUNT} numbers"), |_, part| Number::<MIN, MAX>::read(part, reader))
    }

    fn schema() -> serde_json::Value {
        tuple_schema(&vec![Number::<MIN, MAX>::schema(); COUNT])
    }
}

/// One colour, which may lie beyond what sRGB shows. Its alpha is ignored.
pub(super) struct PlainColor;

impl Kind for PlainColor {
    type Out = DynamicColor;

    fn read(value: &Value, reader: &Reader<'_>) -> Result<DynamicColor> {
        reader.colors.parse(value.text().ok_or_else(|| value.expected("a colour"))?)
    }

    fn schema() -> serde_json::Value {
        json!({ "type": "string", "examples": ["tan", "#08f"] })
    }
}

resolves_to_itself!([f64; 2], [f64; 3], DynamicColor);
