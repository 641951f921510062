//! Reading a stack's `gap`.

use crate::error::Result;
use crate::keys::{Dimension, Kind, Reader, Value, keyword_schema};

/// The space between the layers of a stack.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Gap {
    Fixed(Dimension),
    /// The gaps share evenly the room that the layers leave in the box.
    Auto,
}

impl Kind for Gap {
    type Out = Self;

    fn read(value: &Value, reader: &Reader<'_>) -> Result<Self> {
        if value.is_any_of(&["auto"]) {
            return Ok(Self::Auto);
        }
        Dimension::read(value, reader).map(Self::Fixed)
    }

    fn schema() -> serde_json::Value {
        keyword_schema(&["auto"], [Dimension::schema()])
    }
}
