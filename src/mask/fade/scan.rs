//! What each ray carries, and the rows of pixels that the rays make.
//!
//! A row is first summed as if no ray changed within it and no cell were split, which vectorises. Each change, and
//! each ray that differs from the first in its cell, then adds its difference over the exact area that it covers.

use fearless_simd::Simd;

use super::rays::{CELLS, Rays};
use crate::cpu::simd::{max, min};
use crate::mask::plane::Sample;
use crate::mask::precision::weighted_sum;

/// The weight of a ray that casts no shadow. It keeps its last value, for a sliver that no other ray crosses.
const UNLIT: f32 = 1.0 / 512.0;
/// A difference that changes no pixel by this many levels is left out.
const NEGLIGIBLE: f32 = 0.5;
/// Pixels on each side of a row, so that a ray's footprint needs no clipping.
const MARGIN: usize = 2;

#[derive(Clone, Copy)]
pub(super) enum Change {
    Enters,
    /// With the value of the edge.
    Leaves(f32),
    /// The shadow of an earlier edge has run its length.
    Ends,
}

#[derive(Clone, Copy)]
pub(super) struct Event {
    pub ray: u32,
    pub depth: f32,
    pub change: Change,
}

#[derive(Clone, Copy)]
struct RayState {
    weight: f32,
    /// Its value times its weight, at the depth `since`, and what that loses in each row.
    sum: f32,
    loss: f32,
    since: f32,
    /// Above 0 within the shape.
    winding: i32,
}

impl RayState {
    #[inline(always)]
    fn sum_at(&self, depth: f32) -> f32 {
        self.sum - self.loss * (depth - self.since)
    }

    #[inline(always)]
    fn unlit(self, depth: f32) -> Self {
        Self { weight: UNLIT, sum: self.sum_at(depth) * UNLIT, loss: 0.0, ..self }
    }
}

pub(super) struct Scan<'a> {
    rays: &'a Rays,
    /// Where the rays start in the first row, and how far right they move in each.
    slant: (f64, f64),
    length: f32,
    fade: f32,
    states: Vec<RayState>,
    /// The `weight`, `sum`, `loss` and `since` of each cell's first ray, and its sum in this row. The cells of each
    /// pixel are stored apart, so that neighbouring pixels read neighbouring values.
    cells: [Vec<f32>; 5],
    /// The cells whose rays may differ, as a list and as flags.
    uneven: Vec<usize>,
    is_uneven: Vec<bool>,
    row: RowSums,
}

impl<'a> Scan<'a> {
    /// `level` is the value of a ray that has crossed no edge.
    pub fn new(rays: &'a Rays, slant: (f64, f64), width: usize, [length, fade, level]: [f32; 3]) -> Self {
        let first = RayState { weight: UNLIT, sum: level * UNLIT, loss: 0.0, since: 0.0, winding: 0 };
        Self {
            rays,
            slant,
            length,
            fade,
            states: vec![first; rays.count()],
            cells: [first.weight, first.sum, 0.0, 0.0, 0.0].map(|value| vec![value; rays.cell_count()]),
            uneven: Vec::new(),
            is_uneven: vec![false; rays.cell_count()],
            row: RowSums { sums: vec![0.0; width + 2 * MARGIN], weights: vec![0.0; width + 2 * MARGIN] },
        }
    }

    /// Takes in what happens before the first row.
    pub fn skip(&mut self, events: &[Event]) {
        for event in events {
            self.apply(event);
        }
    }

    /// Gives the ray's state before the event, if that has changed it.
    #[inline(always)]
    fn apply(&mut self, &Event { ray, depth, change }: &Event) -> Option<RayState> {
        let (ray, old) = (ray as usize, self.states[ray as usize]);
        let new = match change {
            // An edge that grazes a ray may be left before it is entered.
            Change::Enters if old.winding < 0 || old.weight == UNLIT => {
                self.states[ray].winding += 1;
                return None;
            }
            Change::Enters => RayState { winding: old.winding + 1, ..old.unlit(depth) },
            Change::Leaves(_) if old.winding > 1 => RayState { winding: old.winding - 1, ..old },
            Change::Leaves(sum) => {
                let loss = sum * self.fade / self.length;
                RayState { weight: 1.0, sum, loss, since: depth, winding: old.winding - 1 }
            }
            Change::Ends if old.weight == UNLIT || depth < old.since + self.length => return None,
            Change::Ends => old.unlit(depth),
        };
        self.states[ray] = new;
        let cell = self.rays.cell_of(ray);
        let (siblings, place) = (self.rays.in_cell(cell), self.place(cell));
        if ray == siblings.start {
            for (cells, value) in self.cells.iter_mut().zip([new.weight, new.sum, new.loss, new.since]) {
                cells[place] = value;
            }
        }
        if siblings.len() > 1 && !std::mem::replace(&mut self.is_uneven[cell], true) {
            self.uneven.push(cell);
        }
        Some(old)
    }

    /// Where a cell is stored.
    #[inline(always)]
    fn place(&self, cell: usize) -> usize {
        cell % CELLS * (self.rays.cell_count() / CELLS) + cell / CELLS
    }

