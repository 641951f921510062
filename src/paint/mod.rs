//! Colours, gradients, pictures as paint, blend modes, and the compositor that lays them on.

mod blend;
mod block;
mod coat;
mod color;
mod composite;
mod fill;
mod framing;
mod gradient;
mod gradient_syntax;
mod plain;
mod survey;

pub use blend::Blend;
pub(crate) use blend::dissolves;
pub(crate) use coat::{Coat, Coating, Ink, Reading, Side};
pub(crate) use color::{Rgba, luminance, pixel};
pub use fill::Paint;
pub(crate) use fill::{Fill, Painter};
pub use framing::Fit;
pub(crate) use framing::{Focus, Framed, PictureSource, picture_keys};
