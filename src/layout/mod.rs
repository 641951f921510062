//! Giving each layer its size and place.

mod layer;
mod placed;
mod stack;
mod text;

pub(crate) use layer::{Layout, Surroundings};
pub(crate) use placed::{Content, Lettering, Placed};
