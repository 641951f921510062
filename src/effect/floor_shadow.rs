//! The part of the caster above the ground, sheared onto it. Each row then lies at one height of the caster, and
//! so has one strength and one softness.

use std::sync::Arc;

use kurbo::Line;

use super::caster::Cast;
use super::context::{Bounds, EffectContext};
use super::declare::{Draw, Reach, effect};
use crate::cpu::simd::vectorised;
use crate::error::Result;
use crate::geometry::{Affine, Point, Rect, Region, Vec2, direction};
use crate::keys::{Angle, Distance, Fraction, Radius};
use crate::mask::{Blur, Coverage, Edges, Sample, Silhouette};
use crate::paint::{MaskMode, PaintOp, Side};

/// The parts of the full blur that are worked out. A row mixes the two nearest its own.
const STEPS: [f64; 9] = [0.0, 0.06, 0.12, 0.2, 0.3, 0.43, 0.58, 0.77, 1.0];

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
    fn travel(&self) -> Vec2 {
        direction(self.angle) * self.length
    }

    /// Takes the caster to its shadow, unless one of them is flat.
    fn projection(&self, bounds: &Bounds) -> Option<Affine> {
        let (ground, height) = (bounds.ground, bounds.ground - self.cast.top(bounds));
        let Vec2 { x, y } = self.travel() / height;
        (height > 1e-3 && self.travel().y.abs() > 1e-3)
            .then(|| Affine::new([1.0, 0.0, -x, -y, x * ground, (1.0 + y) * ground]))
    }

    /// Around all of the caster that is above the ground.
    fn standing(&self, bounds: &Bounds) -> Rect {
        let caster = self.cast.bounds(bounds).rect();
        Rect { y0: caster.y0.min(bounds.ground), y1: bounds.ground, ..caster }
    }

    /// 0 at the feet and 1 at the far end.
    fn along(&self, y: i32, ground: f64) -> f64 {
        ((f64::from(y) + 0.5 - ground) / self.travel().y).clamp(0.0, 1.0)
    }

    /// Fades and softens the sharp shadow.
    fn shade(&self, sharp: &Silhouette, ground: f64, want: Region) -> Result<Coverage> {
        let steps = if self.blur > 0.0 { &STEPS[..] } else { &STEPS[..1] };
        let step_before = |y: i32| steps.partition_point(|&step| step <= self.along(y, ground)) - 1;
        let blurred = steps.iter().enumerate().map(|(index, step)| {
            let mut rows =
                want.rows().filter(|&y| (index.saturating_sub(1)..=index).contains(&step_before(y)));
            let Some(first) = rows.next() else { return Ok(Coverage::default()) };
            let band = Region::new(want.x0, first, want.x1, rows.next_back().unwrap_or(first) + 1);
            sharp.soft(0.0, Blur::new(self.blur * step), band)
        });
        let blurred: Vec<Coverage> = blurred.collect::<Result<_>>()?;
        let write = |(): &mut (), y: i32, out: &mut [u8]| {
            let (along, near) = (self.along(y, ground), step_before(y));
            let far = (near + 1).min(steps.len() - 1);
            let share = if far == near { 0.0 } else { (along - steps[near]) / (steps[far] - steps[near]) };
            let [of_near, of_far] =
                [1.0 - share, share].map(|part| (part * (1.0 - self.fade * along)) as f32);
            let pixels = out.iter_mut().zip(blurred[near].row(y)).zip(blurred[far].row(y));
            vectorised!(pixels.for_each(move |((out, near), far)| {
                *out = u8::from_float(near.float() * of_near + far.float() * of_far);
            }));
        };
        Ok(Coverage::from_rows(want, || (), write))
    }
}

/// Presses what lies below the ground flat onto it, and projects the rest.
fn project(edges: &Edges, ground: f64, projection: Affine) -> Edges {
    let mut lines = Vec::with_capacity(edges.lines().len());
    let mut add = |from: Point, to: Point| {
        let [from, to] = [from, to].map(|point| projection * Point::new(point.x, point.y.min(ground)));
        lines.push(if projection.determinant() < 0.0 { Line::new(to, from) } else { Line::new(from, to) });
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
        Reach { radius: Blur::new(self.blur).radius(), stands: true, ..Reach::default() }
    }

    fn input_region(&self, output: Region, bounds: &Bounds) -> Region {
        let needed = Blur::new(self.blur).needs(output.intersect(self.paint_bounds(bounds)));
        match self.projection(bounds).filter(|_| !needed.is_empty()) {
            Some(projection) => Region::around(projection.inverse().transform_rect_bbox(needed.rect()))
                .intersect(Region::around(self.standing(bounds))),
            None => Region::EMPTY,
        }
    }

    fn follows_edge(&self) -> bool {
        true
    }

    fn is_reflected(&self) -> bool {
        false
    }

    fn paint_bounds(&self, bounds: &Bounds) -> Region {
        let Some(projection) = self.projection(bounds) else { return Region::EMPTY };
        let sharp = Region::around(projection.transform_rect_bbox(self.standing(bounds)));
        let Region { x0, y0, x1, y1 } = Blur::new(self.blur).reach(sharp);
        if self.travel().y > 0.0 {
            Region::new(x0, sharp.y0, x1, y1)
        } else {
            Region::new(x0, y0, x1, sharp.y1)
        }
    }

    fn paint_ops(&self, context: &EffectContext<'_>) -> Result<Vec<PaintOp>> {
        let (bounds, want) = (&context.bounds, context.seen(self.paint_bounds(&context.bounds)));
        let Some(projection) = self.projection(bounds).filter(|_| !want.is_empty()) else {
            return Ok(Vec::new());
        };
        let (caster, stroke) = self.cast.shape(context);
        let edges = caster.grown_edges(stroke, self.input_region(want, bounds))?;
        let sharp = Silhouette::new(
            Arc::new(project(&edges, bounds.ground, projection)),
            None,
            caster.budget().clone(),
        );
        let shadow = self.shade(&sharp, bounds.ground, want)?;
        Ok(vec![self.paint_op(context, Side::Both)?.masked(shadow, MaskMode::Direct)])
    }
}
