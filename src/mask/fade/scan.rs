//! The scan that carries the rays down the region and turns them into rows of pixels.
//!
//! A pixel is a weighted mean of the rays that cross it:
//!
//! ```text
//! pixel = Σ area · weight · level / Σ area · weight
//! ```
//!
//! Here `area` is what the ray covers of the pixel, and `level` is the ray's strength from 0 to 255. `weight`
//! is 1 while the ray casts a shadow, and nearly 0 while it is *idle*, which means that it casts none. In
//! this file, a *value* is always a level times a weight, and is not the function `value` of the parent
//! module.
//!
//! Each row takes three steps.
//!
//! 1. The row is summed as if every cell were one ray, its first, and as if nothing happened within the row.
//!    All pixels then overlap their cells in the same way, so this step is a filter of five taps, which
//!    vectorises.
//! 2. Each ray that differs from the first ray of its cell adds the difference, over its own area.
//! 3. Each event adds the difference that it makes, over the ray's area from there to the bottom of the row.

use fearless_simd::Simd;

use super::Shear;
use super::rays::{CELLS_PER_PIXEL, Rays};
use crate::cpu::simd::{max, min};
use crate::mask::plane::Sample;
use crate::mask::precision::weighted_sum;

/// The weight of a ray that casts no shadow. Such a ray keeps its last level and this small weight, so that a
/// sliver of shadow which no ray's middle line crosses still gets a fitting level.
const IDLE_WEIGHT: f32 = 1.0 / 512.0;
/// Two rays of one cell count as equal if their difference changes no pixel by this many levels.
const NEGLIGIBLE_LEVELS: f32 = 0.5;
/// A row has this many spare pixels on each side. A ray's [`Footprint`] that reaches beyond them touches no
/// real pixel, so it is dropped whole and needs no clipping.
const MARGIN: usize = 2;

/// Something that happens to one ray.
#[derive(Clone, Copy)]
pub(super) struct Event {
    pub ray: u32,
    /// The depth is in rows, from the top of the first row.
    pub depth: f32,
    pub kind: EventKind,
}

#[derive(Clone, Copy)]
pub(super) enum EventKind {
    /// The ray enters the shape.
    Enters,
    /// The ray leaves the shape, and starts a shadow at this level.
    Leaves { level: f32 },
    /// The shadow that started one length earlier ends. A later shadow may have replaced it by then.
    ShadowEnds,
}

/// How a shadow weakens along a ray.
#[derive(Clone, Copy)]
pub(super) struct Falloff {
    /// The shadow's length, in rows.
    pub length: f32,
    /// The share of its level that the shadow has lost at its far end.
    pub fade: f32,
}

/// What a ray carries from one event to the next.
#[derive(Clone, Copy)]
struct RayState {
    /// The weight is 1 while the ray casts a shadow, and [`IDLE_WEIGHT`] otherwise.
    weight: f32,
    /// The ray's level times its weight, at `start_depth`.
    value: f32,
    /// How much of `value` is lost in each row.
    loss_per_row: f32,
    /// The depth at which the ray last left the shape.
    start_depth: f32,
    /// The winding number, which is above 0 within the shape.
    winding: i32,
}

impl RayState {
    #[inline(always)]
    fn value_at(&self, depth: f32) -> f32 {
        self.value - self.loss_per_row * (depth - self.start_depth)
    }

    /// Returns the state of this ray once its shadow has stopped at `depth`.
    #[inline(always)]
    fn idle_from(self, depth: f32) -> Self {
        Self { weight: IDLE_WEIGHT, value: self.value_at(depth) * IDLE_WEIGHT, loss_per_row: 0.0, ..self }
    }
}

/// A copy of the state of each cell's first ray, with an array for each field so that vectors can read it.
/// The arrays are indexed by [`Scan::slot`].
struct CellStates {
    weights: Vec<f32>,
    values: Vec<f32>,
    losses_per_row: Vec<f32>,
    start_depths: Vec<f32>,
    /// Working memory for the values in the middle of the current row.
    faded_values: Vec<f32>,
}

