//! Reads the byte formats of Photoshop's files: documents, descriptors, text engine data and patterns.
//!
//! This module uses nothing else in the crate, and knows nothing of scenes. Any file may be cut short or
//! damaged, so every length is checked against the bytes that remain before memory is taken for it.

mod bytes;
mod descriptor;
mod engine_data;
mod error;
mod packbits;
mod pattern;
mod psd;

pub(crate) use bytes::Bytes;
pub(crate) use descriptor::{Descriptor, DescriptorItem};
pub(crate) use engine_data::parse_engine_data;
pub(crate) use error::FormatError;
pub(crate) use pattern::PatternRecord;
pub(crate) use psd::{
    Channel, ColorMode, MaskParameters, PixelBounds, PixelMask, PsdFile, PsdHeader, PsdRecord, RecordKind,
    StatedSize,
};
