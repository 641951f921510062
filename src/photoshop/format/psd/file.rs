//! A whole file, cut into its parts.

use super::blocks::Blocks;
use super::channel::Channel;
use super::header::Header;
use super::record::{Record, read_records};
use crate::error::Result;
use crate::limits::Limits;
use crate::photoshop::format::bytes::Bytes;

pub(crate) struct File<'a> {
    pub header: Header,
    pub resources: Resources<'a>,
    /// Bottom first. A flattened file has none.
    pub records: Vec<Record<'a>>,
    pub blocks: Blocks<'a>,
    /// All of the merged picture's planes. It is a flattened file's only layer.
    pub merged: Channel<'a>,
}

#[derive(Default)]
pub(crate) struct Resources<'a> {
    /// The global light, in degrees.
    pub light_angle: Option<i32>,
    pub light_altitude: Option<i32>,
    pub icc_profile: Option<&'a [u8]>,
}

impl<'a> File<'a> {
    /// Takes time by the number of parts and not by their size, so a cut file is soon refused.
    pub fn read(file: &'a [u8], limits: &Limits) -> Result<Self> {
        let mut bytes = Bytes::new(file, "the merged picture");
        let header = Header::read(&mut bytes, limits)?;
        bytes.block("the colour table")?;
        let resources = Resources::read(bytes.block("the resources")?)?;
        let mut layers = header.section(&mut bytes, "the layers")?;
        let merged = Channel { id: 0, packed: bytes };
        merged.check_length(header.canvas, header.channels.into(), header)?;

        let (mut records, mut blocks) = (Vec::new(), Blocks::default());
        if !layers.is_empty() {
            records = read_records(header.section(&mut layers, "the layers")?, header, limits)?;
            // Some writers leave out the global mask.
            if layers.len() >= 4 && !layers.rest().starts_with(b"8B") {
                layers.block("the global mask")?;
            }
            blocks = Blocks::read(layers, header)?;
        }
        if let Some(deep) = blocks.find(&[b"Lr16", b"Layr"], "the layers").filter(|_| records.is_empty()) {
            records = read_records(deep, header, limits)?;
        }
        Ok(Self { header, resources, records, blocks, merged })
    }
}

impl<'a> Resources<'a> {
    fn read(mut bytes: Bytes<'a>) -> Result<Self> {
        let mut resources = Self::default();
        while bytes.len() >= 12 {
            bytes.skip(4)?;
            let id = bytes.u16()?;
            bytes.pascal(2)?;
            let mut data = bytes.block("the resources")?;
            bytes.skip_padding(data.len(), 2);
            match id {
                1037 => resources.light_angle = Some(data.i32()?),
                1049 => resources.light_altitude = Some(data.i32()?),
                1039 => resources.icc_profile = Some(data.rest()),
                _ => {}
            }
        }
        Ok(resources)
    }
}
