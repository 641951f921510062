//! The keys that bend, lean and pin a layer.

use serde_json::json;

use super::layer::{Group, Image, Shape};
use super::text::Text;
use crate::deform::{MeshShape, WarpStyle};
use crate::error::{Error, Result, Under};
use crate::geometry::{Point, Vec2, is_convex};
use crate::keys::{
    Angle, Area, CANVAS_UNITS, Distance, Em, Flag, Fraction, Kind, Length, Number, Numeric, Position, Reader,
    Resolve, Table, Value, builder, keys, keyword_schema, keywords, one_or_two_schema, other_spelling, parts,
    table_schema, text_schema, tuple, tuple_schema,
};

builder! {
    /// One of Photoshop's warps. A [`WarpStyle`] converts into one.
    ///
    /// ```
    /// use glyphshade::{Text, Warp, WarpStyle};
    ///
    /// let banner = Text::new("GRAND OPENING").warp(Warp::new(WarpStyle::Flag).bend(0.3));
    /// ```
    Warp
}

keywords! {
    /// The way in which a layer is mirrored.
    Flip, "flip" {
        None = "none",
        /// Left and right change places.
        Horizontal = "horizontal",
        /// Top and bottom change places.
        Vertical = "vertical",
        Both = "both",
    }
}

keys!(pub(crate) struct GeometryKeys for [Text, Image, Shape, Group] {
    /// One of Photoshop's warps: a style's name, or a table with its bend.
    warp(into Warp): WarpKind,
    /// Mirrors the layer.
    flip(Flip): Flip = "none",
    /// Scales the layer by one factor across and one down.
    stretch(numbers x, y): Factors = "1",
    /// Turns the layer's upright and level axes, each in degrees clockwise. One number leans the layer as italics do.
    skew(numbers x, y): Angles = "0",
    /// Tilts the layer in perspective about its level and upright axes, in degrees. The first angle leans the top away.
    tilt(numbers x, y): Angles = "0",
    /// The camera's distance, for `tilt`. Default: twice the layer's longer side.
    perspective(length): Distance,
    /// Turns the layer about its centre, in degrees clockwise. Shadows keep their direction on the canvas.
    rotate(number): Angle = "0",
    /// The point that `flip`, `stretch`, `skew`, `tilt` and `rotate` leave in place. Default: the layer's centre.
    pivot(lengths x, y): Position,
    /// Four points, clockwise from the top left, that the corners of the box or else of the layer go to.
    corner_pin(): Corners,
    /// The control points of a Bézier mesh that the box or else the layer is stretched over: four rows of four, from the top left.
    mesh(): MeshPoints,
    /// The shares of its width at which the `mesh` is split. Each adds three points to every row.
    mesh_cuts_x(each f64): MeshCuts,
    /// The shares of its height at which the `mesh` is split. Each adds three rows.
    mesh_cuts_y(each f64): MeshCuts,
});

keys!(pub(crate) struct WarpKeys for [Warp] {
    /// The shape of the warp.
    style(): WarpStyle,
    /// How far the warp bends the layer, from -1 to 1.
    bend(number): Number<-1, 1> = "0.5",
    /// How much larger the right and the bottom are, each from -1 to 1.
    distort(numbers x, y): Distortions = "0 0",
    /// Swaps the warp's two axes, so that it bends the layer's sides.
    vertical(bool): Flag = "false",
    /// The x, y, width and height of a rectangle to warp, in place of the layer's own.
    frame(lengths x, y, width, height): Area,
});

impl Warp {
    /// Makes a warp of this style, with a bend of 0.5.
    pub fn new(style: WarpStyle) -> Self {
        Self(Value::table().with("style", style))
    }
}

impl From<WarpStyle> for Warp {
    fn from(style: WarpStyle) -> Self {
        Self::new(style)
    }
}

/// Gives these builders their `corner_pin` and `mesh` methods, whose arguments have no shape that `keys!` can declare.
macro_rules! corner_pin {
    ($($Builder:ident),*) => {$(
        impl $Builder {
            /// Takes the corners of the box, or else of the layer, to these points, clockwise from the top
            /// left.
            #[must_use]
            pub fn corner_pin(self, corners: [(impl Into<Length>, impl Into<Length>); 4]) -> Self {
                Self(self.0.with("corner_pin", Value::list(corners.map(|(x, y)| Value::list([x.into(), y.into()])))))
            }

            /// Stretches the box, or else the layer, over a Bézier mesh with these control points, row after row from
            /// the top left. A mesh with no cuts has four rows of four.
            #[must_use]
            pub fn mesh(self, points: impl IntoIterator<Item = (impl Into<Length>, impl Into<Length>)>) -> Self {
                let points = points.into_iter().map(|(x, y)| Value::list([x.into(), y.into()]));
                Self(self.0.with("mesh", Value::list(points)))
            }
        }
    )*};
}

corner_pin!(Text, Image, Shape, Group);

/// Reads `warp`: a table, the name of a warp alone, or "none", which undoes the warp of the layer's style.
pub(crate) struct WarpKind;

impl Kind for WarpKind {
    type Out = Option<WarpKeys>;

    fn read(value: &Value, reader: &Reader<'_>) -> Result<Self::Out> {
        match value.text() {
            Some(name) if name.trim().eq_ignore_ascii_case("none") => Ok(None),
            Some(_) => {
                let table = Value::table().with("style", WarpStyle::read(value, reader)?);
                WarpKeys::read(&table, reader).map(Some)
            }
            None => WarpKeys::read_strictly(value, reader).map(Some),
        }
    }

