//! The exact outline of a shape dragged along a line, at a cost that does not grow with the line's length.
//!
//! Turned so that it travels along +u, the shape is cut into slabs at every vertex's v. Inside a slab the
//! edges stand in a fixed order, and each gap between a trailing edge and the next leading one is either
//! closed by the sweep or left open. The open gaps, and the steps from slab to slab, are the new outline.

use kurbo::Line;

use super::outline::Edges;
use super::plane::{Coverage, Sample};
use crate::budget::Budget;
use crate::cpu::simd::{max, vectorised};
use crate::error::Result;
use crate::geometry::{Point, Region, Vec2};

/// Makes any coordinate positive, so that truncating it rounds it. `floor` would be a library call.
const ROUNDING: f64 = (1u64 << 42) as f64 + 0.5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Sweep {
    /// A unit vector.
    pub direction: Vec2,
    pub length: f64,
}

/// An edge in turned coordinates, running from its lower v to its higher, which are whole grid steps.
#[derive(Clone, Copy)]
struct Rung {
    v: [i64; 2],
    u: [f64; 2],
    slope: f64,
    /// +1 where the sweep enters the shape, -1 where it leaves.
    winding: i32,
    /// Its u on the two sides of the current slab.
    sides: [f64; 2],
    /// The output line that it last gave, which the next slab may lengthen.
    line: usize,
}

impl Rung {
    #[inline(always)]
    fn u_at(&self, v: i64) -> f64 {
        if v == self.v[1] { self.u[1] } else { self.u[0] + self.slope * (v - self.v[0]) as f64 }
    }
}

impl Sweep {
    pub fn travel(self) -> Vec2 {
        self.direction * self.length
    }

    /// Pays for `outline`, which visits every edge in every slab that it crosses.
    pub fn meter(self, edges: &Edges, budget: &Budget) -> Result<()> {
        let (across, count) = (self.direction.turn_90(), edges.lines().len() as f64);
        let spanned: f64 = edges.lines().iter().map(|line| (line.p1 - line.p0).dot(across).abs()).sum();
        let size = edges.region().rect().size();
        let breadth = (size.width * across.x.abs() + size.height * across.y.abs()).max(1.0);
        let slabs_a_pixel = (count / breadth).min(grid(edges));
        budget.meter(10.0 * spanned * slabs_a_pixel, "sweeping outlines into long shadows and extrusions")
    }

    /// The swept shape. It is complete inside `region`, and may be cut off beside it.
    pub fn outline(self, edges: &Edges, region: Region) -> Edges {
        let across = self.direction.turn_90();
        let grid = grid(edges);
        let step = |point: Point| (point.to_vec2().dot(across) * grid + ROUNDING) as i64 - ROUNDING as i64;
        let rect = region.inflate(1.0).rect();
        let corners = [(rect.x0, rect.y0), (rect.x1, rect.y0), (rect.x0, rect.y1), (rect.x1, rect.y1)];
        let (low, high) = corners
            .iter()
            .map(|&c| step(c.into()))
            .fold((i64::MAX, i64::MIN), |(l, h), v| (l.min(v), h.max(v)));

        let rung = |line: &Line| {
            let [a, b] = [line.p0, line.p1].map(|point| (step(point), point.to_vec2().dot(self.direction)));
            let (a, b, winding) = if a.0 < b.0 { (a, b, -1) } else { (b, a, 1) };
            let slope = (b.1 - a.1) / (b.0 - a.0) as f64;
            let rung =
                Rung { v: [a.0, b.0], u: [a.1, b.1], slope, winding, sides: [0.0; 2], line: usize::MAX };
            (a.0 < b.0 && a.0 < high && b.0 > low).then_some(rung)
        };
        let mut rungs = Vec::with_capacity(edges.lines().len());
        rungs.extend(edges.lines().iter().filter_map(rung));
        // Rungs are large to move about, so their places are sorted instead.
        let mut order: Vec<_> = rungs.iter().map(|rung| rung.v[0]).zip(0..).collect();
        order.sort_by_key(|&(v, _)| v);

        let mut slabs = Slabs { sweep: self, step: 1.0 / grid, lines: Vec::new(), ends: Default::default() };
        let (mut waiting, mut active) =
            (order.iter().map(|&(_, i)| &rungs[i]).peekable(), Vec::<Rung>::new());
        let (mut v, mut previous_ends) = (low, Vec::new());
        while v < high {
            active.retain(|rung| rung.v[1] > v);
            while let Some(rung) = waiting.next_if(|rung| rung.v[0] <= v) {
                let u = rung.u_at(v);
                active.insert(
                    active.partition_point(|other| other.sides[1] < u),
                    Rung { sides: [u, u], ..*rung },
                );
            }
            let next = active
                .iter()
                .map(|rung| rung.v[1])
                .chain(waiting.peek().map(|rung| rung.v[0]))
                .fold(high, i64::min);
            active.iter_mut().for_each(|rung| rung.sides = [rung.sides[1], rung.u_at(next)]);
            let middle = |rung: &Rung| rung.sides[0] + rung.sides[1];
            if !active.is_sorted_by_key(middle) {
                active.sort_by(|a, b| middle(a).total_cmp(&middle(b)));
            }
            slabs.cross(&mut active, [v, next]);
            slabs.join(&previous_ends, v);
            std::mem::swap(&mut previous_ends, &mut slabs.ends[1]);
            v = next;
        }
        slabs.ends[0].clear();
        slabs.join(&previous_ends, high);
        Edges::new(slabs.lines)
    }
}

