//! The exact outline of a shape dragged along a line, at a cost that does not grow with the line's length.
//!
//! Turned so that it travels along +u, the outline falls into chains of edges that only rise or only fall in v.
//! The shape is cut into slabs wherever a chain starts or ends. Inside a slab the chains stand in a fixed order, and
//! each gap between a trailing chain and the next leading one is closed by the sweep, or left open in parts. The
//! open parts, and the steps from slab to slab, are the new outline.

mod chain;
mod slabs;

use chain::{Chain, Vertex, chains, order};
use slabs::Slabs;

use super::outline::Edges;
use crate::budget::Budget;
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
