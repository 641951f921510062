//! A layer made ready for the compositor: paints, each through a mask.
//!
//! Every pixel is painted twice over: as it would look outside the layer's shape, and as it would inside.
//! The shape's coverage then mixes the two, once, so that an edge has neither halo nor seam.

use std::sync::Arc;

use super::blend::Blend;
use super::color::{Rgba, pixel};
use super::gradient::Shader;
use crate::geometry::Region;
use crate::mask::Coverage;
use crate::picture::{Canvas, Patch};

#[derive(Clone)]
pub(crate) enum Ink {
    /// Premultiplied.
    Solid(Rgba),
    Gradient(Arc<Shader>),
    Pixels(Patch),
    /// Pixels whose alpha has the shape's coverage in it already.
    Shaped(Patch),
}

impl Ink {
    /// The ink alone, on a new canvas.
    pub fn spread(self, region: Region) -> Canvas {
        match self {
            Self::Solid(color) => Canvas::filled(region, pixel(color)),
            Self::Pixels(patch) | Self::Shaped(patch) => patch.copy(region),
            Self::Gradient(ref shader) => {
                let mut canvas = Canvas::clear(region);
                canvas.known_opaque = shader.opaque;
                Coating::of(region, vec![Coat::new(self, Side::Both)]).apply(&mut canvas);
                canvas
            }
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Side {
    Outside,
    Inside,
    Both,
}

/// How a coat takes its mask.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Reading {
    Plain,
    Inverted,
    /// The mask is the shape grown, and the coat takes what it has gained.
    Gained,
    /// The mask is the shape shrunk, and the coat takes what it has lost.
    Lost,
}

#[derive(Clone)]
pub(crate) struct Coat {
    pub ink: Ink,
    pub side: Side,
    /// Without one, the coat covers its whole side.
    pub mask: Option<Arc<Coverage>>,
    pub reading: Reading,
    /// Darkens the ink.
    pub tone: Option<Arc<Coverage>>,
    pub opacity: f32,
    pub blend: Blend,
}

impl Coat {
    pub fn new(ink: Ink, side: Side) -> Self {
        Self {
            ink,
            side,
            mask: None,
            reading: Reading::Plain,
            tone: None,
            opacity: 1.0,
            blend: Blend::Normal,
        }
    }

    pub fn through(self, mask: impl Into<Arc<Coverage>>, reading: Reading) -> Self {
        Self { mask: Some(mask.into()), reading, ..self }
    }

    pub fn mixed(self, opacity: f64, blend: Blend) -> Self {
        Self { opacity: opacity as f32, blend, ..self }
    }
}

pub(crate) struct Coating {
    /// Where the coats are right.
    pub region: Region,
    pub shape: Arc<Coverage>,
    /// Bottom first.
    pub coats: Vec<Coat>,
    pub opacity: f32,
    /// The pixel from which dissolving counts, so that the grain moves with the layer.
    pub origin: (i32, i32),
}

impl Coating {
    /// Coats without a shape: all is outside.
    pub fn of(region: Region, coats: Vec<Coat>) -> Self {
        Self { region, shape: Arc::default(), coats, opacity: 1.0, origin: (0, 0) }
    }
}
