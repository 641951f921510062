//! The keys that give a highlight or a group's plate its shape.

use serde_json::json;

use super::text::Highlight;
use crate::error::{Error, Result};
use crate::keys::{
    Dimension, Kind, Position, Reader, Seed, Table, Value, builder, keys, keyword_schema, reject_unknown,
    table_schema,
};
use crate::marks::{PlateForm, PlateShape, Tail};

builder! {
    /// The outline of a group's background. A [`PlateShape`] converts into one.
    ///
    /// ```
    /// use glyphshade::{Group, GroupPlate, PlateShape, Text};
    ///
    /// let bubble = GroupPlate::new(PlateShape::Bubble).tail(40, 180);
    /// let speech = Group::new().layer(Text::new("Hello!").size(40)).background("white").plate(bubble);
    /// ```
    GroupPlate
}

keys!(pub(crate) struct PlateKeys for [Highlight, GroupPlate] {
    /// The plate's outline. Default: "rect", or "bubble" if there is a `tail`.
    shape(PlateShape): PlateShape,
    /// Another number gives another brush stroke, ring or burst.
    seed(u32): Seed = "0",
    /// The point on the canvas that a bubble's or a burst's tail reaches, or "none". Default: a short tail for a bubble.
    tail(lengths x, y): TailKind,
});

impl GroupPlate {
    /// Makes a plate of this shape.
    pub fn new(shape: PlateShape) -> Self {
        Self(Value::table()).shape(shape)
    }
}

impl From<PlateShape> for GroupPlate {
    fn from(shape: PlateShape) -> Self {
        Self::new(shape)
    }
}

impl PlateKeys {
    /// Reads the keys of a table that may have others too.
    pub fn read_form(table: &Value, reader: &Reader<'_>) -> Result<PlateForm> {
        let Self { shape, seed, tail } = Self::read(table, reader)?;
        let has_tip = matches!(tail, Some(Tail::To(_)));
        let shape = shape.unwrap_or(if has_tip { PlateShape::Bubble } else { PlateShape::Rect });
        if has_tip && !matches!(shape, PlateShape::Bubble | PlateShape::Burst) {
            return Err(Error::invalid("only a bubble or a burst has a tail").under("tail"));
        }
        let tail = tail.unwrap_or(if shape == PlateShape::Bubble { Tail::Short } else { Tail::None });
        Ok(PlateForm { shape, seed, tail })
    }
}

/// Reads a group's `plate`: a table, or the name of a shape alone.
pub(crate) struct PlateKind;

impl Kind for PlateKind {
    type Out = PlateForm;

    fn read(value: &Value, reader: &Reader<'_>) -> Result<PlateForm> {
        if value.is_table() {
            reject_unknown(value, &[PlateKeys::KEYS], &[])?;
            return PlateKeys::read_form(value, reader);
        }
        PlateKeys::read_form(&Value::table().with("shape", PlateShape::read(value, reader)?), reader)
    }

    fn schema() -> serde_json::Value {
        keyword_schema(PlateShape::WORDS, [table_schema(&[PlateKeys::KEYS])])
    }
}

/// Reads `tail`: a point, or "none".
pub(crate) struct TailKind;

impl Kind for TailKind {
    type Out = Tail<[Dimension; 2]>;

    fn read(value: &Value, reader: &Reader<'_>) -> Result<Self::Out> {
        if value.is_any_of(&["none"]) { Ok(Tail::None) } else { Position::read(value, reader).map(Tail::To) }
    }

    fn schema() -> serde_json::Value {
        json!({ "anyOf": [Position::schema(), { "enum": ["none"] }] })
    }
}