/// All the rays, at the depth that the scan has reached.
pub(super) struct Scan<'a> {
    rays: &'a Rays,
    /// This and `slope` are copied from the [`Shear`]. A ray at some place and depth lies `first_ray_x +
    /// place + slope · depth` pixels from the region's left side.
    first_ray_x: f64,
    slope: f64,
    falloff: Falloff,
    states: Vec<RayState>,
    cells: CellStates,
    /// The split cells whose rays may differ from one another.
    uneven_cells: Vec<usize>,
    /// For each cell, whether it is in `uneven_cells`.
    is_uneven: Vec<bool>,
    row: RowSums,
}

impl<'a> Scan<'a> {
    /// `initial_level` is the level of a ray that has crossed no edge.
    pub fn new(rays: &'a Rays, shear: &Shear, falloff: Falloff, initial_level: f32) -> Self {
        let value = initial_level * IDLE_WEIGHT;
        let initial =
            RayState { weight: IDLE_WEIGHT, value, loss_per_row: 0.0, start_depth: 0.0, winding: 0 };
        let for_each_cell = |value: f32| vec![value; rays.cell_count()];
        let row_length = shear.region.width() + 2 * MARGIN;
        Self {
            rays,
            first_ray_x: shear.first_ray_x,
            slope: shear.slope,
            falloff,
            states: vec![initial; rays.count()],
            cells: CellStates {
                weights: for_each_cell(initial.weight),
                values: for_each_cell(initial.value),
                losses_per_row: for_each_cell(0.0),
                start_depths: for_each_cell(0.0),
                faded_values: for_each_cell(0.0),
            },
            uneven_cells: Vec::new(),
            is_uneven: vec![false; rays.cell_count()],
            row: RowSums { values: vec![0.0; row_length], weights: vec![0.0; row_length] },
        }
    }

    /// Applies the events that lie before the first row.
    pub fn apply_earlier(&mut self, events: &[Event]) {
        for event in events {
            self.apply(event);
        }
    }

    /// Carries the rays through the next row, and writes its pixels. `events` are those within the row, and
    /// each ray's events are in order of depth.
    #[inline(always)]
    pub fn write_row<S: Simd>(&mut self, simd: S, row: usize, events: &[Event], out: &mut [u8]) {
        let top = row as f32;
        self.sum_cells(simd, row, out.len());
        self.correct_uneven_cells(top);
        for event in events {
            if let Some(old) = self.apply(event) {
                self.add_difference(event.ray as usize, old, top, event.depth);
            }
        }
        let RowSums { values, weights } = &self.row;
        for ((out, value), weight) in out.iter_mut().zip(&values[MARGIN..]).zip(&weights[MARGIN..]) {
            *out = u8::from_float(value / max(*weight, IDLE_WEIGHT));
        }
    }

    /// Updates a ray for an event. Returns the ray's old state, unless the event cannot change any pixel.
    #[inline(always)]
    fn apply(&mut self, &Event { ray, depth, kind }: &Event) -> Option<RayState> {
        let ray = ray as usize;
        let old = self.states[ray];
        let Falloff { length, fade } = self.falloff;
        let new = match kind {
            // An idle ray has no shadow to stop. A negative winding number means that the ray grazes the
            // shape, and that rounding made it leave before it entered. Its new shadow then stays.
            EventKind::Enters if old.winding < 0 || old.weight == IDLE_WEIGHT => {
                self.states[ray].winding += 1;
                return None;
            }
            EventKind::Enters => RayState { winding: old.winding + 1, ..old.idle_from(depth) },
            // The ray leaves one of several overlapping shapes, and is still inside another.
            EventKind::Leaves { .. } if old.winding > 1 => RayState { winding: old.winding - 1, ..old },
            EventKind::Leaves { level } => RayState {
                weight: 1.0,
                value: level,
                loss_per_row: level * fade / length,
                start_depth: depth,
                winding: old.winding - 1,
            },
            // The shadow that would end here has already stopped, or a later one has replaced it.
            EventKind::ShadowEnds if old.weight == IDLE_WEIGHT || depth < old.start_depth + length => {
                return None;
            }
            EventKind::ShadowEnds => old.idle_from(depth),
        };
        self.states[ray] = new;

        let cell = self.rays.cell_of(ray);
        let rays_in_cell = self.rays.in_cell(cell);
        if ray == rays_in_cell.start {
            let slot = self.slot(cell);
            self.cells.weights[slot] = new.weight;
            self.cells.values[slot] = new.value;
            self.cells.losses_per_row[slot] = new.loss_per_row;
            self.cells.start_depths[slot] = new.start_depth;
        }
        if rays_in_cell.len() > 1 && !self.is_uneven[cell] {
            self.is_uneven[cell] = true;
            self.uneven_cells.push(cell);
        }
        Some(old)
    }