/// Steps to a pixel, to which the slabs' sides are rounded. That bounds their number for a page of text.
fn grid(edges: &Edges) -> f64 {
    if edges.lines().len() < 20_000 { 256.0 } else { 16.0 }
}

struct Slabs {
    sweep: Sweep,
    /// Of the grid, in pixels.
    step: f64,
    lines: Vec<Line>,
    /// On each side of the current slab, the u at which the swept shape starts, stops, starts…
    ends: [Vec<f64>; 2],
}

impl Slabs {
    fn point(&self, u: f64, v: f64) -> Point {
        (self.sweep.direction * u + self.sweep.direction.turn_90() * (v * self.step)).to_point()
    }

    fn cross(&mut self, active: &mut [Rung], v: [i64; 2]) {
        self.ends.iter_mut().for_each(Vec::clear);
        let (mut winding, mut trailing) = (0, None);
        for i in 0..active.len() {
            if winding == 0 {
                self.gap(active, trailing.take(), Some(i), v);
            }
            winding += active[i].winding;
            if winding == 0 {
                trailing = Some(i);
            }
        }
        self.gap(active, trailing, None, v);
    }

    /// Outlines what the sweep leaves open between two edges: a trapezium, a triangle or nothing.
    #[inline(always)]
    fn gap(&mut self, active: &mut [Rung], trailing: Option<usize>, leading: Option<usize>, v: [i64; 2]) {
        let from = trailing.map(|i| active[i].sides.map(|u| u + self.sweep.length));
        let to = leading.map(|i| active[i].sides);
        let widths = from.zip(to).map_or([1.0; 2], |(from, to)| [to[0] - from[0], to[1] - from[1]]);
        if widths[0] <= 0.0 && widths[1] <= 0.0 {
            return;
        }
        for (rung, u) in [trailing.zip(from), leading.zip(to)].into_iter().flatten() {
            let mut tips = [Point::ZERO; 2];
            for side in 0..2 {
                tips[side] = if widths[side] > 0.0 {
                    self.ends[side].push(u[side]);
                    self.point(u[side], v[side] as f64)
                } else {
                    let closing = widths[0] / (widths[0] - widths[1]);
                    self.point(u[0] + (u[1] - u[0]) * closing, v[0] as f64 + (v[1] - v[0]) as f64 * closing)
                };
            }
            let [start, end] = tips;
            let is_trailing = Some(rung) == trailing;
            match self.lines.get_mut(active[rung].line) {
                Some(line) if is_trailing && line.p1 == start => line.p1 = end,
                Some(line) if !is_trailing && line.p0 == start => line.p0 = end,
                _ => {
                    active[rung].line = self.lines.len();
                    self.lines.push(if is_trailing { Line::new(start, end) } else { Line::new(end, start) });
                }
            }
        }
    }

    /// Adds the edges along `v`, wherever only one of the two slabs that meet there is covered.
    fn join(&mut self, before: &[f64], v: i64) {
        if before == self.ends[0] {
            return;
        }
        let signed = |ends: &[f64], sign: i32| {
            ends.iter().copied().zip([sign, -sign].into_iter().cycle()).collect::<Vec<_>>()
        };
        let mut changes = [signed(&self.ends[0], 1), signed(before, -1)].concat();
        changes.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut cover = 0;
        for pair in changes.windows(2) {
            cover += pair[0].1;
            let (a, b) = (self.point(pair[0].0, v as f64), self.point(pair[1].0, v as f64));
            if a != b {
                let line = if cover > 0 { Line::new(a, b) } else { Line::new(b, a) };
                self.lines.extend(std::iter::repeat_n(line, cover.unsigned_abs() as usize));
            }
        }
    }
}

/// How much `swept` covers of the part of each pixel that `shape` leaves. A shadow painted through this
/// cannot peep out along the edge that faces the light.
pub(crate) fn beyond(mut swept: Coverage, shape: &Coverage) -> Coverage {
    const RUN: usize = 32;
    let region = swept.region();
    let spare = || vec![0; region.width()];
    swept.update_rows(spare, |spare, y, row| {
        if shape.row(y).is_empty() {
            return;
        }
        let runs = row.chunks_mut(RUN).zip(shape.span(region.x0, y, spare).chunks(RUN));
        vectorised!(for (swept, shape) in runs {
            // Away from the shape, and deep in the shadow, nothing changes.
            if *shape != [0; RUN] && *swept != [255; RUN] {
                for (swept, &shape) in swept.iter_mut().zip(shape) {
                    let share = (swept.float() - shape.float()) * 255.0 / max(255.0 - shape.float(), 1.0);
                    *swept = u8::from_float(if shape == 255 { 255.0 } else { share });
                }
            }
        });
    });
    swept
}
