//! Reads Photoshop's files into scenes and styles. It draws nothing.

mod asl;
mod design;
mod format;
mod pattern;
mod style;

pub(crate) use asl::StylePack;
pub(crate) use design::read_design;
