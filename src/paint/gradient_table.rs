//! Gradients written as a table of keys, which has what Photoshop's gradients have and CSS's lack.

use super::chord::{Chord, GradientShape};
use super::fill::Paint;
use super::gradient_syntax::{Form, Gradient};
use super::ramp::{ColorSpace, ColorStops, OpacityStops, flattened};
use crate::budget::rates;
use crate::error::{Error, Result};
use crate::geometry::Vec2;
use crate::keys::{
    Angle, Distance, Flag, Fraction, Kind, Number, Reader, Scale, Table, Value, keys, tuple, tuple_schema,
};

keys!(pub(super) struct GradientKeys for [Paint] {
    /// Colours with their places, and any midpoints between them: "red, 30%, gold 60%, navy".
    gradient(): ColorStops,
    /// A gradient's opacities from 0 to 1, with places of their own: "1, 0.5 80%, 0".
    opacities(text): OpacityStops = "1",
    /// How a gradient's colours are laid out.
    shape(GradientShape): GradientShape = "linear",
    /// Where a gradient runs, in degrees clockwise from the right. It spans the line through the middle of its box.
    angle(number): Angle = "90",
    /// Multiplies a gradient's length.
    scale(number): Scale = "1",
    /// Moves a gradient, by fractions of its box's width and height.
    offset(numbers dx, dy): Shift = "0 0",
    /// Grows a gradient's box on all sides, so that it can span a stroke too.
    outset(length): Distance = "0",
    /// Rounds a gradient's way through its stops, from 0 to 1.
    smoothness(number): Fraction = "0",
    /// The space in which a gradient's colours are mixed.
    color_space(ColorSpace): ColorSpace = "srgb",
    /// Spans the canvas, if that has a fixed size, and not the layer.
    fixed(): Flag = "false",
});

/// Reads a gradient's offset, which is two shares of its box's size.
pub(super) struct Shift;

impl Kind for Shift {
    type Out = Vec2;

    fn read(value: &Value, reader: &Reader<'_>) -> Result<Vec2> {
        tuple(value, "[dx, dy]", |_, part| Number::<-100, 100>::read(part, reader))
            .map(|[x, y]| Vec2::new(x, y))
    }

    fn schema() -> serde_json::Value {
        tuple_schema(&vec![Number::<-100, 100>::schema(); 2])
    }
}

impl Paint {
    /// A gradient as Photoshop has them, from colours with their places.
    ///
    /// ```
    /// use glyphshade::{GradientShape, Paint};
    ///
    /// let steel = Paint::gradient("#556, white 45%, #334").shape(GradientShape::Reflected).smoothness(1);
    /// ```
    pub fn gradient(stops: impl Into<String>) -> Self {
        Self(Value::table().with("gradient", stops.into()))
    }
}

impl Gradient {
    /// Reads a gradient from its table of keys.
    pub(crate) fn from_table(table: &Value, reader: &Reader<'_>) -> Result<Self> {
        let keys = GradientKeys::read_strictly(table, reader)?;
        let GradientKeys { shape, angle, scale, offset, outset, .. } = keys;
        let colors = keys.gradient.ok_or_else(|| Error::invalid("a gradient needs the key \"gradient\""))?;
        let stops = flattened(colors, &keys.opacities, keys.color_space, keys.smoothness as f32);
        reader
            .access
            .budget()
            .meter(rates::GRADIENT_STOP * stops.len() as f64, "mixing this scene's gradients")?;
        Ok(Self {
            form: Form::Chord(Chord { shape, angle, scale, offset, outset, pixel: reader.scale }),
            repeats: false,
            stops,
            canvas: reader.canvas.filter(|_| keys.fixed).map(|size| size.to_rect()),
        })
    }
}
