//! Colours, gradients, patterns, pictures as paint, blend modes, and the compositor that lays them on.
//!
//! `fill` shows a paint's way from its text to a source of colour. `ops` says what a layer asks to have painted, and
//! `composite` paints it.

mod blend;
mod block;
mod charges;
mod chord;
mod color;
mod composite;
mod contour;
mod css;
mod fill;
mod filtered;
mod framing;
mod gamma;
mod gradient;
mod gradient_syntax;
mod gradient_table;
mod highp;
mod lowp;
mod mask_channel;
mod neutral;
mod occupancy;
mod ops;
mod pattern;
mod ramp;
mod sampling;
mod slot;
mod stops;
mod stripes;
mod subject;
mod subject_keys;
mod tiles;

pub use blend::Blend;
pub(crate) use blend::{channel_range, dissolves, luma, white_noise, with_luma};
pub use chord::GradientShape;
pub(crate) use color::{Rgba, luminance, pixel};
pub use contour::Contour;
pub(crate) use contour::Curve;
pub use fill::Paint;
pub(crate) use fill::{Fill, PaintContext, PaintSpec, ReferenceBox};
pub use framing::Fit;
pub(crate) use framing::{Focus, FramedPicture, PictureSource, PictureSpec, Tiling, picture_keys};
pub(crate) use gradient_syntax::Gradient;
pub use mask_channel::MaskChannel;
pub(crate) use ops::{LayerOps, MaskMode, PaintOp, PaintSource, Side};
pub use pattern::Pattern;
pub use ramp::ColorSpace;
pub(crate) use slot::{Rank, Slot};
pub(crate) use subject::PictureSubject;
pub use subject_keys::{Matte, Subject};
