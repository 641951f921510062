//! The keys of a shape's `line`.

use serde_json::json;

use crate::error::{Error, Result, Under};
use crate::keys::{
    Dimension, Distance, Kind, Length, Radius, Reader, Table, Value, builder, keys, parts, table_schema,
    text_schema,
};
use crate::marks::{LineCap, LineEnd, LineJoin};

/// The work of dashing is estimated from the mean of a pattern's lengths, which says too little of a longer pattern.
const MAX_DASH_LENGTHS: usize = 64;

builder! {
    /// How a shape is drawn as a line along its path. A width converts into one.
    ///
    /// ```
    /// use glyphshade::{LineEnd, Pen, Shape};
    ///
    /// let frame = Shape::rect().in_box(20, 20, 360, 160).line(3);
    /// let arrow = Shape::path("M40 160Q200 20 360 120").line(Pen::new(8).dash([16, 18]).end(LineEnd::Arrow));
    /// ```
    Pen
}

keys!(pub(crate) struct PenKeys for [Pen] {
    /// The line's thickness.
    width(length): Radius = "4",
    /// How the line and each of its dashes end.
    cap(LineCap): LineCap = "round",
    /// How the line turns a corner.
    join(LineJoin): LineJoin = "round",
    /// The lengths of dashes and of gaps in turn, as in SVG. Round and square caps reach into the gaps.
    dash(each Length): Dashes,
    /// A mark at the path's start.
    start(LineEnd): LineEnd = "none",
    /// A mark at the path's end.
    end(LineEnd): LineEnd = "none",
});

impl Pen {
    /// Makes a solid line of this width, with round caps and joins.
    pub fn new(width: impl Into<Length>) -> Self {
        Self(Value::table()).width(width)
    }
}

impl<T: Into<Length>> From<T> for Pen {
    fn from(width: T) -> Self {
        Self::new(width)
    }
}

/// Reads `line`: a table, or a width alone.
pub(crate) struct PenKind;

impl Kind for PenKind {
    type Out = PenKeys;
    const UNSET: &[&str] = &["none"];

    fn read(value: &Value, reader: &Reader<'_>) -> Result<PenKeys> {
        if value.is_table() {
            return PenKeys::read_strictly(value, reader);
        }
        Ok(PenKeys { width: Radius::read(value, reader)?, ..PenKeys::read(&Value::table(), reader)? })
    }

    fn schema() -> serde_json::Value {
        json!({ "anyOf": [Radius::schema(), table_schema(&[PenKeys::KEYS])] })
    }
}

/// Reads `dash`: one length, or a list of them.
pub(crate) struct Dashes;

impl Kind for Dashes {
    type Out = Vec<Dimension>;
    const UNSET: &[&str] = &["none"];

    fn read(value: &Value, reader: &Reader<'_>) -> Result<Self::Out> {
        let lengths = parts(value);
        if lengths.len() > MAX_DASH_LENGTHS {
            return Err(Error::invalid(format!(
                "a pattern of dashes has at most {MAX_DASH_LENGTHS} lengths"
            )));
        }
        lengths
            .iter()
            .enumerate()
            .map(|(index, length)| Distance::read(length, reader).under(index))
            .collect()
    }

    fn schema() -> serde_json::Value {
        let list = json!({ "type": "array", "items": Distance::schema(), "maxItems": MAX_DASH_LENGTHS });
        json!({ "anyOf": [list, Distance::schema(), text_schema(r"(?:[\d.]\S*[\s,].*)?")] })
    }
}
