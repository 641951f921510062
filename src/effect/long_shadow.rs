//! The long shadow: all that the caster passes over as it moves along a line, fading with distance.
//!
//! The *caster* is the layer's shape, with its outer strokes and extrusions unless `cast` leaves those out.
//!
//! Let d be the direction of the light and L the shadow's length. For a point p, let t be the least distance back
//! along the light at which the caster is met, so that p − t·d lies in the caster. The shadow's strength at p is
//!
//! ```text
//! 1 − fade · t / L    if t ≤ L, and otherwise 0
//!
//!     ██████               █  the caster
//!     ██████▓▓             ▓▒░  the shadow, as t grows
//!      ▓▓▓▓▓▓▒▒         ╲
//!        ▒▒▒▒▒▒░░        ╲ d
//!          ░░░░░░         ▼
//! ```
//!
//! Stamping the caster at each step along the line would cost more the longer the shadow is, and would leave stairs.
//! The strength is instead the product of two planes, neither of whose costs grows with L:
//!
//! 1. The set where t ≤ L is the Minkowski sum of the caster and the line. `Sweep::outline` finds its exact outline,
//!    which is filled like any other, so the shadow's sides are as smooth as the letters. `beyond` then takes the
//!    caster's own coverage out of it, since the compositor paints the inside of the shape separately.
//! 2. `Sweep::fade` finds 1 − fade · t / L in one pass, by following rays of light through the plane.
//!
//! A shadow with a `blur` softens with t as well, and is made in the module `penumbra`.

use super::caster::Cast;
use super::context::{EffectContext, ShapeBounds};
use super::declare::{Draw, Reach, effect};
use super::penumbra::penumbra;
use crate::error::{Error, Result};
use crate::geometry::{Point, Rect, Region, Vec2, direction};
use crate::keys::{
    Angle, Dimension, Distance, Em, Fraction, Kind, Numeric, Radius, Reader, Resolve, UNITS, Value,
};
use crate::mask::{Blur, Coverage, Edges, Sweep, beyond, fill, multiply};
use crate::paint::{MaskMode, PaintOp, Side};

effect! {
    /// A shadow drawn out in one direction.
    LongShadow "long-shadow", shorthand ["length", "angle"], color ("#000000b3") {
        /// Where the light travels, in degrees clockwise from the right.
        angle(number): Angle = "45",
        /// A length, or "edge" for just enough to take all of the shadow to the edge of a fixed canvas.
        length(length): ShadowLength = "1em",
        /// How much it has faded at its far end: 0 is solid, and 1 fades out.
        fade(number): Fraction = "1",
        /// The softness at its far end, which grows from none at the shape.
        blur(length): Radius = "0",
        /// Whether outer strokes and extrusion cast it too.
        cast(Cast): Cast = "outline",
    }
}

/// The value of the key `length`. It is read with a `Dimension`, and resolved to pixels.
#[derive(Clone, Copy)]
enum ShadowLength<Length = f64> {
    Fixed(Length),
    /// The shadow reaches the canvas's edge. This many pixels are sure to be enough, wherever the caster lies.
    ToEdge(f64),
}

impl Resolve for ShadowLength<Dimension> {
    type Resolved = ShadowLength;

    fn resolve(&self, em: Em<'_>) -> Result<ShadowLength> {
        match *self {
            Self::Fixed(length) => length.resolve(em).map(ShadowLength::Fixed),
            Self::ToEdge(enough) => Ok(ShadowLength::ToEdge(enough)),
        }
    }
}

impl Kind for ShadowLength {
    type Out = ShadowLength<Dimension>;

    fn read(value: &Value, reader: &Reader<'_>) -> Result<Self::Out> {
        if !value.text().is_some_and(|text| text.trim().eq_ignore_ascii_case("edge")) {
            return Distance::read(value, reader).map(ShadowLength::Fixed);
        }
        let Some(canvas) = reader.canvas else {
            return Err(Error::invalid("\"edge\" needs a fixed canvas; set \"canvas\", or give a length"));
        };
        Ok(ShadowLength::ToEdge(canvas.to_vec2().hypot() + reader.limits.length.max as f64))
    }

    fn schema() -> serde_json::Value {
        let mut schema = Numeric::new(UNITS).at_least(0).or(&["edge", "none", "normal"]).schema();
        schema["examples"] = serde_json::json!(["edge"]);
        schema
    }
}

impl Params {
    /// Returns a sweep that is at least as long as the shadow, wherever the caster lies.
    fn longest_sweep(&self) -> Sweep {
        let (ShadowLength::Fixed(length) | ShadowLength::ToEdge(length)) = self.length;
        Sweep { direction: direction(self.angle), length }
    }

