//! Layers to pixels.

mod content;
mod context;
mod draw;

pub(crate) use context::RenderContext;
