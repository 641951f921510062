//! Each point takes 1 − fade · t / length, t being its distance back to the shape.

use super::caster::Cast;
use super::context::{Bounds, EffectContext};
use super::declare::{Draw, Reach, effect};
use super::penumbra::penumbra;
use crate::error::{Error, Result};
use crate::geometry::{Point, Region, direction};
use crate::keys::{
    Angle, Dimension, Distance, Em, Fraction, Kind, Numeric, Radius, Reader, Resolve, UNITS, Value,
};
use crate::mask::{Blur, Sweep, beyond, fill, multiply};
use crate::paint::{MaskMode, PaintOp, Side};

effect! {
    /// A shadow drawn out in one direction.
    LongShadow "long-shadow", shorthand ["length", "angle"], color ("#000000b3") {
        /// Where the light travels, in degrees clockwise from the right.
        angle(number): Angle = "45",
        /// A length, or "edge" for just enough to take all of the shadow to the edge of a fixed canvas.
        length(length): Extent = "1em",
        /// How much it has faded at its far end: 0 is solid, and 1 fades out.
        fade(number): Fraction = "1",
        /// The softness at its far end, which grows from none at the shape.
        blur(length): Radius = "0",
        /// Whether outer strokes and extrusion cast it too.
        cast(Cast): Cast = "outline",
    }
}

#[derive(Clone, Copy)]
enum Extent<Length = f64> {
    Length(Length),
    /// With a length that is sure to be enough.
    Edge(f64),
}

impl Resolve for Extent<Dimension> {
    type Resolved = Extent;

    fn resolve(&self, em: Em<'_>) -> Result<Extent> {
        match *self {
            Self::Length(length) => length.resolve(em).map(Extent::Length),
            Self::Edge(enough) => Ok(Extent::Edge(enough)),
        }
    }
}

impl Kind for Extent {
    type Out = Extent<Dimension>;

    fn read(value: &Value, reader: &Reader<'_>) -> Result<Self::Out> {
        if !value.text().is_some_and(|text| text.trim().eq_ignore_ascii_case("edge")) {
            return Distance::read(value, reader).map(Extent::Length);
        }
        let enough = reader
            .canvas
            .map(|canvas| Extent::Edge(canvas.to_vec2().hypot() + reader.limits.length.most as f64));
        enough
            .ok_or_else(|| Error::invalid("\"edge\" needs a fixed canvas; set \"canvas\", or give a length"))
    }

    fn schema() -> serde_json::Value {
        let mut schema = Numeric::new(UNITS).at_least(0).or(&["edge", "none", "normal"]).schema();
        schema["examples"] = serde_json::json!(["edge"]);
        schema
    }
}

impl Params {
    /// `points` are those of the caster that could have farthest to go.
    fn sweep(&self, canvas: Option<Region>, points: impl Iterator<Item = Point>) -> Sweep {
        let direction = direction(self.angle);
        let length = match (self.length, canvas.map(Region::rect)) {
            (Extent::Edge(_), Some(canvas)) => {
                let to_side = |from: f64, way: f64, end: f64| {
                    if way == 0.0 { f64::INFINITY } else { (if way > 0.0 { end } else { 0.0 } - from) / way }
                };
                points
                    .map(|p| to_side(p.x, direction.x, canvas.x1).min(to_side(p.y, direction.y, canvas.y1)))
                    .fold(0.0, f64::max)
            }
            (Extent::Length(length) | Extent::Edge(length), _) => length,
        };
        Sweep { direction, length }
    }
}

impl Draw for Params {
    fn reach(&self) -> Reach {
        Reach {
            radius: Blur::new(self.blur).radius(),
            travel: self.sweep(None, std::iter::empty()).travel(),
            ..Reach::default()
        }
    }

    fn follows_edge(&self) -> bool {
        true
    }

    fn paint_bounds(&self, bounds: &Bounds) -> Region {
        let caster = self.cast.bounds(bounds);
        let rect = caster.rect();
        let corners = [(rect.x0, rect.y0), (rect.x1, rect.y0), (rect.x0, rect.y1), (rect.x1, rect.y1)];
        Blur::new(self.blur)
            .reach(caster.sweep(self.sweep(bounds.canvas, corners.into_iter().map(Point::from)).travel()))
    }

    fn is_reflected(&self) -> bool {
        false
    }

    fn paint_ops(&self, context: &EffectContext<'_>) -> Result<Vec<PaintOp>> {
        let (caster, stroke) = self.cast.shape(context);
        let (want, Reach { radius, travel, .. }) =
            (context.seen(self.paint_bounds(&context.bounds)), self.reach());
        let edges = caster.grown_edges(stroke, want.sweep(-travel).inflate(radius))?;
        let sweep = self.sweep(context.bounds.canvas, edges.lines().iter().map(|line| line.p0));
        sweep.meter(&edges, caster.budget())?;
        let shape = caster.grown(stroke, want)?;
        let shadow = if self.blur > 0.0 {
            beyond(penumbra(&edges, sweep, context.anchor(), self.fade, self.blur, want), &shape)
        } else {
            let solid = beyond(fill(&sweep.outline(&edges, want), want), &shape);
            if self.fade > 0.0 {
                multiply(
                    &solid,
                    &sweep.fade(&edges, want, context.anchor(), self.fade, |_| 1.0).zip(
                        &shape,
                        want,
                        |fade, shape| if shape == 255 { 255 } else { fade },
                    ),
                )
            } else {
                solid
            }
        };
        Ok(vec![
            self.paint_op(context, Side::Outside)?.masked(shadow, MaskMode::Direct),
            self.paint_op(context, Side::Inside)?,
        ])
    }
}
