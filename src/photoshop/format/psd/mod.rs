//! The structure of .psd and .psb files. Pixels stay packed until a channel is asked for.

mod blocks;
mod channel;
mod file;
mod header;
mod record;

pub(crate) use channel::Channel;
pub(crate) use file::File;
pub(crate) use header::Header;
pub(crate) use record::{PixelMask, Record, Section, Softening};
