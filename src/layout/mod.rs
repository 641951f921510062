//! Nodes to frames: each layer's size and place. Text is shaped, broken and fitted here.

mod frame;
mod group;
mod layer;
mod memo;
mod mitres;
mod row;
mod shaping;
mod shrink;
mod stack;
mod stacked;
mod text;
mod wrap;

pub(crate) use frame::{Frame, FrameContent, Plate};
pub(crate) use layer::{Container, Layout, rounded_rect};
pub(crate) use memo::LayoutMemo;
