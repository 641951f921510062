//! The edges that each slab adds to a swept outline.

use kurbo::Line;

use super::Sweep;
use super::chain::Chain;
use crate::geometry::Point;

pub(super) struct Slabs {
    pub sweep: Sweep,
    /// Of the grid, in pixels.
    pub step: f64,
    pub lines: Vec<Line>,
    /// On each side of the current slab, the u at which the swept shape starts, stops, starts…
    pub ends: [Vec<f64>; 2],
}

impl Slabs {
    fn point(&self, u: f64, v: f64) -> Point {
        (self.sweep.direction * u + self.sweep.direction.turn_90() * (v * self.step)).to_point()
    }

    pub fn cross(&mut self, active: &mut [Chain<'_>], slab: [i64; 2]) {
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
    pub fn join(&mut self, before: &[f64], v: i64) {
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
