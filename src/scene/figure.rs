//! The value of `shape`.

use kurbo::BezPath;
use svgtypes::{PathParser, PathSegment, SimplePathSegment, SimplifyingPathParser};

use crate::error::{Error, Result, quoted};
use crate::keys::{Data, Kind, Reader, Value, choice, keyword_schema, text_schema};
use crate::limits::Limit;
use crate::mask::Mask;

#[derive(Clone)]
pub(crate) enum Figure {
    Rect,
    Ellipse,
    Star,
    Path(BezPath),
    Mask(Mask),
}

/// Path data's letters and numbers, after a first move.
pub(super) const PATH_PATTERN: &str = r"[Mm][\s+.-]*\d[-+.,\d\seEMmLlHhVvCcSsQqTtAaZz]*";

impl Kind for Figure {
    type Out = Self;

    fn read(value: &Value, reader: &Reader<'_>) -> Result<Self> {
        match &value.data {
            Data::Mask(mask) => Ok(Self::Mask(mask.clone())),
            Data::Text(data)
                if data.trim_start().starts_with(['M', 'm'])
                    && data.contains(|c: char| c.is_ascii_digit()) =>
            {
                read_path(data, reader.limits.length).map(Self::Path)
            }
            _ => {
                let named = choice(value, "shape", &["rect", "ellipse", "star"])
                    .map_err(|error| error.adding(", or SVG path data"))?;
                Ok([Self::Rect, Self::Ellipse, Self::Star][named].clone())
            }
        }
    }

    fn schema() -> serde_json::Value {
        keyword_schema(&["rect", "ellipse", "star"], [text_schema(PATH_PATTERN)])
    }
}

/// SVG path data, with no coordinate past `limit`.
pub(super) fn read_path(data: &str, limit: Limit) -> Result<BezPath> {
    let unreadable = |cause| Error::invalid(format!("cannot read the path {}: {cause}", quoted(data)));
    let checked =
        |number: f64| limit.check(number.abs(), || "a coordinate of the path".into()).map(|()| number);
    // An arc becomes more curves the larger its radius, so that is bounded first. A nearly flat arc has a vast one.
    for segment in PathParser::from(data) {
        if let PathSegment::EllipticalArc { rx, ry, x, y, .. } = segment.map_err(unreadable)? {
            [rx / 1e12, ry / 1e12, x, y].into_iter().try_for_each(|number| checked(number).map(drop))?;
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
