//! Geometry beyond moving and turning: warps and perspective, applied to outlines, paints and pictures.

mod homography;
mod inverse;
mod map;
mod patch;
mod resample;

pub(crate) use homography::Homography;
pub(crate) use inverse::Inverse;
pub(crate) use map::{Distortion, Map};
pub use patch::WarpStyle;
pub(crate) use patch::{Patch, WarpShape};
pub(crate) use resample::resample;
