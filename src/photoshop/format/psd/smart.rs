//! Reads what a document keeps for its smart objects: their embedded files, and the masks of their smart filters.

use super::super::bytes::Bytes;
use super::super::descriptor::Descriptor;
use super::super::error::Result;
use super::channel::Channel;
use super::file::PsdFile;
use super::header::PsdHeader;
use super::record::PixelBounds;

/// A list is searched for at most this many entries, so that each search of a damaged one stays quick.
const MAX_ENTRIES: usize = 4096;

/// The mask that limits all the smart filters of one layer.
pub struct FilterMask<'a> {
    pub bounds: PixelBounds,
    pub channel: Channel<'a>,
    /// This is the header to unpack the channel with.
    pub header: PsdHeader,
}

impl<'a> PsdFile<'a> {
    /// Returns the bytes of the embedded file with this `id`. A linked file has none, and its path is never read.
    pub fn embedded_file(&self, id: &str) -> Result<Option<&'a [u8]>> {
        for key in [b"lnk2", b"lnkD", b"lnk3"] {
            let Some(list) = self.blocks.find(&[key], "the embedded files") else { continue };
            for mut entry in entries(list)? {
                let kind: [u8; 4] = entry.array()?;
                let _version = entry.u32()?;
                if &kind == b"liFD" && entry.pascal(1)? == id.as_bytes() {
                    return read_embedded(entry).map(Some);
                }
            }
        }
        Ok(None)
    }

    /// Returns the filters' mask of the smart object that was placed with this `id`, if it has one.
    pub fn filter_mask(&self, id: &str) -> Result<Option<FilterMask<'a>>> {
        let Some(mut list) = self.blocks.find(&[b"FEid", b"FXid"], "the smart filters") else {
            return Ok(None);
        };
        let _version = list.u32()?;
        for mut entry in entries(list)? {
            if entry.pascal(1)? != id.as_bytes() {
                continue;
            }
            let _version = entry.u32()?;
            let _unfiltered_pixels = long_section(&mut entry)?;
            if entry.is_empty() || entry.u8()? == 0 {
                return Ok(None);
            }
            let (top, left, bottom, right) = (entry.i32()?, entry.i32()?, entry.i32()?, entry.i32()?);
            return Ok(Some(FilterMask {
                bounds: PixelBounds { left, top, right, bottom },
                channel: Channel { id: Channel::MASK, packed: long_section(&mut entry)? },
                // These rows have the long lengths of a .psb file in every file.
                header: PsdHeader { is_psb: true, ..self.header },
            }));
        }
        Ok(None)
    }
}

/// Cuts a list into its entries, each of which has a long length and is padded to four bytes.
fn entries(mut list: Bytes<'_>) -> Result<Vec<Bytes<'_>>> {
    let mut entries = Vec::new();
    while list.len() > size_of::<u64>() && entries.len() < MAX_ENTRIES {
        let entry = long_section(&mut list)?;
        list.skip_padding(entry.len(), 4);
        entries.extend((!entry.is_empty()).then_some(entry));
    }
    Ok(entries)
}

/// Reads a length of eight bytes, and then a section of that length.
fn long_section<'a>(bytes: &mut Bytes<'a>) -> Result<Bytes<'a>> {
    let length = bytes.u64()?;
    bytes.section(length, "a smart object's data")
}

/// Reads the rest of an embedded file's entry, from its name on.
fn read_embedded<'a>(mut entry: Bytes<'a>) -> Result<&'a [u8]> {
    let _name = entry.unicode()?;
    let _type_and_creator: [u8; 8] = entry.array()?;
    let length = entry.u64()?;
    let has_options = entry.u8()? != 0;
    if has_options {
        Descriptor::read_versioned(&mut entry)?;
    }
    Ok(entry.section(length, "an embedded file")?.rest())
}
