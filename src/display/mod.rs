//! Frames to a display list: items on the canvas, with every length in pixels. Geometry is applied here, and
//! all bounds come from here.

mod build;
mod item;
mod list;
mod projection;
mod stance;
mod text;

pub(crate) use build::Builder;
pub(crate) use item::{Content, Item, Part, PlacedColorGlyph, Vector};
pub(crate) use list::{DisplayList, paint_bounds};
pub(crate) use text::TextInfo;
