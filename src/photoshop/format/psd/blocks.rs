//! The tagged blocks that follow a layer's record, and the layers as a whole.

use super::header::Header;
use crate::error::Result;
use crate::photoshop::format::bytes::Bytes;
use crate::photoshop::format::descriptor::Descriptor;

/// Photoshop has about a hundred kinds of block.
const MOST_BLOCKS: usize = 1000;

#[derive(Default)]
pub(crate) struct Blocks<'a>(Vec<([u8; 4], &'a [u8])>);

impl<'a> Blocks<'a> {
    pub(super) fn read(mut bytes: Bytes<'a>, header: Header) -> Result<Self> {
        let mut blocks = Vec::new();
        loop {
            // Writers pad blocks to two bytes, to four, or not at all.
            bytes.skip(bytes.rest().iter().take_while(|&&byte| byte == 0).count())?;
            if bytes.len() < 12 {
                return Ok(Self(blocks));
            }
            let (signature, key) = (bytes.array()?, bytes.array()?);
            if !matches!(&signature, b"8BIM" | b"8B64") || blocks.len() == MOST_BLOCKS {
                return Err(bytes.damaged("a block does not start where it should"));
            }
            let is_wide = header.wide && (&signature == b"8B64" || starts_wide_length(bytes.rest()));
            let length = if is_wide { bytes.u64()? } else { bytes.u32()?.into() };
            blocks.push((key, bytes.section(length, "a block of settings")?.rest()));
        }
    }

    /// The first of these keys that is there. `part` names it in errors.
    pub fn find(&self, keys: &[&[u8; 4]], part: &'static str) -> Option<Bytes<'a>> {
        let block = keys.iter().find_map(|&key| self.0.iter().find(|(own, _)| own == key));
        block.map(|(_, bytes)| Bytes::new(bytes, part))
    }

    pub fn has(&self, key: &[u8; 4]) -> bool {
        self.0.iter().any(|(own, _)| own == key)
    }

    /// A setting of one byte.
    pub fn byte(&self, key: &[u8; 4]) -> Option<u8> {
        self.find(&[key], "a setting")?.u8().ok()
    }

    /// The descriptor that a block holds after `skipped` bytes.
    pub fn descriptor(
        &self,
        keys: &[&[u8; 4]],
        skipped: usize,
        part: &'static str,
    ) -> Result<Option<Descriptor>> {
        let read =
            |mut bytes: Bytes<'_>| bytes.skip(skipped).and_then(|()| Descriptor::read_versioned(&mut bytes));
        self.find(keys, part).map(read).transpose()
    }
}

/// A .psb gives some kinds of block lengths of eight bytes, and new versions add to those kinds. Such a length
/// starts with four zeros, which otherwise are an empty block's and have the next signature after them.
fn starts_wide_length(bytes: &[u8]) -> bool {
    matches!(bytes, [0, 0, 0, 0, rest @ ..] if rest.len() >= 4 && !rest.starts_with(b"8B"))
}
