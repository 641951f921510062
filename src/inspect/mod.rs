//! Reading the finished picture: contrast, the scrims that it calls for, measurements and warnings.

mod contrast;
mod measure;
mod measurement;
mod scrim;
mod scrim_order;

pub(crate) use measure::{Findings, measure};
pub use measurement::{LayerMeasurement, LineMeasurement, Measurement, WordMeasurement};
pub(crate) use scrim::Scrims;
