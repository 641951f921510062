//! Reads Photoshop's files into scenes and styles. It draws nothing.

#![allow(dead_code, unused_imports, reason = "the readers that call these come next")]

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
