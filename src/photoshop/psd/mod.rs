//! The structure of .psd and .psb files. Pixels stay packed until a channel is asked for.

mod blocks;
mod channel;
mod file;
mod header;
mod record;

pub(super) use channel::Channel;
pub(super) use file::File;
pub(super) use header::Header;
pub(super) use record::{PixelMask, Record, Section, Softening};
