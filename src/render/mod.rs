//! Putting it together: laying a scene out, drawing it, and reporting on it.

mod artist;
mod content;
mod draw;
mod layout;
mod legibility;
mod measure;
mod placed;
mod renderer;
mod report;
mod reuse;
mod scene;
mod stack;
mod text_layer;

pub use renderer::Renderer;
pub use report::{LayerMeasurement, LineMeasurement, Measurement, Rendered};
pub(crate) use reuse::FrameCache;
