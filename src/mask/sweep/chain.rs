//! Runs of edges that only rise or only fall across the way of a sweep.

use std::cmp::Reverse;

use kurbo::Line;

use crate::cpu::simd::{max, min};
use crate::geometry::Point;

/// A point in turned coordinates. Its v is in whole grid steps.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Vertex {
    pub u: f64,
    pub v: i64,
}

/// Vertices in a row, by rising v.
#[derive(Clone, Copy)]
pub(super) struct Chain<'a> {
    /// From the start of the edge at which it enters the current slab.
    pub vertices: &'a [Vertex],
    /// +1 where the sweep enters the shape, -1 where it leaves.
    pub winding: i32,
    /// Its least and greatest u within the slab, and twice the area under it there.
    pub range: [f64; 2],
    area: f64,
    /// The output line that it last gave, which may be lengthened, and the v at which that edge of it ends.
    pub line: (usize, i64),
}

impl Chain<'_> {
    pub fn end(&self) -> i64 {
        self.vertices[self.vertices.len() - 1].v
    }

    /// Moves on to the edge that goes on from `v`.
    #[inline(always)]
    pub fn advance(&mut self, v: i64) {
        while self.vertices[1].v <= v {
            self.vertices = &self.vertices[1..];
        }
    }

    /// On its first edge.
    #[inline(always)]
    pub fn u_at(&self, v: i64) -> f64 {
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
pub(super) fn chains<'a>(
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
pub(super) fn order(chains: &mut [Chain<'_>], slab: [i64; 2]) -> bool {
    chains.iter_mut().for_each(|chain| chain.measure(slab));
    if !chains.is_sorted_by_key(|chain| chain.area) {
        chains.sort_by(|a, b| a.area.total_cmp(&b.area));
    }
    chains.windows(2).all(|pair| pair[0].winding != pair[1].winding)
}
