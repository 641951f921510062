//! A rectangle of samples that knows where on the canvas it lies. Outside it, every sample is zero.

use crate::cpu::scratch::{self, Pooled};
use crate::cpu::simd::{to_level, vectorised};
use crate::cpu::threads::for_bands;
use crate::geometry::Region;

/// How much of each pixel a shape covers, from 0 to 255.
pub(crate) type Coverage = Plane<u8>;
/// Distances, heights, or coverage that must not be rounded yet.
pub(crate) type Field = Plane<f32>;

/// A level, or a float in the same units.
pub(crate) trait Sample: Pooled {
    fn float(self) -> f32;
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

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Plane<T: Pooled> {
    region: Region,
    samples: Vec<T>,
}

impl<T: Pooled> Plane<T> {
    /// A plane of leftovers, for the caller to overwrite.
    pub fn dirty(region: Region) -> Self {
        Self { region, samples: scratch::take(region.area()) }
    }

    /// Makes each row with `write(state, y, row)`, on several threads if there are many.
    pub fn from_rows<S>(
        region: Region,
        state: impl Fn() -> S + Sync + Send,
        write: impl Fn(&mut S, i32, &mut [T]) + Sync + Send,
    ) -> Self {
        let mut plane = Self::dirty(region);
        plane.update_rows(state, write);
        plane
    }

    /// Changes each row with `change(state, y, row)`, on several threads if there are many.
    pub fn update_rows<S>(
        &mut self,
        state: impl Fn() -> S + Sync + Send,
        change: impl Fn(&mut S, i32, &mut [T]) + Sync + Send,
    ) {
        let region = self.region;
        for_bands(&mut self.samples, region.width(), 32, state, |state, first, band| {
            for (y, row) in (region.y0 + first as i32..).zip(band.chunks_exact_mut(region.width())) {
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

    /// The same samples, under another region of the same size.
    pub fn relabelled(mut self, region: Region) -> Self {
        debug_assert_eq!((region.width(), region.height()), (self.region.width(), self.region.height()));
        self.region = region;
        self
    }

    /// Empty above and below the plane.
    #[inline(always)]
    pub fn row(&self, y: i32) -> &[T] {
        if !self.region.rows().contains(&y) {
            return &[];
        }
        let width = self.region.width();
        &self.samples[(y - self.region.y0) as usize * width..][..width]
    }

    /// From a pixel of the plane to the end of its last row, so that vectors may run on past the end of this one.
    #[inline(always)]
    pub fn samples_from(&self, x: i32, y: i32) -> &[T] {
        &self.samples[(y - self.region.y0) as usize * self.region.width() + (x - self.region.x0) as usize..]
    }

    #[inline(always)]
    pub fn get(&self, x: i32, y: i32) -> T {
        self.row(y).get((x - self.region.x0) as usize).copied().unwrap_or_default()
    }

    /// As many samples as `spare` is long, from (x, y) rightwards. They are copied there only if some lie
    /// outside the plane.
    #[inline(always)]
    pub fn span<'a>(&'a self, x: i32, y: i32, spare: &'a mut [T]) -> &'a [T] {
        let (row, start) = (self.row(y), x - self.region.x0);
        if start >= 0 && start as usize + spare.len() <= row.len() {
            return &row[start as usize..][..spare.len()];
        }
        spare.fill(T::default());
        let (from, to) = (start.max(0) as usize, (-start).max(0) as usize);
        if from < row.len() && to < spare.len() {
            let count = (row.len() - from).min(spare.len() - to);
            spare[to..to + count].copy_from_slice(&row[from..from + count]);
        }
        spare
    }

    /// `f` should capture by `move`: the compiler does not vectorise what reads through a reference.
    pub fn map<U: Sample>(&self, region: Region, f: impl Fn(T) -> U + Copy + Sync + Send) -> Plane<U> {
        let spare = || vec![T::default(); region.width()];
        Plane::from_rows(region, spare, |spare, y, out| {
            let row = self.span(region.x0, y, spare);
            vectorised!(out.iter_mut().zip(row).for_each(move |(out, &a)| *out = f(a)));
        })
    }

    pub fn zip<O: Sample, U: Sample>(
        &self,
        other: &Plane<O>,
        region: Region,
        f: impl Fn(T, O) -> U + Copy + Sync + Send,
    ) -> Plane<U> {
        let spares = || (vec![T::default(); region.width()], vec![O::default(); region.width()]);
        Plane::from_rows(region, spares, |spares, y, out| {
            let (ours, theirs) =
                (self.span(region.x0, y, &mut spares.0), other.span(region.x0, y, &mut spares.1));
            vectorised!(out.iter_mut().zip(ours).zip(theirs).for_each(move |((out, &a), &b)| *out = f(a, b)));
        })
    }

    pub fn transposed(&self) -> Self {
        const TILE: usize = 16;
        let (width, height) = (self.region.width(), self.region.height());
        let mut out = Self::dirty(self.region.transpose());
        for_bands(
            &mut out.samples,
            height,
            TILE,
            || (),
            |(), first, band| {
                for (y, row) in self.samples.chunks_exact(width).enumerate() {
                    for (column, &sample) in band.chunks_exact_mut(height).zip(&row[first..]) {
                        column[y] = sample;
                    }
                }
            },
        );
        out
    }
}

/// Over the region of `a`.
pub(crate) fn multiply(a: &Coverage, b: &Coverage) -> Coverage {
    a.zip(b, a.region, |a, b| u8::from_float(a.float() * b.float() * (1.0 / 255.0)))
}

impl<T: Pooled> Drop for Plane<T> {
    fn drop(&mut self) {
        scratch::give_back(std::mem::take(&mut self.samples));
    }
}
