//! Pixels: holding, decoding, resampling and encoding them.

mod canvas;
mod decode;
mod encode;
mod jpeg;
mod pixels;
mod png;
mod resample;
mod source;
mod store;

pub(crate) use canvas::{Canvas, Patch};
pub(crate) use decode::{decode, names_picture};
pub(crate) use encode::Encoded;
pub use encode::{Format, Output};
pub use pixels::Picture;
pub(crate) use resample::{resize, shift_only, warp};
pub(crate) use source::Source;
pub(crate) use store::{Recipe, Store};