    /// Returns the shadow's sweep. One that goes to the edge is just long enough to take all `points` off the canvas.
    fn sweep(&self, canvas: Option<Region>, points: impl Iterator<Item = Point>) -> Sweep {
        let mut sweep = self.longest_sweep();
        if let (ShadowLength::ToEdge(_), Some(canvas)) = (self.length, canvas) {
            let distances = points.map(|point| distance_to_edge(point, sweep.direction, canvas.rect()));
            sweep.length = distances.fold(0.0, f64::max);
        }
        sweep
    }

    /// Returns the strength of a shadow with no blur, in the part of each pixel of `want` that is not `hidden`.
    fn sharp_shadow(
        &self,
        edges: &Edges,
        [caster, hidden]: [&Coverage; 2],
        may_be_soft: bool,
        sweep: Sweep,
        anchor: Point,
        want: Region,
    ) -> Coverage {
        let solid = beyond(fill(&sweep.outline(edges, want), want), hidden);
        if self.fade == 0.0 {
            return solid;
        }
        let strength = sweep.fade(edges, want, anchor, self.fade, |_| 1.0);
        // Within the caster t is 0, and the rays give no value.
        let strength =
            strength.zip(caster, want, |strength, caster| if caster == 255 { 255 } else { strength });
        if !may_be_soft {
            return multiply(&solid, &strength);
        }
        // A soft edge lets the shadow show within the caster's outline too, where t is 0 all the same.
        let within = beyond(fill(edges, want), hidden);
        let cast = multiply(&solid.zip(&within, want, u8::saturating_sub), &strength);
        cast.zip(&within, want, u8::saturating_add)
    }
}

/// Returns how far `point` must move along `direction` to pass a side of `canvas`, whose corner is the origin.
fn distance_to_edge(point: Point, direction: Vec2, canvas: Rect) -> f64 {
    let along_axis = |from: f64, step: f64, size: f64| {
        let side = if step > 0.0 { size } else { 0.0 };
        if step == 0.0 { f64::INFINITY } else { (side - from) / step }
    };
    along_axis(point.x, direction.x, canvas.x1).min(along_axis(point.y, direction.y, canvas.y1))
}

impl Draw for Params {
    fn reach(&self) -> Reach {
        Reach {
            radius: Blur::new(self.blur).radius(),
            travel: self.longest_sweep().travel(),
            // The letter that is farthest from the edge sets the length, and so the fade, for all.
            is_global: matches!(self.length, ShadowLength::ToEdge(_)),
            ..Reach::default()
        }
    }

    fn follows_edge(&self) -> bool {
        true
    }

    fn paint_bounds(&self, bounds: &ShapeBounds) -> Region {
        let caster = self.cast.bounds(bounds);
        let Rect { x0, y0, x1, y1 } = caster.rect();
        let corners = [(x0, y0), (x1, y0), (x0, y1), (x1, y1)].map(Point::from);
        let sweep = self.sweep(bounds.canvas, corners.into_iter());
        Blur::new(self.blur).reach(caster.sweep(sweep.travel()))
    }

    fn is_reflected(&self) -> bool {
        false
    }

    fn paint_ops(&self, context: &EffectContext<'_>) -> Result<Vec<PaintOp>> {
        let want = context.visible_part(self.paint_bounds(&context.bounds));
        let (caster, growth) = self.cast.shape(context);
        let edges = caster.grown_edges(growth, self.input_region(want, &context.bounds))?;
        let sweep = self.sweep(context.bounds.canvas, edges.lines().iter().map(|line| line.p0));
        sweep.meter(&edges, caster.budget())?;

        let coverage = caster.grown(growth, want)?;
        let share =
            if self.cast == Cast::Fill { 1.0 } else { context.strokes_hide.min(context.extrusions_hide) };
        let hidden = context.hidden_by(&coverage, share, want)?;
        let shadow = if self.blur > 0.0 {
            let mut soft = penumbra(&edges, sweep, context.anchor(), self.fade, self.blur, want);
            if share < 1.0 {
                soft = soft.zip(&coverage, want, u8::max);
            }
            beyond(soft, &hidden)
        } else {
            let may_be_soft = caster.may_be_soft(growth);
            self.sharp_shadow(&edges, [&coverage, &hidden], may_be_soft, sweep, context.anchor(), want)
        };
        let side = self.cast.beside(context);
        let mut ops = vec![self.paint_op(context, side)?.masked(shadow, MaskMode::Direct)];
        // Under the shape itself the shadow is at full strength, which shows if the content is see-through.
        if side == Side::Outside {
            ops.push(self.paint_op(context, Side::Inside)?);
        }
        Ok(ops)
    }
}
