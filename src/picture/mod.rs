//! Pixels: holding, decoding, resampling and encoding them.

mod canvas;
mod channels;
mod charges;
mod decode;
mod encode;
mod footprint;
mod huffman;
mod interpolate;
mod jpeg;
mod matte;
mod output;
mod palette;
mod pixels;
mod png;
mod resample;
mod source;
mod store;
#[cfg_attr(not(feature = "svg"), path = "no_svg.rs")]
mod svg;
mod svg_input;
mod tones;

pub(crate) use canvas::{Canvas, Patch};
pub(crate) use channels::{ALPHA, interleave, mirrored_channel, mirrored_index};
#[cfg(feature = "photoshop")]
pub(crate) use decode::ink_converter;
pub(crate) use decode::{decode, names_picture};
pub(crate) use encode::Encoded;
pub(crate) use interpolate::{Resampler, add_weighted, filtered_pixel, spread_index};
pub(crate) use jpeg::JpegCache;
pub(crate) use matte::WHOLE;
pub use output::{Format, Output, Subsampling};
pub(crate) use palette::Palette;
pub use pixels::Picture;
pub(crate) use resample::{resize, shift_only, warp};
pub(crate) use source::StoredPicture;
pub(crate) use store::{Recipe, Store};
pub(crate) use svg_input::{FontFile, FontQuery, FontSource, QueriedFont, svg_links};
pub(crate) use tones::Tones;
