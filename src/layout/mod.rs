//! Turns nodes into frames, which give each layer its size and its place.
//!
//! A container offers a layer a box, and the layer answers with a `Frame`. Text is shaped, broken into lines and
//! fitted here. A stack may offer a layer several boxes before it settles on one, and then moves the frame.

mod avoid;
mod clearings;
mod frame;
mod group;
mod layer;
mod line;
mod memo;
mod mitres;
mod obstacles;
mod room;
mod row;
mod shaped_plate;
mod shaping;
mod shrink;
mod stack;
mod stacked;
mod strokes;
mod text;
mod wrap;

pub(crate) use frame::{Frame, FrameContent, Plate};
pub(crate) use layer::{Container, Layout, rounded_rect};
pub(crate) use memo::LayoutMemo;
pub(crate) use obstacles::Obstacles;
