//! Frames to a display list: items on the canvas, with every length in pixels. Geometry is applied here, and
//! all bounds come from here.

mod build;
mod ink;
mod item;
mod list;
mod looks;
mod projection;
mod runs;
mod text;
mod text_info;

pub(crate) use build::Builder;
pub(crate) use item::{Content, Item, LayerMask, Part, PlacedColorGlyph, Run, Vector, with_clipped};
pub(crate) use list::DisplayList;
pub(crate) use text_info::TextInfo;
