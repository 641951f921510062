//! The value of `gap`.

use crate::error::Result;
use crate::keys::{Dimension, Kind, Reader, Value, keyword_schema, same_word};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Gap {
    Fixed(Dimension),
    /// The room that the layers leave, shared evenly.
    Auto,
}

impl Kind for Gap {
    type Out = Self;

    fn read(value: &Value, reader: &Reader<'_>) -> Result<Self> {
        if value.text().is_some_and(|text| same_word(text.trim(), "auto")) {
            return Ok(Self::Auto);
        }
        Dimension::read(value, reader).map(Self::Fixed)
    }

    fn schema() -> serde_json::Value {
        keyword_schema(&["auto"], [Dimension::schema()])
    }
}
