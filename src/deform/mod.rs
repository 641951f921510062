//! Warps and perspective, applied to outlines, paints and pictures.
//!
//! A [`Map`] takes a layer's points to the canvas. It is an affine transform, or a chain of perspective maps
//! ([`Homography`]) and warps ([`Patch`], [`Mesh`]). Outlines go forwards through the map. Paints and pictures are
//! sampled backwards, through its [`Inverse`].

mod homography;
mod inverse;
mod map;
mod mesh;
mod patch;
mod resample;
mod sheet;

pub(crate) use homography::Homography;
pub(crate) use inverse::Inverse;
pub(crate) use map::{Distortion, Map};
pub(crate) use mesh::{Mesh, MeshShape};
pub use patch::WarpStyle;
pub(crate) use patch::{Patch, WarpShape};
pub(crate) use resample::Resampling;
