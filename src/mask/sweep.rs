//! The exact outline of a shape dragged along a line, at a cost that does not grow with the line's length.
//!
//! Turned so that it travels along +u, the outline falls into chains of edges that only rise or only fall in v.
//! The shape is cut into slabs wherever a chain starts or ends. Inside a slab the chains stand in a fixed order, and
//! each gap between a trailing chain and the next leading one is closed by the sweep, or left open in parts. The
//! open parts, and the steps from slab to slab, are the new outline.

use std::cmp::Reverse;

use fearless_simd::prelude::*;
use fearless_simd::u8x32;
use kurbo::Line;

use super::outline::Edges;
use super::plane::{Coverage, Sample};
use crate::budget::Budget;
use crate::cpu::simd::{each_bit, level, max, min};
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

/// A point in turned coordinates. Its v is in whole grid steps.
#[derive(Clone, Copy, PartialEq)]
struct Vertex {
    u: f64,
    v: i64,
}

/// Vertices in a row, by rising v.
#[derive(Clone, Copy)]
struct Chain<'a> {
    /// From the start of the edge at which it enters the current slab.
    vertices: &'a [Vertex],
    /// +1 where the sweep enters the shape, -1 where it leaves.
    winding: i32,
    /// Its least and greatest u within the slab, and twice the area under it there.
    range: [f64; 2],
    area: f64,
    /// The output line that it last gave, which may be lengthened, and the v at which that edge of it ends.
    line: (usize, i64),
}

impl Chain<'_> {
    fn end(&self) -> i64 {
        self.vertices[self.vertices.len() - 1].v
    }

    /// Moves on to the edge that goes on from `v`.
    #[inline(always)]
    fn advance(&mut self, v: i64) {
        while self.vertices[1].v <= v {
            self.vertices = &self.vertices[1..];
        }
    }

    /// On its first edge.
    #[inline(always)]
    fn u_at(&self, v: i64) -> f64 {
        let (a, b) = (self.vertices[0], self.vertices[1]);
        if v == b.v { b.u } else { a.u + (b.u - a.u) / (b.v - a.v) as f64 * (v - a.v) as f64 }
    }

    fn measure(&mut self, [from, to]: [i64; 2]) {
        let (mut rest, mut last) = (*self, Vertex { u: self.u_at(from), v: from });
        (self.range, self.area) = ([last.u; 2], 0.0);
        loop {
            let is_last = rest.vertices[1].v >= to;
            let next = if is_last { Vertex { u: rest.u_at(to), v: to } } else { rest.vertices[1] };
            self.area += (last.u + next.u) * (next.v - last.v) as f64;
            self.range = [min(self.range[0], next.u), max(self.range[1], next.u)];
            if is_last {
                return;
            }
            (last, rest.vertices) = (next, &rest.vertices[1..]);
        }
    }
}

/// Turns the edges, and keeps their ends in `vertices`. The chain that starts last comes first.
fn chains<'a>(
    lines: &[Line],
    turned: impl Fn(Point) -> Vertex,
    vertices: &'a mut Vec<Vertex>,
) -> Vec<Chain<'a>> {
    let (mut starts, mut last) = (Vec::new(), (Point::new(f64::NAN, f64::NAN), Vertex { u: 0.0, v: 0 }, 0));
    for line in lines {
        let is_joined = line.p0 == last.0;
        let (from, to) = (if is_joined { last.1 } else { turned(line.p0) }, turned(line.p1));
        let winding = (from.v - to.v).signum() as i32;
        if !is_joined || winding != last.2 {
            starts.push((vertices.len(), winding));
            vertices.push(from);
        }
        vertices.push(to);
        last = (line.p1, to, winding);
    }
    let (mut chains, mut rest) = (Vec::with_capacity(starts.len()), &mut vertices[..]);
    for (start, winding) in starts.into_iter().rev() {
        let vertices;
        (rest, vertices) = rest.split_at_mut(start);
        if winding > 0 {
            vertices.reverse();
        }
        if winding != 0 {
            chains.push(Chain { vertices, winding, range: [0.0; 2], area: 0.0, line: (usize::MAX, 0) });
        }
    }
    chains.sort_by_cached_key(|chain| Reverse(chain.vertices[0].v));
    chains
}

