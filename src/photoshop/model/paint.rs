//! The paints of fills and effects: colours, gradients and patterns.

use std::fmt;

use crate::geometry::Point;
use crate::paint::{ColorSpace, GradientShape};
use crate::picture::Picture;

#[derive(Clone)]
pub(crate) enum DesignPaint {
    /// This stands in for a pattern that cannot be drawn.
    Transparent,
    Solid(HexColor),
    Gradient(GradientPaint),
    Pattern(PatternPaint),
}

/// A colour as bytes of red, green, blue and straight alpha. It displays as `#rrggbbaa`, or as `#rrggbb` if
/// it is opaque.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct HexColor(pub [u8; 4]);

#[derive(Clone)]
pub(crate) struct GradientPaint {
    pub colors: GradientColors,
    pub geometry: GradientGeometry,
}

#[derive(Clone)]
pub(crate) enum GradientColors {
    /// Colours and opacities have separate stops, as in Photoshop. Both lists are ordered by position.
    Stops {
        colors: Vec<GradientStop<HexColor>>,
        /// The opacities, from 0 to 1. The list is empty if the whole gradient is opaque.
        opacities: Vec<GradientStop<f64>>,
        /// Whether the stops run from the gradient's end to its start.
        is_reversed: bool,
        /// How far the straight lines between the stops bend into a curve, from 0 to 1.
        smoothness: f64,
        space: ColorSpace,
    },
    /// Colours that are evenly spaced from the gradient's start to its end.
    Samples(Vec<HexColor>),
}

#[derive(Clone, Copy)]
pub(crate) struct GradientStop<T> {
    /// A colour or an opacity.
    pub value: T,
    /// Where the stop lies along the gradient, from 0 to 1.
    pub position: f64,
    /// Where this stop and the one before it mix equally, as a fraction of the way from that stop to this
    /// one.
    pub midpoint: f64,
}

/// How a gradient lies in the box that it spans.
#[derive(Clone, Copy)]
pub(crate) struct GradientGeometry {
    pub shape: GradientShape,
    pub angle: f64,
    /// A factor on the gradient's length.
    pub scale: f64,
    /// How far the gradient's middle is moved, in fractions of the box's width and height.
    pub offset: [f64; 2],
    /// How far the box grows on every side.
    pub outset: f64,
    /// Whether the box is the canvas, and not the layer's bounds.
    pub is_fixed: bool,
}

/// A picture that is repeated across the canvas.
#[derive(Clone)]
pub(crate) struct PatternPaint {
    pub tile: Picture,
    pub scale: f64,
    pub angle: f64,
    /// Where one tile has its top left corner.
    pub origin: Point,
}

impl DesignPaint {
    /// Returns whether the paint is known to be opaque everywhere.
    pub fn is_opaque(&self) -> bool {
        match self {
            Self::Transparent => false,
            Self::Solid(color) => color.is_opaque(),
            Self::Gradient(gradient) => match &gradient.colors {
                GradientColors::Stops { opacities, .. } => opacities.is_empty(),
                GradientColors::Samples(colors) => colors.iter().all(|color| color.is_opaque()),
            },
            Self::Pattern(pattern) => pattern.tile.known_opaque(),
        }
    }
}

impl HexColor {
    pub const BLACK: Self = Self([0, 0, 0, 255]);

    /// Rounds channels that run from 0 to 1.
    pub fn new([red, green, blue]: [f64; 3], alpha: f64) -> Self {
        Self([red, green, blue, alpha].map(|channel| (channel * 255.0).round() as u8))
    }

    pub fn opaque(rgb: [f64; 3]) -> Self {
        Self::new(rgb, 1.0)
    }

    fn is_opaque(self) -> bool {
        self.0[3] == 255
    }
}

impl fmt::Display for HexColor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue, alpha] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")?;
        if self.is_opaque() { Ok(()) } else { write!(f, "{alpha:02x}") }
    }
}

impl GradientGeometry {
    /// The geometry that a scene gives a gradient by default, which runs down the layer.
    pub const DEFAULT: Self = Self {
        shape: GradientShape::Linear,
        angle: 90.0,
        scale: 1.0,
        offset: [0.0; 2],
        outset: 0.0,
        is_fixed: false,
    };
}
