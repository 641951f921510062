//! The motion blur: the mean along a line through each pixel, at a cost that does not grow with the line.
//!
//! # Method
//!
//! The rows are sheared until the line is upright. The mean is then a box filter down the columns, which is a running
//! sum: one row enters and one leaves. Each row of the result is sheared back. A line that is nearer to level than to
//! upright is drawn on the transposed picture.
//!
//! ```text
//!   \ \ \ \               | | | |                     \ \ \ \
//!    \ \ \ \   ─ shear ─▶ | | | | ─ sum, shear back ─▶ \ \ \ \
//!     \ \ \ \             | | | |                       \ \ \ \
//! ```
//!
//! A line that spans 2n + 1 + 2f rows takes 2n + 1 rows in full, and the share f of the row at either end. The sums
//! are whole numbers, so they do not drift, and do not depend on where the region starts. At a mirrored edge, the mean
//! is that of the part of the line within the picture, whose length is found by blurring a plane of ones likewise.
//!
//! # Accuracy
//!
//! Level, upright and diagonal lines are exact. At other angles each shear interpolates linearly, which softens the
//! result across the line by a sigma of about 0.6 pixels.

use std::ops::Range;

use super::declare::{Kernel, Step, filter};
use super::input::{Edge, Input};
use super::transpose::transposed;
use crate::budget::{self, rates};
use crate::cpu::simd::{to_level, vectorised};
use crate::error::Result;
use crate::geometry::{Region, Vec2, direction};
use crate::keys::{Angle, Radius};
use crate::picture::{Canvas, Patch};

/// Shears are rounded to this many steps to a pixel.
const ONE: u16 = 256;
/// A line spans at most this many rows, so that its sum of levels, each times [`ONE`], fits in an `i32`.
const MAX_ROWS: f64 = 32_000.0;

filter! {
    /// The mean along a line that is centred on each pixel.
    "motion-blur" {
        /// The line's length.
        length(): Radius = "20",
        /// The line's direction, in degrees clockwise from the right.
        angle(): Angle = "0",
    }
}

impl Params {
    fn step(self) -> Result<Step> {
        let Vec2 { x, y } = direction(self.angle);
        let is_transposed = x.abs() > y.abs();
        let (across, down) = if is_transposed { (y, x) } else { (x, y) };
        let slope = across / down;
        let rows = (self.length * down.abs()).min(MAX_ROWS);
        Ok(Step::unless(rows <= 1.0, Line { is_transposed, slope, rows }))
    }
}

/// The line, once it is nearer to upright than to level.
struct Line {
    is_transposed: bool,
    /// The line goes this many pixels right for each row down, from −1 to 1.
    slope: f64,
    /// The line spans this many rows, which is more than 1.
    rows: f64,
}

impl Kernel for Line {
    fn radius(&self) -> Vec2 {
        let down = f64::from(self.ends().0 + 1);
        // Each of the two shears reads one pixel farther.
        let across = if self.slope == 0.0 { 0.0 } else { down * self.slope.abs() + 2.0 };
        if self.is_transposed { Vec2::new(down, across) } else { Vec2::new(across, down) }
    }

    fn spread(&self, _: Edge) -> Vec2 {
        self.radius()
    }

    fn apply(&self, input: &Input<'_>, want: Region) -> Result<Patch> {
        if !self.is_transposed {
            return Ok(self.blurred(&input.pixels, input.edge, want));
        }
        Ok(transposed(&self.blurred(&transposed(&input.pixels), input.edge, want.transpose())))
    }
}

impl Line {
    /// Returns n and f, as the top of this file defines them.
    fn ends(&self) -> (i32, f32) {
        let half = (self.rows - 1.0) / 2.0;
        (half as i32, half.fract() as f32)
    }

    /// Returns how far right the line through the origin lies in row `y`, in whole pixels and in steps of one.
    fn shift(&self, y: i32) -> (i32, u16) {
        let steps = (f64::from(y) * self.slope * f64::from(ONE)).round() as i64;
        (steps.div_euclid(ONE.into()) as i32, steps.rem_euclid(ONE.into()) as u16)
    }

    /// Returns the sheared columns that a region's pixels lie between.
    fn columns(&self, region: Region) -> Range<i32> {
        let (top, bottom) = (self.shift(region.y0).0, self.shift(region.y1).0);
        region.x0 - 1 - top.max(bottom)..region.x1 - top.min(bottom)
    }

    fn blurred(&self, source: &Patch, edge: Edge, want: Region) -> Patch {
        let is_mirrored = edge == Edge::Mirrored;
        let mut canvas = Canvas::dirty(want, is_mirrored && source.picture.known_opaque());
        let (read, written) = (self.columns(source.region), self.columns(want));
        let columns = read.start.min(written.start)..read.end.max(written.end);
        let pixels = source.region.area().saturating_add(want.area());
        if !budget::charge(rates::MOTION_PIXEL * pixels + rates::MOTION_COLUMN * columns.len()) {
            return canvas.finish();
        }
        let ones = vec![255; source.region.width()];
        let color_row = |y: i32| source.row(y).as_flattened();
        let row_of_ones = |_| &ones[..];
        let mut colors = RunningSum::new(self, (source.region, &color_row), 4, columns.clone(), want);
        let mut lengths =
            is_mirrored.then(|| RunningSum::new(self, (source.region, &row_of_ones), 1, columns, want));
        let mut scales = vec![[1.0 / (self.rows as f32 * f32::from(ONE)); 4]; want.width()];

        let rows = canvas.pixmap_mut().data_mut().chunks_exact_mut(4 * want.width());
        for (y, out) in want.rows().zip(rows) {
            let share = f32::from(self.shift(y).1) / f32::from(ONE);
            let unsheared = move |left: f32, right: f32| right + (left - right) * share;
            if let Some(lengths) = &mut lengths {
                let sums = lengths.next_row(y);
                vectorised!(for ((scale, &left), &right) in scales.iter_mut().zip(sums).zip(&sums[1..]) {
                    *scale = [255.0 / unsheared(left, right); 4];
                });
            }
            let sums = colors.next_row(y);
            let samples = sums.iter().zip(&sums[4..]).zip(scales.as_flattened());
            vectorised!(for (out, ((&left, &right), &scale)) in out.iter_mut().zip(samples) {
                *out = to_level(unsheared(left, right) * scale) as u8;
            });
        }
        canvas.finish()
    }
}