/// Puts chains in their order along u within a slab. False if the shapes that they bound overlap there.
fn order(chains: &mut [Chain<'_>], slab: [i64; 2]) -> bool {
    chains.iter_mut().for_each(|chain| chain.measure(slab));
    if !chains.is_sorted_by_key(|chain| chain.area) {
        chains.sort_by(|a, b| a.area.total_cmp(&b.area));
    }
    chains.windows(2).all(|pair| pair[0].winding != pair[1].winding)
}

impl Sweep {
    pub fn travel(self) -> Vec2 {
        self.direction * self.length
    }

    /// Pays for `outline`, which at worst visits every edge in every slab that it crosses.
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

        let turned = |point: Point| Vertex { u: point.to_vec2().dot(self.direction), v: step(point) };
        let mut vertices = Vec::with_capacity(edges.lines().len() * 5 / 4);
        let (mut waiting, mut active) =
            (chains(edges.lines(), turned, &mut vertices), Vec::<Chain<'_>>::new());
        let mut slabs = Slabs { sweep: self, step: 1.0 / grid, lines: Vec::new(), ends: Default::default() };
        let (mut v, mut previous_ends, mut may_cross) = (low, Vec::new(), false);
        while v < high {
            active.retain(|chain| chain.end() > v);
            active.iter_mut().for_each(|chain| chain.advance(v));
            while let Some(mut chain) = waiting.pop_if(|chain| chain.vertices[0].v <= v) {
                if chain.end() > v {
                    chain.advance(v);
                    let u = chain.u_at(v);
                    active.insert(active.partition_point(|other| other.u_at(v) < u), chain);
                }
            }
            let start = waiting.last().map_or(high, |chain| chain.vertices[0].v.min(high));
            let mut next = active.iter().map(Chain::end).fold(start, i64::min);
            // Where shapes overlap, chains cross, and so every vertex ends a slab from there on.
            may_cross = may_cross || !order(&mut active, [v, next]);
            if may_cross {
                next = active.iter().map(|chain| chain.vertices[1].v).fold(start, i64::min);
                order(&mut active, [v, next]);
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

    fn cross(&mut self, active: &mut [Chain<'_>], slab: [i64; 2]) {
        self.ends.iter_mut().for_each(Vec::clear);
        let (mut winding, mut trailing) = (0, None);
        for chain in active {
            let before = winding;
            winding += chain.winding;
            if before == 0 {
                self.gap([trailing.take(), Some(chain)], slab);
            } else if winding == 0 {
                trailing = Some(chain);
            }
        }
        self.gap([trailing, None], slab);
    }

    /// Outlines what the sweep leaves open between a trailing chain and a leading one, an edge at a time.
    fn gap(&mut self, mut sides: [Option<&mut Chain<'_>>; 2], slab: [i64; 2]) {
        if matches!(&sides, [Some(trailing), Some(leading)] if trailing.range[0] + self.sweep.length >= leading.range[1])
        {
            return;
        }
        let length = self.sweep.length;
        let across = |[trailing, leading]: &[Option<&mut Chain<'_>>; 2], v: i64| {
            [
                trailing.as_ref().map_or(f64::NEG_INFINITY, |chain| chain.u_at(v) + length),
                leading.as_ref().map_or(f64::INFINITY, |chain| chain.u_at(v)),
            ]
        };
        let (mut v, mut from) = (slab[0], across(&sides, slab[0]));
        self.add_ends(0, from);
        while v < slab[1] {
            sides.iter_mut().flatten().for_each(|chain| chain.advance(v));
            let next = sides.iter().flatten().map(|chain| chain.vertices[1].v).fold(slab[1], i64::min);
            let to = across(&sides, next);
            self.trapezium(&mut sides, [from, to], [v, next]);
            (v, from) = (next, to);
        }
        self.add_ends(1, from);
    }

    fn add_ends(&mut self, side: usize, gap: [f64; 2]) {
        if gap[0] < gap[1] {
            self.ends[side].extend(gap.into_iter().filter(|u| u.is_finite()));
        }
    }

    /// Adds the sides of a gap from one v to the next, as far as it is open.
    #[inline(always)]
    fn trapezium(&mut self, sides: &mut [Option<&mut Chain<'_>>; 2], gaps: [[f64; 2]; 2], v: [i64; 2]) {
        let widths = gaps.map(|[from, to]| to - from);
        if widths[0] <= 0.0 && widths[1] <= 0.0 {
            return;
        }
        for (side, chain) in sides.iter_mut().enumerate() {
            let Some(chain) = chain else { continue };
            let [start, end] = [0, 1].map(|at| match widths[at] > 0.0 {
                true => self.point(gaps[at][side], v[at] as f64),
                // Both sides take the same point, so that the outline closes exactly.
                false => {
                    let part = widths[0] / (widths[0] - widths[1]);
                    let u = gaps[0][0] + (gaps[1][0] - gaps[0][0]) * part;
                    self.point(u, v[0] as f64 + (v[1] - v[0]) as f64 * part)
                }
            });
            let (is_trailing, edge_end) = (side == 0, chain.vertices[1].v);
            match self.lines.get_mut(chain.line.0).filter(|_| chain.line.1 == edge_end) {
                Some(line) if is_trailing && line.p1 == start => line.p1 = end,
                Some(line) if !is_trailing && line.p0 == start => line.p0 = end,
                _ => {
                    chain.line = (self.lines.len(), edge_end);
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
    let (region, both) = (swept.region(), swept.region().intersect(shape.region()));
    let share = |swept: u8, shape: u8| match shape {
        255 => 255,
        _ => u8::from_float((swept.float() - shape.float()) * 255.0 / (255.0 - shape.float())),
    };
    swept.update_rows(
        || (),
        |(), y, row| {
            if !both.rows().contains(&y) {
                return;
            }
            let (runs, rest) = row[(both.x0 - region.x0) as usize..][..both.width()].as_chunks_mut::<RUN>();
            let (shapes, last) = shape.samples_from(both.x0, y)[..both.width()].as_chunks::<RUN>();
            fearless_simd::dispatch!(level(), simd => for (run, levels) in runs.iter_mut().zip(shapes) {
                    let (shape, full) = (u8x32::load_array(simd, *levels), u8x32::splat(simd, 255));
                    let swept = shape.simd_eq(full).select(full, u8x32::load_array(simd, *run));
                    swept.store_slice(run);
                    // Away from the shape, and deep in the shadow, nothing changes.
                    for x in each_bit((shape.simd_ne(0) & swept.simd_ne(full)).to_bitmask()) {
                    run[x] = share(run[x], levels[x]);
                }
            });
            let covered = rest.iter_mut().zip(last).filter(|(_, shape)| **shape > 0);
            covered.for_each(|(swept, &shape)| *swept = share(*swept, shape));
        },
    );
    swept
}
