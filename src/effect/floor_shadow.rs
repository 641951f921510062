//! The floor shadow: the shadow that a standing layer throws on the ground.
//!
//! A point of the caster at height h above the ground lands at its foot plus (h / H) · travel, where H is the
//! caster's height and travel is the shadow's length along its angle. That is a shear, so the shadow's outline is exact.
//!
//! ```text
//!     ┌────┐  ┬
//!     │    │  H
//! ────┴────┴──┴───── ground
//!      ╲    ╲     ╲
//!       ╲____╲     ▼ travel
//! ```
//!
//! Each row of the shadow comes from one height of the caster, and so lies at one share u = h / H of the way.
//! The row has the strength 1 − fade · u, and the blur u · blur. A few fixed blurs are worked out, each for only the
//! rows near its own u, and a row mixes the two on either side of it.

use kurbo::Line;

use super::caster::Cast;
use super::context::{EffectContext, ShapeBounds};
use super::declare::{Draw, Reach, effect};
use crate::cpu::simd::vectorised;
use crate::error::Result;
use crate::geometry::{Affine, Point, Rect, Region, Vec2, direction};
use crate::keys::{Angle, Distance, Fraction, Radius};
use crate::mask::{Blur, Coverage, Edges, Sample, Silhouette};
use crate::paint::{MaskMode, PaintOp, Side};

/// These are the shares of the full blur that are worked out. They lie closer where the blur is narrow, since a
/// difference shows more there.
const STEPS: [f64; 9] = [0.0, 0.06, 0.12, 0.2, 0.3, 0.43, 0.58, 0.77, 1.0];
/// A caster or a shadow that is fewer pixels high than this has no area, and its shear would have no inverse.
const MIN_HEIGHT: f64 = 1e-3;

effect! {
    /// The shadow of a standing layer on the ground: its last baseline, or else the bottom of its ink.
    FloorShadow "floor-shadow", shorthand ["length", "angle"], color ("#00000080") {
        /// Which way it falls, in degrees clockwise from the right. A negative angle leads behind the layer.
        angle(number): Angle = "50",
        /// How far from its foot the layer's top lands.
        length(length): Distance = "0.65em",
        /// How much it has faded at its far end: 0 is solid, and 1 fades out.
        fade(number): Fraction = "0.85",
        /// The softness at its far end, which grows from none at the feet.
        blur(length): Radius = "0.08em",
        /// Whether outer strokes and extrusion cast it too.
        cast(Cast): Cast = "outline",
    }
}

impl Params {
    /// Returns the way from the caster's foot to where its top lands.
    fn travel(&self) -> Vec2 {
        direction(self.angle) * self.length
    }

    /// Returns the shear that takes the caster to its shadow, or `None` if either is flat.
    fn projection(&self, bounds: &ShapeBounds) -> Option<Affine> {
        let ground = bounds.ground;
        let height = ground - self.cast.top(bounds);
        let Vec2 { x, y } = self.travel() / height;
        let has_area = height > MIN_HEIGHT && self.travel().y.abs() > MIN_HEIGHT;
        has_area.then(|| Affine::new([1.0, 0.0, -x, -y, x * ground, (1.0 + y) * ground]))
    }

    /// Returns a rectangle that holds all of the caster that is above the ground.
    fn above_ground(&self, bounds: &ShapeBounds) -> Rect {
        let caster = self.cast.bounds(bounds).rect();
        Rect { y0: caster.y0.min(bounds.ground), y1: bounds.ground, ..caster }
    }

    /// Returns u for a row, which is 0 at the caster's feet and 1 at the shadow's far end.
    fn along(&self, y: i32, ground: f64) -> f64 {
        ((f64::from(y) + 0.5 - ground) / self.travel().y).clamp(0.0, 1.0)
    }

