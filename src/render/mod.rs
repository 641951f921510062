//! Turns items into paint operations, and those into pixels. Nothing here knows of keys or of text layout.
//!
//! `context` draws a list of items. `layer` shows the whole order in which one layer is painted, and is the
//! place to start reading.

mod backdrop;
mod behind;
mod content;
mod context;
mod dissolve;
mod faded;
mod filtering;
mod layer;
mod masking;
mod runs;
mod separate;
mod surface;
mod vector;

pub(crate) use backdrop::backdrop_region;
pub(crate) use content::ALPHA;
pub(crate) use context::{PaintMemo, RenderContext};