    fn schema() -> serde_json::Value {
        let mut table = table_schema(&[WarpKeys::KEYS]);
        table["required"] = json!(["style"]);
        keyword_schema(&[WarpStyle::WORDS, &["none"]].concat(), [table])
    }
}

/// Reads x and y. If only x is given, `second` derives y from it.
fn read_pair<K: Kind<Out = f64>>(
    value: &Value,
    reader: &Reader<'_>,
    second: impl Fn(f64) -> f64,
) -> Result<Vec2> {
    match &parts(value)[..] {
        [only] => K::read(only, reader).map(|x| Vec2::new(x, second(x))),
        _ => {
            tuple(value, "a number, or [x, y]", |_, part| K::read(part, reader)).map(|[x, y]| Vec2::new(x, y))
        }
    }
}

/// Declares kinds of value that are one number or two, each with the rule that gives y when only x is
/// written.
macro_rules! pair_kinds {
    ($($Kind:ident of $Each:ty, $second:expr;)*) => {$(
        pub(crate) struct $Kind;

        impl Kind for $Kind {
            type Out = Vec2;

            fn read(value: &Value, reader: &Reader<'_>) -> Result<Vec2> {
                read_pair::<$Each>(value, reader, $second)
            }

            fn schema() -> serde_json::Value {
                one_or_two_schema(&<$Each>::schema())
            }
        }
    )*};
}

pair_kinds! {
    Factors of Number<0, 1000>, |both| both;
    Angles of Angle, |_| 0.0;
    Distortions of Number<-1, 1>, |_| 0.0;
}

/// Reads a list of points, or their numbers in a row, if their count `is_right`. `what` describes them in errors.
fn read_points(
    value: &Value,
    is_right: fn(usize) -> bool,
    what: &str,
    reader: &Reader<'_>,
) -> Result<Vec<Point>> {
    let numbers: Vec<_> = match value.text() {
        Some(text) => parts(&text.replace(['[', ']', '(', ')'], " ").into()),
        None => parts(value).iter().flat_map(parts).collect(),
    };
    if !numbers.len().is_multiple_of(2) || !is_right(numbers.len() / 2) {
        return Err(value.expected(what));
    }
    let read = |(index, pair): (usize, &[Value])| {
        let point =
            Position::read(&Value::list(pair.to_vec()), reader).and_then(|point| point.resolve(Em::UNKNOWN));
        point.map(Vec2::to_point).under(index)
    };
    numbers.chunks(2).enumerate().map(read).collect()
}

/// Reads `mesh`. Only its cuts can tell how many points it must have.
pub(crate) struct MeshPoints;

impl Kind for MeshPoints {
    type Out = Vec<Point>;

    fn read(value: &Value, reader: &Reader<'_>) -> Result<Self::Out> {
        read_points(
            value,
            |count| count >= 16,
            "sixteen or more points, row after row: [[x, y], [x, y], …]",
            reader,
        )
    }

    fn schema() -> serde_json::Value {
        let bent = |index: i32| [10 + index % 4 * 22, 8 + index / 4 * 13 + [0, 9, 9, 0][index as usize % 4]];
        let mut points = text_schema(r"\D*(?:\d[\d.]*[^\d.]+){31,}\d[\d.]*\D*");
        points["type"] = json!(["array", "string"]);
        points["items"] = Position::schema();
        points["minItems"] = 16.into();
        points["examples"] = json!([Vec::from_iter((0..16).map(bent))]);
        points
    }
}

/// Reads `mesh_cuts_x` and `mesh_cuts_y`.
pub(crate) struct MeshCuts;

impl Kind for MeshCuts {
    type Out = Vec<f64>;

    fn read(value: &Value, reader: &Reader<'_>) -> Result<Self::Out> {
        let cuts = parts(value).iter().map(|cut| Fraction::read(cut, reader)).collect::<Result<Vec<_>>>()?;
        if MeshShape::are_valid_cuts(&cuts) {
            return Ok(cuts);
        }
        Err(value.expected(&format!("at most {} rising shares between 0 and 1", MeshShape::MAX_CUTS)))
    }

    fn schema() -> serde_json::Value {
        let list = json!({ "type": "array", "items": Fraction::schema(), "maxItems": MeshShape::MAX_CUTS });
        json!({ "anyOf": [Fraction::schema(), list, other_spelling(text_schema(r"[\d.%,\s]+"))] })
    }
}

/// Reads `corner_pin`: four points, or their eight numbers in a row.
pub(crate) struct Corners;

impl Kind for Corners {
    type Out = [Point; 4];

    fn read(value: &Value, reader: &Reader<'_>) -> Result<Self::Out> {
        let what = "four points, clockwise from the top left: [[x, y], [x, y], [x, y], [x, y]]";
        let corners = read_points(value, |count| count == 4, what, reader)?;
        let corners = std::array::from_fn(|index| corners[index]);
        if is_convex(corners) {
            return Ok(corners);
        }
        Err(Error::invalid(
            "these corners cross, or one lies within or in line with the others. Give them in order, clockwise from the top left",
        ))
    }

    fn schema() -> serde_json::Value {
        let coordinate = Numeric::new(CANVAS_UNITS).schema();
        let mut points = text_schema(r"\D*(?:\d[\d.]*[^\d.]+){7}\d[\d.]*\D*");
        points["type"] = json!(["array", "string"]);
        points["items"] = Position::schema();
        points["minItems"] = 4.into();
        points["maxItems"] = 4.into();
        points["examples"] = json!([[[10, 5], [90, 20], [80, 50], [5, 60]]]);
        json!({ "anyOf": [points, other_spelling(tuple_schema(&vec![coordinate; 8]))] })
    }
}
