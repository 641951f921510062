//! Frames to items on the canvas.

mod item;

pub(crate) use item::{Content, Lettering, Placed};
