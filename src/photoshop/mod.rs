//! Reads Photoshop's files into scenes and styles. It draws nothing.

mod asl;
mod design;
mod error;
mod format;
mod model;
mod pattern;
mod style;
mod write;

pub(crate) use asl::StylePack;
pub(crate) use design::read_design;

use crate::geometry::Region;
use format::PixelBounds;

impl From<PixelBounds> for Region {
    fn from(PixelBounds { left, top, right, bottom }: PixelBounds) -> Self {
        Self::new(left, top, right, bottom)
    }
}
