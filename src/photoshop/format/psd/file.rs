//! Cuts a whole file into its parts.

use super::super::bytes::Bytes;
use super::super::error::{FormatError, Result};
use super::StatedSize;
use super::blocks::Blocks;
use super::channel::Channel;
use super::header::PsdHeader;
use super::record::{PsdRecord, read_records};

/// A .psd or .psb file, whose parts borrow from its bytes.
pub struct PsdFile<'a> {
    /// The canvas's size and the format of the samples.
    pub header: PsdHeader,
    /// The settings of the document that affect how it looks.
    pub resources: Resources<'a>,
    /// The layers' records, bottom first. A flattened file has none.
    pub records: Vec<PsdRecord<'a>>,
    /// The document's own tagged blocks, such as its patterns.
    pub blocks: Blocks<'a>,
    /// All of the merged picture's planes, one after another. They are a flattened file's only pixels.
    pub merged: Channel<'a>,
}

/// Those of a document's image resources that affect how it looks.
#[derive(Default)]
pub struct Resources<'a> {
    /// The direction that the global light comes from, in degrees anticlockwise from the right.
    pub light_angle: Option<i32>,
    /// The global light's height above the canvas, in degrees.
    pub light_altitude: Option<i32>,
    /// The ICC profile of the document's colours.
    pub icc_profile: Option<&'a [u8]>,
    /// The program that saved the file, with its version, such as "Adobe Photoshop CS6".
    pub program: Option<String>,
}

impl<'a> PsdFile<'a> {
    /// Finds the parts of a file, and stops at the first size that `check_size` refuses.
    ///
    /// The time that this takes depends on the number of parts and not on their sizes, so a file that is cut
    /// short is refused quickly.
    pub fn read<E: From<FormatError>>(
        file: &'a [u8],
        check_size: &dyn Fn(StatedSize) -> Result<(), E>,
    ) -> Result<Self, E> {
        let mut bytes = Bytes::new(file, "the merged picture");
        let header = PsdHeader::read(&mut bytes)?;
        check_size(StatedSize::Canvas(header.width, header.height))?;
        bytes.block("the colour table")?;
        let resources = Resources::read(bytes.block("the resources")?)?;
        let mut layers = header.section(&mut bytes, "the layers")?;
        let merged = Channel { id: 0, packed: bytes };
        merged.check_merged_length(header)?;

        let mut records = Vec::new();
        let mut blocks = Blocks::default();
        if !layers.is_empty() {
            records = read_records(header.section(&mut layers, "the layers")?, header, check_size)?;
            // Some writers leave out the global mask, and go straight on to the first block's signature.
            if layers.len() >= 4 && !layers.rest().starts_with(b"8B") {
                layers.block("the global mask")?;
            }
            blocks = Blocks::read(layers, header)?;
        }
        // A 16-bit file keeps its layers in a block, and leaves the usual place empty.
        if records.is_empty()
            && let Some(block) = blocks.find(&[b"Lr16", b"Layr"], "the layers")
        {
            records = read_records(block, header, check_size)?;
        }
        Ok(Self { header, resources, records, blocks, merged })
    }
}

impl<'a> Resources<'a> {
    fn read(mut bytes: Bytes<'a>) -> Result<Self> {
        const GLOBAL_ANGLE: u16 = 1037;
        const ICC_PROFILE: u16 = 1039;
        const GLOBAL_ALTITUDE: u16 = 1049;
        const VERSION_INFO: u16 = 1057;
        /// The size of a resource with no name and no data.
        const MIN_RESOURCE_BYTES: usize = 12;

        let mut resources = Self::default();
        while bytes.len() >= MIN_RESOURCE_BYTES {
            let _signature: [u8; 4] = bytes.array()?;
            let id = bytes.u16()?;
            let _name = bytes.pascal(2)?;
            let mut data = bytes.block("the resources")?;
            bytes.skip_padding(data.len(), 2);
            match id {
                GLOBAL_ANGLE => resources.light_angle = Some(data.i32()?),
                GLOBAL_ALTITUDE => resources.light_altitude = Some(data.i32()?),
                ICC_PROFILE => resources.icc_profile = Some(data.rest()),
                VERSION_INFO => resources.program = read_program(data).ok(),
                _ => {}
            }
        }
        Ok(resources)
    }
}

fn read_program(mut version_info: Bytes<'_>) -> Result<String> {
    let _version = version_info.u32()?;
    let _has_merged_picture = version_info.u8()?;
    let _name_without_version = version_info.unicode()?;
    version_info.unicode()
}
