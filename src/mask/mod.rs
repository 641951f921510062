//! Outlines, planes of coverage, and the kernels that work on them. Nothing here knows of text or effects.
//!
//! # Terms
//!
//! - The canvas has x to the right and y down. The pixel (x, y) is the square from there to (x + 1, y + 1).
//! - An [`Outline`] is a list of closed polygons, and [`Edges`] is the same shape as a flat list of lines.
//! - A [`Plane`] is a rectangle of samples at some place on the canvas.
//! - A *level* is one 255th of a pixel's area. [`Coverage`] is a plane of whole levels, and a [`Field`] is a
//!   plane of floats.
//! - A *band* is a few whole rows of a plane, which one thread works on.
//! - A *lane* is one element of a SIMD vector.
//! - A kernel starts by paying for its work with [`charge`](crate::budget::charge). That returns false in a
//!   *dry run*, which only adds up costs, and the kernel then skips its work.
//!
//! # Kernels
//!
//! ```text
//! module                 from              to        method
//! union                  outlines          outline   polygon union, where shapes touch
//! offset                 outline           outline   polygon offsetting with joins
//! fillet                 outline           outline   arcs at corners, grown as in a straight skeleton
//! roughen                outline           outline   displacement by gradient noise
//! sweep                  edges             edges     Minkowski sum with a line segment
//! perspective_extrusion  edges             edges     the same sweep in log-polar coordinates
//! fill                   edges             coverage  signed-area accumulation
//! fade                   edges             levels    incremental ray casting
//! distance               edges             field     exact Euclidean distance
//! inflate                edges             field     Poisson's equation, by full multigrid
//! grow                   field             coverage  antialiased threshold
//! chamfer                coverage          coverage  chamfer distance transform
//! blur                   coverage          coverage  Gaussian on an image pyramid
//! trace                  coverage          edges     marching squares
//! noise                  points            values    gradient noise
//! ```
//!
//! Effects reach most kernels through a [`Silhouette`], which keeps what it has computed. A long shadow is
//! `sweep`, then `fill`, then [`beyond`](fn@beyond), multiplied by `fade`. `tests.rs` holds the kernels
//! against slow reference implementations.

mod beyond;
mod blur;
mod chamfer;
mod distance;
mod fade;
mod fill;
mod fillet;
mod grow;
mod inflate;
mod noise;
mod offset;
mod outline;
mod perspective_extrusion;
mod plane;
mod precision;
mod public;
mod pyramid;
mod reshape;
mod ring;
mod roughen;
mod silhouette;
mod sweep;
mod tangles;
#[cfg(test)]
mod tests;
mod trace;
mod union;
mod vector_rows;

pub(crate) use beyond::beyond;
pub(crate) use blur::{Blur, Blurred};
pub(crate) use distance::Depths;
pub(crate) use fill::fill;
pub(crate) use noise::{MAX_OCTAVES, Octave, octaves};
pub(crate) use offset::{Joint, Offset};
pub(crate) use outline::{Edges, FLATNESS, Outline};
pub(crate) use perspective_extrusion::PerspectiveExtrusion;
pub(crate) use plane::{Coverage, Field, Plane, Sample, multiply};
pub use public::Mask;
pub(crate) use pyramid::doubled;
pub(crate) use reshape::Reshaping;
pub(crate) use roughen::Roughness;
pub(crate) use silhouette::{Silhouette, whole_if_small};
pub(crate) use sweep::Sweep;
pub(crate) use union::unite;
pub(crate) use vector_rows::VectorRows;
