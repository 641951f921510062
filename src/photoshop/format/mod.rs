//! The byte formats of Photoshop's files.

pub(super) mod bytes;
pub(super) mod descriptor;
pub(super) mod engine_data;
pub(super) mod packbits;
pub(super) mod psd;
