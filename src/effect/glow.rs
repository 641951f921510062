//! What outer and inner glows share: some keys, a falloff by distance, and a gradient that runs along it.

use super::context::EffectContext;
use crate::cpu::simd::unit;
use crate::error::Result;
use crate::geometry::Region;
use crate::mask::{Coverage, Field, Sample, Silhouette};
use crate::paint::{Fill, PaintSource};

/// As `effect!`, with the keys that follow `blur`, `spread` and a glow's own.
macro_rules! glow_effect {
    ($(#[doc = $doc:literal])+ $Builder:ident $name:literal, shorthand $shorthand:tt, color $color:tt { $($keys:tt)* }) => {
        use $crate::effect::contour::{Contour, Curve};

        $crate::effect::declare::effect!($(#[doc = $doc])+ $Builder $name, shorthand $shorthand, color $color {
            $($keys)*
            /// A curve that its strength is passed through: a name such as "ring", or points [[x, y], …] from 0 to 1.
            contour(into Contour): Curve,
            /// Grain, from 0 to 1.
            noise(number): $crate::keys::Fraction = "0",
            /// Fades evenly with distance, over `blur`, so that corners and thin parts glow as much as the rest.
            precise(bool): $crate::keys::Flag = "false",
            /// Runs a gradient `color` along the glow, from where it is strongest to where it ends.
            burst(bool): $crate::keys::Flag = "false",
        });

        impl Params {
            /// How far from the edge it reads the distance.
            fn depth(&self) -> f64 {
                self.spread.abs() + if self.precise { self.blur + 1.0 } else { 0.0 }
            }

            fn shaping(&self) -> $crate::effect::shaping::Shaping<'_> {
                $crate::effect::shaping::Shaping { contour: self.contour.as_ref(), noise: self.noise }
            }
        }
    };
}
pub(super) use glow_effect;

/// In levels: all of the shape grown by `growth`, and then less and less of what lies within `length` of that.
/// Negative lengths measure inwards, and give what the shape has lost.
pub(super) fn even_falloff(shape: &Silhouette, growth: f64, length: f64, want: Region) -> Result<Field> {
    // A ramp of under a pixel would not be antialiased.
    let (middle, per_pixel) =
        ((growth + length / 2.0) as f32, (length.signum() / length.abs().max(1.0)) as f32);
    let distance = shape.distance(want, growth.abs() + length.abs())?;
    Ok(distance.map(want, move |distance| 255.0 * unit(0.5 + (middle - distance) * per_pixel)))
}

/// The gradient's first colour where the glow is at full strength, and its last where that ends. `None` for any
/// other paint.
pub(super) fn burst(
    color: &Fill,
    strength: &Coverage,
    length: f64,
    context: &EffectContext<'_>,
) -> Option<PaintSource> {
    let places = strength.map(context.seen(strength.region()), |level| 1.0 - level.float() * (1.0 / 255.0));
    color.along(&places, length)
}
