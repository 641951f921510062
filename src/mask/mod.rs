//! Coverage planes, outlines and the kernels that work on them. Nothing here knows of text or effects.

mod beyond;
mod blur;
mod chamfer;
mod distance;
mod fade;
mod fill;
mod grow;
mod offset;
mod outline;
mod perspective_extrusion;
mod plane;
mod precision;
mod public;
mod pyramid;
mod ring;
mod silhouette;
mod sweep;
#[cfg(test)]
mod tests;
mod trace;
mod union;
mod vector_rows;

pub(crate) use beyond::beyond;
pub(crate) use blur::Blur;
pub(crate) use distance::Depths;
pub(crate) use fill::fill;
pub(crate) use offset::{Joint, Offset};
pub(crate) use outline::{Edges, FLATNESS, Outline};
pub(crate) use perspective_extrusion::PerspectiveExtrusion;
pub(crate) use plane::{Coverage, Field, Plane, Sample, multiply};
pub use public::Mask;
pub(crate) use pyramid::doubled;
pub(crate) use silhouette::{Silhouette, whole_if_small};
pub(crate) use sweep::Sweep;
pub(crate) use union::unite;
pub(crate) use vector_rows::VectorRows;