    /// Returns a cell's index in [`CellStates`]. All the even cells come first and then all the odd ones, so
    /// that one tap of the filter reads neighbouring values for neighbouring pixels.
    #[inline(always)]
    fn slot(&self, cell: usize) -> usize {
        cell % CELLS_PER_PIXEL * (self.rays.cell_count() / CELLS_PER_PIXEL) + cell / CELLS_PER_PIXEL
    }

    /// Step 1: sets the row's sums from the first ray of each cell.
    #[inline(always)]
    fn sum_cells<S: Simd>(&mut self, simd: S, row: usize, width: usize) {
        const CELL_WIDTH: f64 = 1.0 / CELLS_PER_PIXEL as f64;
        let slope = self.slope;
        // This is the leftmost x that cell 0 reaches within the row, from the left side of the row's first pixel.
        let left = self.first_ray_x + slope * row as f64 + min(slope, 0.0);
        let first_cell = ((-left - slope.abs()) * CELLS_PER_PIXEL as f64) as usize;
        let footprint = Footprint::new(CELL_WIDTH as f32, slope.abs() as f32);
        // Each tap is the slot of a cell that may cross the first pixel, and the area that it covers there.
        let taps: [_; 2 * CELLS_PER_PIXEL + 1] = std::array::from_fn(|index| {
            let cell = first_cell + index;
            let cell_left = (left + cell as f64 * CELL_WIDTH) as f32;
            let share = footprint.share_within(1.0 - cell_left) - footprint.share_within(-cell_left);
            (self.slot(cell), share * CELL_WIDTH as f32)
        });

        let CellStates { weights, values, losses_per_row, start_depths, faded_values } = &mut self.cells;
        let fades = self.falloff.fade > 0.0;
        if fades {
            // The first two taps start the even and the odd cells. The later taps read up to two slots further.
            let depth = row as f32 + 0.5;
            for &(slot, _) in &taps[..CELLS_PER_PIXEL] {
                let states = values[slot..].iter().zip(&losses_per_row[slot..]).zip(&start_depths[slot..]);
                for (faded, ((value, loss), start)) in
                    faded_values[slot..][..width + 2].iter_mut().zip(states)
                {
                    *faded = value - loss * (depth - start);
                }
            }
        }
        let values = if fades { faded_values } else { values };
        weighted_sum::<_, f32, _, _>(simd, values, taps.into_iter(), &mut self.row.values[MARGIN..][..width]);
        weighted_sum::<_, f32, _, _>(
            simd,
            weights,
            taps.into_iter(),
            &mut self.row.weights[MARGIN..][..width],
        );
    }

    /// Step 2: corrects the row that starts at the depth `top` for each ray that differs from the first in
    /// its cell. A cell whose rays all agree again is taken off the list.
    #[inline(always)]
    fn correct_uneven_cells(&mut self, top: f32) {
        let mut index = 0;
        while let Some(&cell) = self.uneven_cells.get(index) {
            let rays_in_cell = self.rays.in_cell(cell);
            let mut is_uneven = false;
            for ray in rays_in_cell.start + 1..rays_in_cell.end {
                let first = self.states[rays_in_cell.start];
                let own = &mut self.states[ray];
                let difference = (own.value_at(top) - first.value_at(top)).abs() * self.rays.width(ray);
                if own.weight == first.weight && difference < NEGLIGIBLE_LEVELS {
                    // The ray takes the value that was summed for it. Otherwise its next event would subtract
                    // a value that was never added. It keeps its own `start_depth`, by which `apply` tells
                    // when its shadow ends.
                    own.value = first.value_at(own.start_depth);
                    own.loss_per_row = first.loss_per_row;
                } else {
                    self.add_difference(ray, first, top, top);
                    is_uneven = true;
                }
            }
            if is_uneven {
                index += 1;
            } else {
                self.uneven_cells.swap_remove(index);
                self.is_uneven[cell] = false;
            }
        }
    }

