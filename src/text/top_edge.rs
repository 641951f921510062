//! The `top_edge` key, which says where a text's frame starts.

use crate::error::Result;
use crate::keys::{Dimension, Distance, Kind, Numeric, Reader, UNITS, Value, choice, keyword_schema};

/// How far above its first baseline a text's frame starts.
#[derive(Clone, Copy)]
pub(crate) enum TopEdge {
    CapHeight,
    Ascender,
    /// The top of the letter d, from which Photoshop hangs the first line of a text box.
    DHeight,
    Length(Dimension),
}

const NAMES: [&str; 3] = ["cap-height", "ascender", "d-height"];

impl Kind for TopEdge {
    type Out = Self;

    fn read(value: &Value, reader: &Reader<'_>) -> Result<Self> {
        match value.text() {
            Some(name) if name.trim().starts_with(char::is_alphabetic) => choice(value, "edge", &NAMES)
                .map(|index| [Self::CapHeight, Self::Ascender, Self::DHeight][index]),
            _ => Distance::read(value, reader).map(Self::Length),
        }
    }

    fn schema() -> serde_json::Value {
        keyword_schema(&NAMES, [Numeric::new(UNITS).at_least(0).schema()])
    }
}
