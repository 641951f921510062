//! Shaping, breaking, fitting and aligning. Text goes in, and outlines come out.

mod artwork;
mod breaks;
mod case;
mod cluster;
mod coverage;
mod decorations;
mod endings;
mod fit;
mod itemize;
mod layout;
mod leading;
mod lines;
mod mapping;
mod markup;
mod options;
mod orientation;
mod overflow;
mod place;
mod punctuation;
mod row;
mod shape;
mod shaper;
mod sizes;
mod skyline;
mod track;
mod words;
mod work;

pub(crate) use artwork::{Artwork, ColorGlyph, PlacedOutline};
pub(crate) use case::apply_case;
pub(crate) use layout::{Sizing, TextLayout};
pub(crate) use mapping::Mapping;
pub(crate) use markup::{Piece, parse_markup};
pub use options::{Align, Direction, MissingGlyphs, Overflow, Punctuation, Transform, Valign, Wrap, Writing};
pub(crate) use options::{LayoutOptions, Plate, ShapingOptions, Style};
pub(crate) use shape::Shaped;