    /// Replaces the state that was `summed` for a ray with the ray's present state, from `depth` to the
    /// bottom of the row that starts at `top`.
    #[inline(always)]
    fn add_difference(&mut self, ray: usize, summed: RayState, top: f32, depth: f32) {
        let own = self.states[ray];
        // This part of the ray is a parallelogram, and its mean value is the value halfway down.
        let (width, height) = (self.rays.width(ray), top + 1.0 - depth);
        let halfway = depth + height / 2.0;
        let value = own.value_at(halfway) - summed.value_at(halfway);
        let weight = own.weight - summed.weight;
        let drift = self.slope.abs() as f32 * height;
        let area = width * height;
        let middle = self.first_ray_x + self.rays.middle(ray) + self.slope * f64::from(halfway);
        let left = middle as f32 - (width + drift) / 2.0;
        self.row.add(left, Footprint::new(width, drift), value * area, weight * area);
    }
}

/// The numerator and the denominator of each pixel's mean in the current row, with a margin at each end.
struct RowSums {
    values: Vec<f32>,
    weights: Vec<f32>,
}

impl RowSums {
    /// Spreads a value and a weight over a footprint that starts at x = `left`. A footprint touches at most
    /// three pixels.
    #[inline(always)]
    fn add(&mut self, left: f32, footprint: Footprint, value: f32, weight: f32) {
        let left = left + MARGIN as f32;
        // Floats convert to and from `i32` faster than `usize`.
        let pixel = left as i32 as usize;
        if left < 0.0 || pixel + 3 > self.values.len() {
            return;
        }
        let to_next_pixel = pixel as i32 as f32 + 1.0 - left;
        let in_first = footprint.share_within(to_next_pixel);
        let in_first_two = footprint.share_within(to_next_pixel + 1.0);
        let shares = [in_first, in_first_two - in_first, 1.0 - in_first_two];
        let pixels = self.values[pixel..pixel + 3].iter_mut().zip(&mut self.weights[pixel..pixel + 3]);
        for ((value_sum, weight_sum), share) in pixels.zip(shares) {
            *value_sum += value * share;
            *weight_sum += weight * share;
        }
    }
}

/// How the area of a slanting ray is spread along a row.
///
/// Within a row, a ray is a parallelogram that has some width and drifts some way sideways. The graph of its
/// height against x is a trapezium, which is the convolution of two boxes of those two lengths. Each slope
/// spans `short` pixels, and the base spans `short + long`.
///
/// ```text
///          ____________
///         /            \
///        /              \
///       |--| short
///       |---- long ----|
/// ```
#[derive(Clone, Copy)]
struct Footprint {
    /// The smaller of the width and the drift, in pixels. It is never zero.
    short: f32,
    /// The larger of the width and the drift, in pixels.
    long: f32,
    /// The reciprocal of the trapezium's area, if its height is `short`.
    inverse_area: f32,
}

impl Footprint {
    #[inline(always)]
    fn new(width: f32, drift: f32) -> Self {
        let short = max(min(width, drift), 1e-4);
        let long = max(width, drift);
        Self { short, long, inverse_area: 1.0 / (short * long) }
    }

    /// Returns the share of the area that lies within `x` pixels of the footprint's left end.
    #[inline(always)]
    fn share_within(self, x: f32) -> f32 {
        // The trapezium is a ramp that rises and then stays level, less the same ramp moved right by `long`.
        let area_under_ramp = |x: f32| {
            let rising = min(max(x, 0.0), self.short);
            rising * rising / 2.0 + max(x - self.short, 0.0) * self.short
        };
        (area_under_ramp(x) - area_under_ramp(x - self.long)) * self.inverse_area
    }
}
