//! Reads Photoshop's documents into scenes, and its packs of layer styles into styles. It draws nothing.
//!
//! ```text
//! bytes ─ format ─▶ records and descriptors ─ design, style ─▶ model ─ write ─▶ Value
//!                   (in Photoshop's terms)                    (typed layers, in a scene's terms)
//! ```
//!
//! `design` converts a document's layers, and `style` converts the effects and paints that documents share
//! with packs. `room` finds where new words may go. Whatever Photoshop draws and a scene has no key for, such as a knockout, is built from
//! ordinary layers in the `model`. The `Value` is made once, at the end, and is never read back.

mod asl;
mod design;
mod error;
mod format;
mod model;
mod pattern;
mod room;
mod style;
mod write;

pub(crate) use asl::StylePack;

use crate::error::Result;
use crate::geometry::Region;
use crate::keys::Value;
use crate::limits::Limits;
use format::PixelBounds;

/// Reads a .psd or .psb file as a scene, with its pictures in memory. Its `stored` tables have no digests
/// yet.
pub(crate) fn read_design(bytes: &[u8], limits: &Limits) -> Result<Value> {
    let (design, contents) = design::read(bytes, limits).map_err(|error| error.0)?;
    Ok(write::write_scene(&design, &contents))
}

impl From<PixelBounds> for Region {
    fn from(PixelBounds { left, top, right, bottom }: PixelBounds) -> Self {
        Self::new(left, top, right, bottom)
    }
}
