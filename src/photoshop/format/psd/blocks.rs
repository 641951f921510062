//! Tagged blocks, which hold most settings of a layer and some of the document.
//!
//! A block is a signature, a key of four letters, a length and the data. A list of blocks follows each
//! layer's record, and another follows the layers as a whole.

use super::super::bytes::Bytes;
use super::super::descriptor::Descriptor;
use super::super::error::Result;
use super::header::PsdHeader;

/// The most blocks that one list may have. Photoshop has about a hundred kinds.
const MAX_BLOCKS: usize = 1000;
/// The size of a block with no data: a signature, a key and a length.
const MIN_BLOCK_BYTES: usize = 12;

/// A list of blocks, each with its key. Their data is parsed only when it is asked for.
#[derive(Default)]
pub struct Blocks<'a>(Vec<([u8; 4], &'a [u8])>);

impl<'a> Blocks<'a> {
    pub(super) fn read(mut bytes: Bytes<'a>, header: PsdHeader) -> Result<Self> {
        let mut blocks = Vec::new();
        loop {
            // Writers pad blocks to two bytes, to four, or not at all.
            let padding = bytes.rest().iter().take_while(|&&byte| byte == 0).count();
            bytes.skip(padding)?;
            if bytes.len() < MIN_BLOCK_BYTES {
                return Ok(Self(blocks));
            }
            let signature = bytes.array()?;
            let key = bytes.array()?;
            if !matches!(&signature, b"8BIM" | b"8B64") || blocks.len() == MAX_BLOCKS {
                return Err(bytes.damaged("a block does not start where it should"));
            }
            let has_long_length =
                header.is_psb && (&signature == b"8B64" || starts_with_long_length(bytes.rest()));
            let length = if has_long_length { bytes.u64()? } else { bytes.u32()?.into() };
            blocks.push((key, bytes.section(length, "a block of settings")?.rest()));
        }
    }

    /// Returns the data under the first of `keys` that is present. Errors call the data `part`.
    pub fn find(&self, keys: &[&[u8; 4]], part: &'static str) -> Option<Bytes<'a>> {
        let (_, data) = keys.iter().find_map(|&key| self.0.iter().find(|(own, _)| own == key))?;
        Some(Bytes::new(data, part))
    }

    /// Returns whether there is a block with this key.
    pub fn has(&self, key: &[u8; 4]) -> bool {
        self.0.iter().any(|(own, _)| own == key)
    }

    /// Returns the first byte of the block with this key. Many settings are a single byte.
    pub fn byte(&self, key: &[u8; 4]) -> Option<u8> {
        self.find(&[key], "a setting")?.u8().ok()
    }

    /// Reads the descriptor that starts `offset` bytes into the block that [`Self::find`] gives.
    pub fn descriptor(
        &self,
        keys: &[&[u8; 4]],
        offset: usize,
        part: &'static str,
    ) -> Result<Option<Descriptor>> {
        let Some(mut bytes) = self.find(keys, part) else { return Ok(None) };
        bytes.skip(offset)?;
        Descriptor::read_versioned(&mut bytes).map(Some)
    }
}

/// Returns whether a block's length takes eight bytes, and not four.
///
/// A .psb file gives long lengths to some kinds of block, and each version of Photoshop adds to those kinds,
/// so the key cannot decide. A long length starts with four zeros. So does the short length of an empty
/// block, but the next block's signature follows that.
fn starts_with_long_length(bytes: &[u8]) -> bool {
    matches!(bytes, [0, 0, 0, 0, rest @ ..] if rest.len() >= 4 && !rest.starts_with(b"8B"))
}
