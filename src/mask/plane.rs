//! Planes: rectangles of samples that know where on the canvas they lie. Outside a plane, every sample is zero.

use crate::budget::{self, Lease, rates};
use crate::cpu::scratch::{self, Pooled};
use crate::cpu::simd::{to_level, vectorised};
use crate::cpu::threads::for_bands;
use crate::geometry::Region;

/// Threads share a plane's rows in bands of this many.
const BAND_ROWS: usize = 32;

/// A plane that says how much of each pixel a shape covers, in levels from 0 to 255.
pub(crate) type Coverage = Plane<u8>;
/// A plane of distances, of heights, or of coverage that must not be rounded yet.
pub(crate) type Field = Plane<f32>;

/// A value in a plane: a whole level, or a float on the same scale.
pub(crate) trait Sample: Pooled {
    fn float(self) -> f32;
    /// Converts a float. A whole level is rounded, and clamped to 0..=255.
    fn from_float(value: f32) -> Self;
}

impl Sample for u8 {
    #[inline(always)]
    fn float(self) -> f32 {
        self.into()
    }

    #[inline(always)]
    fn from_float(value: f32) -> Self {
        to_level(value) as u8
    }
}

impl Sample for f32 {
    #[inline(always)]
    fn float(self) -> f32 {
        self
    }

    #[inline(always)]
    fn from_float(value: f32) -> Self {
        value
    }
}

/// One sample for each pixel of a region, row after row. The buffer comes from the renderer's pool of spare
/// buffers, and goes back there when the plane is dropped.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Plane<T: Pooled> {
    region: Region,
    /// In a dry run the buffer is empty, whatever the region.
    samples: Vec<T>,
    /// The lease counts the buffer's memory against the scene's budget until the plane is dropped.
    _lease: Lease,
}

impl<T: Pooled> Plane<T> {
    /// Makes a plane whose samples are left over from earlier work. The caller must overwrite all of them.
    pub fn dirty(region: Region) -> Self {
        let (samples, _lease) = scratch::take_leased(region.area());
        Self { region, samples, _lease }
    }

    /// Makes each row with `write(state, y, row)`, on several threads if there are many rows. `state` makes
    /// working memory for a thread.
    pub fn from_rows<S>(
        region: Region,
        state: impl Fn() -> S + Sync + Send,
        write: impl Fn(&mut S, i32, &mut [T]) + Sync + Send,
    ) -> Self {
        let mut plane = Self::dirty(region);
        plane.update_rows(state, write);
        plane
    }

    /// Changes each row with `change(state, y, row)`, on several threads if there are many rows.
    pub fn update_rows<S>(
        &mut self,
        state: impl Fn() -> S + Sync + Send,
        change: impl Fn(&mut S, i32, &mut [T]) + Sync + Send,
    ) {
        let region = self.region;
        budget::charge(rates::pass(region, size_of::<T>()));
        for_bands(&mut self.samples, region.width(), BAND_ROWS, state, |state, first_row, band| {
            for (y, row) in (region.y0 + first_row as i32..).zip(band.chunks_exact_mut(region.width())) {
                change(state, y, row);
            }
        });
    }

    pub fn region(&self) -> Region {
        self.region
    }

    pub fn samples(&self) -> &[T] {
        &self.samples
    }

    pub fn samples_mut(&mut self) -> &mut [T] {
        &mut self.samples
    }

    /// Moves the plane to another region of the same size, without touching its samples.
    pub fn relabelled(mut self, region: Region) -> Self {
        debug_assert_eq!((region.width(), region.height()), (self.region.width(), self.region.height()));
        self.region = region;
        self
    }

    /// Returns the row at the canvas's `y`. The slice is empty above and below the plane.
    #[inline(always)]
    pub fn row(&self, y: i32) -> &[T] {
        if !self.region.rows().contains(&y) {
            return &[];
        }
        let width = self.region.width();
        &self.samples[(y - self.region.y0) as usize * width..][..width]
    }