    /// Fades and softens the sharp shadow.
    fn softened(&self, sharp: &Silhouette, ground: f64, want: Region) -> Result<Coverage> {
        let steps = if self.blur > 0.0 { &STEPS[..] } else { &STEPS[..1] };
        let step_before = |y: i32| steps.partition_point(|&step| step <= self.along(y, ground)) - 1;

        let mut bands: Vec<Coverage> = Vec::with_capacity(steps.len());
        for (index, step) in steps.iter().enumerate() {
            // A step serves the rows from the step before it to the step after it.
            let mut rows =
                want.rows().filter(|&y| (index.saturating_sub(1)..=index).contains(&step_before(y)));
            let Some(first) = rows.next() else {
                bands.push(Coverage::default());
                continue;
            };
            let last = rows.next_back().unwrap_or(first);
            let band = Region::new(want.x0, first, want.x1, last + 1);
            bands.push(sharp.soft(0.0, Blur::new(self.blur * step), band)?);
        }

        let write_row = |(): &mut (), y: i32, out: &mut [u8]| {
            let along = self.along(y, ground);
            let near = step_before(y);
            let far = (near + 1).min(steps.len() - 1);
            let far_share =
                if far == near { 0.0 } else { (along - steps[near]) / (steps[far] - steps[near]) };
            let strength = 1.0 - self.fade * along;
            let near_weight = ((1.0 - far_share) * strength) as f32;
            let far_weight = (far_share * strength) as f32;
            let pixels = out.iter_mut().zip(bands[near].row(y)).zip(bands[far].row(y));
            vectorised!(pixels.for_each(move |((out, near), far)| {
                *out = u8::from_float(near.float() * near_weight + far.float() * far_weight);
            }));
        };
        Ok(Coverage::from_rows(want, || (), write_row))
    }
}

/// Returns the shadow's edges. What lies below the ground, such as a descender, is first pressed flat onto it, which
/// keeps every contour closed.
fn project(edges: &Edges, ground: f64, projection: Affine) -> Edges {
    // A shadow that falls in front of the layer is a mirror image, whose contours must be turned round.
    let is_mirrored = projection.determinant() < 0.0;
    let mut lines = Vec::with_capacity(edges.lines().len());
    let mut add = |from: Point, to: Point| {
        let [from, to] = [from, to].map(|point| projection * Point::new(point.x, point.y.min(ground)));
        lines.push(if is_mirrored { Line::new(to, from) } else { Line::new(from, to) });
    };
    for &Line { p0, p1 } in edges.lines() {
        if (p0.y < ground) == (p1.y < ground) {
            add(p0, p1);
        } else {
            let crossing = p0.lerp(p1, (ground - p0.y) / (p1.y - p0.y));
            add(p0, crossing);
            add(crossing, p1);
        }
    }
    Edges::new(lines)
}

impl Draw for Params {
    fn reach(&self) -> Reach {
        Reach { radius: Blur::new(self.blur).radius(), needs_ground: true, ..Reach::default() }
    }

    fn input_region(&self, output: Region, bounds: &ShapeBounds) -> Region {
        let needed = Blur::new(self.blur).needs(output.intersect(self.paint_bounds(bounds)));
        let Some(projection) = self.projection(bounds).filter(|_| !needed.is_empty()) else {
            return Region::EMPTY;
        };
        let upright = Region::around(projection.inverse().transform_rect_bbox(needed.rect()));
        upright.intersect(Region::around(self.above_ground(bounds)))
    }

    fn follows_edge(&self) -> bool {
        true
    }

    fn is_reflected(&self) -> bool {
        false
    }

    fn paint_bounds(&self, bounds: &ShapeBounds) -> Region {
        let Some(projection) = self.projection(bounds) else { return Region::EMPTY };
        let sharp = Region::around(projection.transform_rect_bbox(self.above_ground(bounds)));
        let Region { x0, y0, x1, y1 } = Blur::new(self.blur).reach(sharp);
        // The shadow is sharp at the feet, and so does not spill over the ground line.
        if self.travel().y > 0.0 {
            Region::new(x0, sharp.y0, x1, y1)
        } else {
            Region::new(x0, y0, x1, sharp.y1)
        }
    }

    fn paint_ops(&self, context: &EffectContext<'_>) -> Result<Vec<PaintOp>> {
        let bounds = &context.bounds;
        let want = context.visible_part(self.paint_bounds(bounds));
        let Some(projection) = self.projection(bounds).filter(|_| !want.is_empty()) else {
            return Ok(Vec::new());
        };
        let (caster, growth) = self.cast.shape(context);
        let edges = caster.grown_edges(growth, self.input_region(want, bounds))?;
        let sharp = caster.with_outline(project(&edges, bounds.ground, projection));
        let shadow = self.softened(&sharp, bounds.ground, want)?;
        Ok(vec![self.paint_op(context, Side::Both)?.masked(shadow, MaskMode::Direct)])
    }
}
