//! What casts a shadow, and which way it falls.

use super::context::{Bounds, EffectContext};
use crate::geometry::Region;
use crate::keys::keywords;
use crate::mask::Silhouette;

keywords! {
    /// What casts an outer shadow or glow.
    Cast, "caster" {
        /// The shape with its outer strokes and extrusion.
        Outline = "outline",
        /// The bare shape, as in Photoshop.
        Fill = "fill",
    }
}

impl Cast {
    pub(super) fn bounds(self, bounds: &Bounds) -> Region {
        if self == Self::Fill { bounds.fill } else { bounds.outline }
    }

    pub(super) fn top(self, bounds: &Bounds) -> f64 {
        if self == Self::Fill { bounds.top } else { bounds.outline_top }
    }

    /// A shape, and how far it is still to be grown.
    pub(super) fn shape<'a>(self, context: &'a EffectContext<'_>) -> (&'a Silhouette, f64) {
        match (self, &context.extruded) {
            (Self::Fill, _) => (&context.input.shape, 0.0),
            (Self::Outline, Some(extruded)) => (extruded, 0.0),
            (Self::Outline, None) => context.stroked(),
        }
    }
}

/// As `effect!`, for an effect that also has `offset`, or `angle` and `distance`: two spellings of one
/// thing. `Params::offset` gives it.
macro_rules! displaced_effect {
    ($(#[doc = $doc:literal])+ $Builder:ident $name:literal, shorthand $shorthand:tt, color $color:tt, distance $distance:literal { $($keys:tt)* }) => {
        $crate::effect::declare::effect!($(#[doc = $doc])+ $Builder $name, shorthand $shorthand, color $color {
            /// How far right and down it is moved: another spelling of `angle` and `distance`.
            offset(lengths dx, dy): $crate::keys::Offset,
            /// Where the light travels, in degrees clockwise from the right.
            angle(number): $crate::keys::Angle = "45",
            /// How far it is moved along `angle`.
            distance(length): $crate::keys::Dimension = $distance,
            $($keys)*
        });

        impl Params {
            fn offset(&self) -> $crate::geometry::Vec2 {
                self.offset.unwrap_or($crate::geometry::direction(self.angle) * self.distance)
            }
        }
    };
}
pub(super) use displaced_effect;
