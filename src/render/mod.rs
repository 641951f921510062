//! Items to paint operations to pixels. Nothing here knows of keys or of text layout.

mod backdrop;
mod content;
mod context;
mod cost;
mod faded;
mod masking;
mod ops;
mod runs;
mod vector;

pub(crate) use backdrop::backdrop_region;
pub(crate) use context::RenderContext;
