//! Reads the finished picture, for its text's contrast, the scrims that low contrast calls for, and the
//! measurements and warnings. A scrim is a soft patch of black or white behind text.

mod contrast;
mod hidden;
mod measure;
mod measurement;
mod probe;
mod scrim;
mod scrim_order;

pub(crate) use measure::{Findings, measure};
pub use measurement::{LayerMeasurement, LineMeasurement, Measurement, WordMeasurement};
pub(crate) use scrim::Scrims;