    /// Returns the samples from a pixel inside the plane to the end of the last row, so that a vector may
    /// read past the end of the pixel's own row.
    #[inline(always)]
    pub fn samples_from(&self, x: i32, y: i32) -> &[T] {
        &self.samples[(y - self.region.y0) as usize * self.region.width() + (x - self.region.x0) as usize..]
    }

    /// Returns the sample at a pixel of the canvas, or zero outside the plane.
    #[inline(always)]
    pub fn get(&self, x: i32, y: i32) -> T {
        self.row(y).get((x - self.region.x0) as usize).copied().unwrap_or_default()
    }

    /// Returns `spare.len()` samples from (x, y) rightwards. They are copied into `spare` only if some lie
    /// outside the plane.
    #[inline(always)]
    pub fn span<'a>(&'a self, x: i32, y: i32, spare: &'a mut [T]) -> &'a [T] {
        let row = self.row(y);
        let start = x - self.region.x0;
        if start >= 0 && start as usize + spare.len() <= row.len() {
            return &row[start as usize..][..spare.len()];
        }
        spare.fill(T::default());
        let in_row = start.max(0) as usize;
        let in_spare = (-start).max(0) as usize;
        if in_row < row.len() && in_spare < spare.len() {
            let count = (row.len() - in_row).min(spare.len() - in_spare);
            spare[in_spare..in_spare + count].copy_from_slice(&row[in_row..in_row + count]);
        }
        spare
    }

    /// Makes a plane over `region` by applying `f` to each sample. `f` should capture by `move`, because the
    /// compiler does not vectorise a loop that reads through a reference.
    pub fn map<U: Sample>(&self, region: Region, f: impl Fn(T) -> U + Copy + Sync + Send) -> Plane<U> {
        let spare = || vec![T::default(); region.width()];
        Plane::from_rows(region, spare, |spare, y, out| {
            let row = self.span(region.x0, y, spare);
            vectorised!(out.iter_mut().zip(row).for_each(move |(out, &a)| *out = f(a)));
        })
    }

    /// Makes a plane over `region` by applying `f` to the samples of two planes at each pixel. `f` should
    /// capture by `move`, as for [`Self::map`].
    pub fn zip<O: Sample, U: Sample>(
        &self,
        other: &Plane<O>,
        region: Region,
        f: impl Fn(T, O) -> U + Copy + Sync + Send,
    ) -> Plane<U> {
        let spares = || (vec![T::default(); region.width()], vec![O::default(); region.width()]);
        Plane::from_rows(region, spares, |spares, y, out| {
            let ours = self.span(region.x0, y, &mut spares.0);
            let theirs = other.span(region.x0, y, &mut spares.1);
            vectorised!(out.iter_mut().zip(ours).zip(theirs).for_each(move |((out, &a), &b)| *out = f(a, b)));
        })
    }

    /// Returns the plane with x and y swapped.
    pub fn transposed(&self) -> Self {
        /// This many columns are turned into rows together, so that what is written stays in the cache.
        const COLUMNS_AT_ONCE: usize = 16;
        let (width, height) = (self.region.width(), self.region.height());
        let mut out = Self::dirty(self.region.transpose());
        budget::charge(rates::pass(self.region, size_of::<T>()));
        let write_band = |(): &mut (), first_column: usize, band: &mut [T]| {
            for (y, row) in self.samples.chunks_exact(width).enumerate() {
                for (column, &sample) in band.chunks_exact_mut(height).zip(&row[first_column..]) {
                    column[y] = sample;
                }
            }
        };
        for_bands(&mut out.samples, height, COLUMNS_AT_ONCE, || (), write_band);
        out
    }
}

/// Multiplies two coverages as shares of a pixel. The result has the region of `a`.
pub(crate) fn multiply(a: &Coverage, b: &Coverage) -> Coverage {
    a.zip(b, a.region, |a, b| u8::from_float(a.float() * b.float() * (1.0 / 255.0)))
}

impl<T: Pooled> Drop for Plane<T> {
    fn drop(&mut self) {
        scratch::give_back(std::mem::take(&mut self.samples));
    }
}
