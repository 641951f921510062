//! Reading the finished picture.

mod contrast;
mod measure;
mod measurement;

pub(crate) use contrast::Contrast;
pub(crate) use measure::{Findings, measure};
pub use measurement::{LayerMeasurement, LineMeasurement, Measurement};
