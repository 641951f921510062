//! The outlines of emphasis marks. They are drawn here and not taken from a font, since few fonts have a sesame.

use kurbo::{BezPath, Circle, Shape as _};

use crate::geometry::Rect;
use crate::keys::keywords;

/// Arcs become Béziers to within this many em.
const TOLERANCE: f64 = 1e-5;

keywords! {
    /// The mark that stands beside each letter of a span.
    Emphasis, "emphasis mark" {
        None = "none",
        /// A small dot, as is usual in Chinese.
        Dot = "dot",
        /// A stroke like a sesame seed, as is usual in columns of Japanese.
        Sesame = "sesame",
        /// A large dot.
        Circle = "circle",
    }
}

impl Emphasis {
    /// Returns the square about the origin that holds the mark, in the em of its letter.
    pub(crate) fn bounds(self) -> Rect {
        let radius = match self {
            Self::None => 0.0,
            Self::Dot => 0.085,
            Self::Sesame => 0.16,
            Self::Circle => 0.2,
        };
        Rect::ZERO.inflate(radius, radius)
    }

    /// Returns the mark about the origin, in the em of its letter.
    pub(crate) fn outline(self) -> BezPath {
        match self {
            Self::None => BezPath::new(),
            Self::Dot | Self::Circle => Circle::new((0.0, 0.0), self.bounds().x1).to_path(TOLERANCE),
            Self::Sesame => {
                let mut path = BezPath::new();
                path.move_to((-0.155, -0.155));
                path.curve_to((-0.02, -0.125), (0.125, -0.04), (0.15, 0.06));
                path.curve_to((0.172, 0.15), (0.065, 0.19), (0.02, 0.11));
                path.curve_to((-0.03, 0.02), (-0.08, -0.06), (-0.155, -0.155));
                path.close_path();
                path
            }
        }
    }
}