    /// `events` are those within the row, each ray's in order.
    #[inline(always)]
    pub fn cross_row<S: Simd>(&mut self, simd: S, row: usize, events: &[Event], out: &mut [u8]) {
        let top = row as f32;
        self.sum_cells(simd, row, out.len());
        let mut index = 0;
        while let Some(&cell) = self.uneven.get(index) {
            let (siblings, mut differs) = (self.rays.in_cell(cell), false);
            for ray in siblings.start + 1..siblings.end {
                let (first, own) = (self.states[siblings.start], &mut self.states[ray]);
                let gap = (own.sum_at(top) - first.sum_at(top)).abs() * self.rays.width(ray);
                if own.weight == first.weight && gap < NEGLIGIBLE {
                    // It becomes what has been summed for it, or a later change would leave the gap behind.
                    (own.sum, own.loss) = (first.sum_at(own.since), first.loss);
                } else {
                    self.add_difference(ray, first, top, top);
                    differs = true;
                }
            }
            if differs {
                index += 1;
            } else {
                self.is_uneven[self.uneven.swap_remove(index)] = false;
            }
        }
        for event in events {
            if let Some(old) = self.apply(event) {
                self.add_difference(event.ray as usize, old, top, event.depth);
            }
        }
        let RowSums { sums, weights } = &self.row;
        for ((out, sum), weight) in out.iter_mut().zip(&sums[MARGIN..]).zip(&weights[MARGIN..]) {
            *out = u8::from_float(sum / max(*weight, UNLIT));
        }
    }

    #[inline(always)]
    fn sum_cells<S: Simd>(&mut self, simd: S, row: usize, width: usize) {
        const CELL: f64 = 1.0 / CELLS as f64;
        let (start, slope) = self.slant;
        // Of the cell at 0, from the left side of the row's first pixel.
        let left = start + slope * row as f64 + min(slope, 0.0);
        let first = ((-left - slope.abs()) * CELLS as f64) as usize;
        let footprint = Footprint::new(CELL as f32, slope.abs() as f32);
        let terms: [_; 2 * CELLS + 1] = std::array::from_fn(|index| {
            let left = (left + (first + index) as f64 * CELL) as f32;
            let share = footprint.left_of(1.0 - left) - footprint.left_of(-left);
            (self.place(first + index), share * CELL as f32)
        });
        let ([weights, sums, losses, since, now], depth) = (&mut self.cells, row as f32 + 0.5);
        if self.fade > 0.0 {
            for &(start, _) in &terms[..CELLS] {
                let parts = sums[start..].iter().zip(&losses[start..]).zip(&since[start..]);
                for (now, ((sum, loss), since)) in now[start..][..width + 2].iter_mut().zip(parts) {
                    *now = sum - loss * (depth - since);
                }
            }
        }
        weighted_sum::<_, f32, _, _>(
            simd,
            if self.fade > 0.0 { now } else { sums },
            terms.into_iter(),
            &mut self.row.sums[MARGIN..][..width],
        );
        weighted_sum::<_, f32, _, _>(
            simd,
            weights,
            terms.into_iter(),
            &mut self.row.weights[MARGIN..][..width],
        );
    }

    /// Puts a ray's own state in place of `summed`, from `depth` to the end of the row that starts at `top`.
    #[inline(always)]
    fn add_difference(&mut self, ray: usize, summed: RayState, top: f32, depth: f32) {
        let ((start, slope), own, width) = (self.slant, self.states[ray], self.rays.width(ray));
        let height = top + 1.0 - depth;
        let halfway = depth + height / 2.0;
        let (sum, weight) = (own.sum_at(halfway) - summed.sum_at(halfway), own.weight - summed.weight);
        let (drift, area) = (slope.abs() as f32 * height, width * height);
        let middle = start + self.rays.middle(ray) + slope * f64::from(halfway);
        let left = middle as f32 - (width + drift) / 2.0;
        self.row.add(left, Footprint::new(width, drift), sum * area, weight * area);
    }
}

/// Each pixel's sum of values by their weights, and of those weights.
struct RowSums {
    sums: Vec<f32>,
    weights: Vec<f32>,
}

impl RowSums {
    #[inline(always)]
    fn add(&mut self, left: f32, footprint: Footprint, sum: f32, weight: f32) {
        let left = left + MARGIN as f32;
        let pixel = left as i32 as usize;
        if left < 0.0 || pixel + 3 > self.sums.len() {
            return;
        }
        let border = pixel as i32 as f32 + 1.0 - left;
        let (first, second) = (footprint.left_of(border), footprint.left_of(border + 1.0));
        let pixels = self.sums[pixel..pixel + 3].iter_mut().zip(&mut self.weights[pixel..pixel + 3]);
        for ((sums, weights), share) in pixels.zip([first, second - first, 1.0 - second]) {
            (*sums, *weights) = (*sums + sum * share, *weights + weight * share);
        }
    }
}

/// How the area of a slanting ray is spread along a row: as a trapezium, from its width and how far it drifts.
#[derive(Clone, Copy)]
struct Footprint {
    short: f32,
    long: f32,
    scale: f32,
}

impl Footprint {
    #[inline(always)]
    fn new(width: f32, drift: f32) -> Self {
        let (short, long) = (max(min(width, drift), 1e-4), max(width, drift));
        Self { short, long, scale: 1.0 / (short * long) }
    }

    /// The share of it that lies within `x` of its left end.
    #[inline(always)]
    fn left_of(self, x: f32) -> f32 {
        let ramp_area = |x: f32| {
            let rising = min(max(x, 0.0), self.short);
            rising * rising / 2.0 + max(x - self.short, 0.0) * self.short
        };
        (ramp_area(x) - ramp_area(x - self.long)) * self.scale
    }
}
