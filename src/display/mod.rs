//! Turns laid-out frames into a display list: items on the canvas, with every length in pixels.
//!
//! Geometry is applied here, and all bounds come from here. An [`Item`] holds what drawing needs, and a
//! [`LayerRecord`] beside it holds what measuring needs.

mod bounds;
mod build;
mod content;
mod ink;
mod item;
mod list;
mod looks;
mod paint_boxes;
mod plates;
mod presence;
mod projection;
mod record;
mod reshaping;
mod runs;
mod subjects;
mod text;
mod vector;

pub(crate) use bounds::Bounds;
pub(crate) use build::Builder;
pub(crate) use item::{
    Adjustment, GroupMode, Item, Kind, LayerFilters, LayerMask, PictureItem, Scrim, Styling, keys_of,
};
pub(crate) use list::DisplayList;
pub(crate) use presence::{paint_presence, presence, solid};
pub(crate) use record::{LayerRecord, RecordMemo, TextInfo};
pub(crate) use subjects::{PlacedSubject, Subjects};
pub(crate) use vector::{Part, PlacedColorGlyph, Run, StyledVector, Vector};
