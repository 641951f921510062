//! The specular highlight of a bevel, by the Blinn-Phong model.
//!
//! The eye is straight above. With h the unit vector halfway between the eye and the light, a normal n gets
//!
//! ```text
//! highlight = strength · (n · h) ^ shininess
//! ```
//!
//! On a thin stroke the highlight may be narrower than a pixel, and would break into beads. Near h it is a Gaussian in
//! e = n − h, and so is its mean over a pixel in which the normal has the covariance Σ. With M = 1 + shininess · Σ,
//! that mean is the highlight with its exponent multiplied by eᵀ M⁻¹ e / eᵀ e, and divided by √det M. This is
//! Kaplanyan's specular antialiasing. A test holds a thin line's highlight to that of one drawn larger and averaged.

use std::f32::consts::LOG2_E;

use super::normals::Normals;
use crate::budget::{self, rates};
use crate::cpu::simd::{max, vectorised};
use crate::geometry::{Region, direction};
use crate::mask::{Coverage, Sample};

/// A value that changes by 1 over a pixel has this variance there. It is a little wider than the 1/12 of a box.
const VARIANCE_PER_CHANGE: f32 = 0.125;
/// This keeps a division and a logarithm finite.
const TINY: f32 = 1e-12;

pub(super) struct Specular {
    pub strength: f64,
    pub shininess: f64,
    /// The light travels in this direction, in degrees clockwise from the right.
    pub angle: f64,
    /// The light stands this many degrees above the page.
    pub altitude: f64,
}

impl Specular {
    /// Returns how much white each pixel of `region` gets.
    pub fn on(&self, normals: &Normals, region: Region) -> Coverage {
        let halfway = direction(45.0 + self.altitude / 2.0);
        let across_page = direction(self.angle) * -halfway.x;
        let [halfway_x, halfway_y, halfway_z] =
            [across_page.x, across_page.y, halfway.y].map(|part| part as f32);
        let shininess = self.shininess as f32;
        let widening = shininess * VARIANCE_PER_CHANGE;
        let peak = 255.0 * self.strength as f32;
        let write_row = |(): &mut (), y: i32, out: &mut [u8]| {
            vectorised!({
                let [of_x, of_y] = normals.row(y, out.len());
                for (column, out) in out.iter_mut().enumerate() {
                    let ([x, x_across, x_down], [y, y_across, y_down]) = (of_x.at(column), of_y.at(column));
                    let cosine =
                        x * halfway_x + y * halfway_y + max(1.0 - x * x - y * y, 0.0).sqrt() * halfway_z;
                    // These are the three different entries of M.
                    let xx = 1.0 + widening * (x_across * x_across + x_down * x_down);
                    let xy = widening * (x_across * y_across + x_down * y_down);
                    let yy = 1.0 + widening * (y_across * y_across + y_down * y_down);
                    let per_determinant = 1.0 / (xx * yy - xy * xy);
                    let (dx, dy) = (x - halfway_x, y - halfway_y);
                    let narrowing =
                        (dx * dx * yy - 2.0 * dx * dy * xy + dy * dy * xx) / (dx * dx + dy * dy + TINY);
                    let exponent = shininess * narrowing * per_determinant;
                    *out = u8::from_float(peak * per_determinant.sqrt() * power(max(cosine, TINY), exponent));
                }
            });
        };
        budget::charge(rates::SPECULAR_PIXEL * region.area());
        Coverage::from_rows(region, || (), write_row)
    }
}

/// Raises a `base` above 0 and up to about 1 to a power that is not negative, to within 0.0002. Unlike `powf`, this
/// vectorises, and gives the same bits everywhere.
#[inline(always)]
fn power(base: f32, exponent: f32) -> f32 {
    /// These are the bits of √½. Subtracting them splits a float into a power of two and a factor from √½ to √2.
    const ROOT_OF_HALF: i32 = 0x3f35_04f3;
    /// This is 1.5 · 2²³. Adding it rounds a value and leaves that in the low bits.
    const ROUNDER: f32 = 12_582_912.0;
    let twos = (base.to_bits() as i32 - ROOT_OF_HALF) >> 23;
    let factor = f32::from_bits((base.to_bits() as i32 - (twos << 23)) as u32);
    // The natural logarithm of the factor is 2 artanh z.
    let z = (factor - 1.0) / (factor + 1.0);
    let logarithm = twos as f32 + 2.0 * LOG2_E * z * (1.0 + z * z * (1.0 / 3.0 + z * z / 5.0));
    let doublings = max(exponent * logarithm, -64.0);
    let rounded = doublings + ROUNDER;
    let rest = (doublings - (rounded - ROUNDER)) / LOG2_E;
    let series = 1.0 + rest * (1.0 + rest * (0.5 + rest * (1.0 / 6.0 + rest / 24.0)));
    f32::from_bits(series.to_bits().wrapping_add(rounded.to_bits() << 23))
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_power_is_near_the_library_s() {
        for base in (1..=1000).map(|step| step as f32 / 1000.0) {
            for exponent in [0.0, 0.3, 1.0, 40.0, 1000.0] {
                assert!(
                    (super::power(base, exponent) - base.powf(exponent)).abs() < 2e-4,
                    "{base} ^ {exponent}"
                );
            }
        }
    }
}
