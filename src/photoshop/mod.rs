//! Reads Photoshop's files into scenes and styles. It draws nothing.

mod asl;
mod bytes;
mod descriptor;
mod design;
mod engine_data;
mod packbits;
mod pattern;
mod psd;
mod style;

pub(crate) use asl::StylePack;
pub(crate) use design::read_design;
