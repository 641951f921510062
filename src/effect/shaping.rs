//! The last steps of a soft mask: its contour, and then its noise.

use super::contour::Curve;
use crate::budget::{self, rates};
use crate::cpu::simd::{min, unit, vectorised};
use crate::error::Result;
use crate::geometry::Region;
use crate::mask::{Blur, Coverage, Field, Sample, Silhouette};
use crate::paint::white_noise;

#[derive(Clone, Copy)]
pub(super) struct Shaping<'a> {
    pub contour: Option<&'a Curve>,
    pub noise: f64,
}

/// Where a mask may paint.
#[derive(Clone, Copy, PartialEq)]
enum Extent {
    /// Within the shape, which bounds it.
    Inner,
    /// Wherever it has any strength, so it must end in nothing whatever its contour starts at.
    Outer,
}

impl Shaping<'_> {
    pub fn is_plain(self) -> bool {
        self.contour.is_none() && self.noise == 0.0
    }

    /// The mask of an outer shadow or glow.
    pub fn outer(
        self,
        caster: &Silhouette,
        growth: f64,
        blur: Blur,
        want: Region,
        origin: (i32, i32),
    ) -> Result<Coverage> {
        if self.is_plain() {
            return caster.soft(growth, blur, want);
        }
        Ok(self.ending(&caster.soft(growth, blur, want)?, origin))
    }

    /// The mask of an effect that ends where its strength does.
    pub fn ending(self, mask: &Field, origin: (i32, i32)) -> Coverage {
        self.apply(mask, Extent::Outer, origin)
    }

    /// The mask of an effect within the shape.
    pub fn inner(self, mask: &Field, origin: (i32, i32)) -> Coverage {
        self.apply(mask, Extent::Inner, origin)
    }

    /// `mask` is in levels, unrounded so that a steep contour shows no bands. The grain counts from `origin`.
    fn apply(self, mask: &Field, extent: Extent, origin: (i32, i32)) -> Coverage {
        let (region, noise) = (mask.region(), self.noise as f32);
        let write = |line: &mut Vec<f32>, y: i32, out: &mut [u8]| {
            let levels = line.iter_mut().zip(mask.row(y));
            match (self.contour, extent) {
                (None, _) => vectorised!(levels.for_each(|(to, &level)| *to = unit(level * (1.0 / 255.0)))),
                (Some(curve), Extent::Inner) => {
                    levels.for_each(|(to, &level)| *to = curve.at(level * (1.0 / 255.0)))
                }
                (Some(curve), Extent::Outer) => {
                    let start = curve.at(0.0);
                    levels.for_each(|(to, &level)| {
                        *to = curve.at(level * (1.0 / 255.0)) - start * unit(1.25 - level * 0.5);
                    });
                }
            }
            let (left, row) = (region.x0 - origin.0, y - origin.1);
            vectorised!(out.iter_mut().zip(line.iter()).enumerate().for_each(
                move |(x, (out, &strength))| {
                    // Grain that never clips keeps the mean.
                    let grain =
                        (2.0 * white_noise(left + x as i32, row) - 1.0) * min(unit(strength), 1.0 - strength);
                    *out = u8::from_float((strength + noise * grain) * 255.0);
                }
            ));
        };
        budget::charge(rates::NOISE_PIXEL * region.area());
        if self.contour.is_some() {
            budget::charge(rates::LOOKUP_PIXEL * region.area());
        }
        Coverage::from_rows(region, || vec![0.0; region.width()], write)
    }
}
