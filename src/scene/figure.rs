//! Reading the `shape` key: a figure's name, SVG path data or a mask.

use kurbo::BezPath;
use svgtypes::{PathParser, PathSegment, SimplePathSegment, SimplifyingPathParser};

use crate::error::{Error, Result, quoted};
use crate::keys::{Data, Kind, Reader, Value, choice, keyword_schema, text_schema};
use crate::limits::Limit;
use crate::mask::Mask;

/// What a shape layer draws.
#[derive(Clone)]
pub(crate) enum Figure {
    Rect,
    Ellipse,
    Star,
    Path(BezPath),
    Mask(Mask),
}

/// The schema matches path data with this: a first move, and then any of SVG's commands and numbers.
pub(super) const PATH_PATTERN: &str = r"[Mm][\s+.-]*\d[-+.,\d\seEMmLlHhVvCcSsQqTtAaZz]*";

const NAMES: [&str; 3] = ["rect", "ellipse", "star"];

/// An arc's radius may be this many times the limit on lengths, because a nearly flat arc has a vast radius.
const MAX_RADIUS_FACTOR: f64 = 1e12;

/// Returns whether text starts as path data does, and so is not a misspelt name.
fn is_path_data(text: &str) -> bool {
    text.trim_start().starts_with(['M', 'm']) && text.contains(|c: char| c.is_ascii_digit())
}

impl Kind for Figure {
    type Out = Self;

    fn read(value: &Value, reader: &Reader<'_>) -> Result<Self> {
        match &value.data {
            Data::Mask(mask) => Ok(Self::Mask(mask.clone())),
            Data::Text(data) if is_path_data(data) => read_path(data, reader.limits.length).map(Self::Path),
            _ => {
                let index =
                    choice(value, "shape", &NAMES).map_err(|error| error.adding(", or SVG path data"))?;
                Ok([Self::Rect, Self::Ellipse, Self::Star][index].clone())
            }
        }
    }

    fn schema() -> serde_json::Value {
        keyword_schema(&NAMES, [text_schema(PATH_PATTERN)])
    }
}

/// Reads SVG path data, and refuses any coordinate past `limit`.
pub(super) fn read_path(data: &str, limit: Limit) -> Result<BezPath> {
    let unreadable = |cause| Error::invalid(format!("cannot read the path {}: {cause}", quoted(data)));
    let checked =
        |number: f64| limit.check(number.abs(), || "a coordinate of the path".into()).map(|()| number);
    // The larger an arc is, the more curves it becomes, so arcs are checked before any is converted.
    for segment in PathParser::from(data) {
        if let PathSegment::EllipticalArc { rx, ry, x, y, .. } = segment.map_err(unreadable)? {
            for number in [rx / MAX_RADIUS_FACTOR, ry / MAX_RADIUS_FACTOR, x, y] {
                checked(number)?;
            }
        }
    }
    let point = |x: f64, y: f64| Ok::<_, Error>((checked(x)?, checked(y)?));
    let mut path = BezPath::new();
    for segment in SimplifyingPathParser::from(data) {
        match segment.map_err(unreadable)? {
            SimplePathSegment::MoveTo { x, y } => path.move_to(point(x, y)?),
            SimplePathSegment::LineTo { x, y } => path.line_to(point(x, y)?),
            SimplePathSegment::Quadratic { x1, y1, x, y } => path.quad_to(point(x1, y1)?, point(x, y)?),
            SimplePathSegment::CurveTo { x1, y1, x2, y2, x, y } => {
                path.curve_to(point(x1, y1)?, point(x2, y2)?, point(x, y)?)
            }
            SimplePathSegment::ClosePath => path.close_path(),
        }
    }
    Ok(path)
}