/// The region of some samples, and a function that gives each of their rows.
type Rows<'a> = (Region, &'a dyn Fn(i32) -> &'a [u8]);

/// The sums down the sheared columns, for one row of the result after another.
struct RunningSum<'a> {
    line: &'a Line,
    source: Rows<'a>,
    /// Each pixel has this many samples.
    channels: usize,
    /// The sheared rows start at this column.
    first_column: i32,
    want: Region,
    /// These are the sums of the rows that count in full, and of the row just above those.
    sums: Vec<i32>,
    /// These are the rows just above and just below those that count in full.
    ends: [ShearedRow; 2],
    result: Vec<f32>,
}

/// A row's levels, each times [`ONE`]. They are zero outside `span`.
#[derive(Clone)]
struct ShearedRow {
    samples: Vec<u16>,
    span: Range<usize>,
}

const ABOVE: usize = 0;
const BELOW: usize = 1;

impl<'a> RunningSum<'a> {
    /// Makes the sums for the first row of `want`.
    fn new(line: &'a Line, source: Rows<'a>, channels: usize, columns: Range<i32>, want: Region) -> Self {
        let length = columns.len() * channels;
        let blank = ShearedRow { samples: vec![0; length], span: 0..0 };
        let mut sum = Self {
            line,
            source,
            channels,
            first_column: columns.start,
            want,
            sums: vec![0; length],
            ends: [blank.clone(), blank],
            result: vec![0.0; length],
        };
        let (full_rows, _) = line.ends();
        for y in (want.y0 - full_rows - 1).max(source.0.y0)..(want.y0 + full_rows + 1).min(source.0.y1) {
            sum.shear(BELOW, y);
            let ShearedRow { samples, span } = &sum.ends[BELOW];
            let pairs = sum.sums[span.clone()].iter_mut().zip(&samples[span.clone()]);
            vectorised!(pairs.for_each(|(sum, &sample)| *sum += i32::from(sample)));
        }
        sum
    }

    /// Puts the source's row `y` in one of the ends.
    fn shear(&mut self, end: usize, y: i32) {
        let (region, row_at) = self.source;
        let ShearedRow { samples, span } = &mut self.ends[end];
        let old_span = std::mem::take(span);
        if !region.rows().contains(&y) {
            return samples[old_span].fill(0);
        }
        let (whole, share) = self.line.shift(y);
        let channels = self.channels;
        let row = row_at(y);
        let start = (region.x0 - 1 - whole - self.first_column) as usize * channels;
        *span = start..start + row.len() + channels;
        samples[old_span.start.min(span.start)..span.start].fill(0);
        samples[span.end..old_span.end.max(span.end)].fill(0);

        let out = &mut samples[span.clone()];
        // The first sample and the last each have only one neighbour in the row.
        for channel in 0..channels {
            out[channel] = u16::from(row[channel]) * share;
            out[row.len() + channel] = u16::from(row[row.len() - channels + channel]) * (ONE - share);
        }
        let terms = out[channels..].iter_mut().zip(row.iter().zip(&row[channels..]));
        vectorised!(terms.for_each(move |(sample, (&left, &right))| {
            *sample = u16::from(left) * (ONE - share) + u16::from(right) * share;
        }));
    }

    /// Returns the sums for row `y`, which must follow the last one. They start at the column to the left of `want`.
    fn next_row(&mut self, y: i32) -> &[f32] {
        let (full_rows, end_share) = self.line.ends();
        self.shear(ABOVE, y - full_rows - 1);
        self.shear(BELOW, y + full_rows + 1);
        let start = (self.want.x0 - 1 - self.line.shift(y).0 - self.first_column) as usize * self.channels;
        let wanted = start..start + (self.want.width() + 1) * self.channels;
        let spans = self.ends.iter().map(|end| &end.span).filter(|span| span.start < span.end);
        let all = spans.fold(wanted.clone(), |all, span| all.start.min(span.start)..all.end.max(span.end));

        let ends = self.ends[ABOVE].samples[all.clone()].iter().zip(&self.ends[BELOW].samples[all.clone()]);
        let terms = self.result[all.clone()].iter_mut().zip(&mut self.sums[all]).zip(ends);
        vectorised!(terms.for_each(move |((out, sum), (&above, &below))| {
            let in_full = *sum - i32::from(above);
            *out = in_full as f32 + (i32::from(above) + i32::from(below)) as f32 * end_share;
            *sum = in_full + i32::from(below);
        }));
        &self.result[wanted]
    }
}
