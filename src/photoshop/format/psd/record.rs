//! What the file says of each layer.

use super::blocks::Blocks;
use super::channel::Channel;
use super::header::Header;
use crate::error::Result;
use crate::geometry::Region;
use crate::limits::Limits;
use crate::photoshop::format::bytes::Bytes;

const PART: &str = "a layer's record";
/// In characters, as in Photoshop.
const LONGEST_NAME: usize = 255;

pub(crate) struct Record<'a> {
    pub name: String,
    pub region: Region,
    pub channels: Vec<Channel<'a>>,
    /// Four letters, such as `mul `.
    pub blend: [u8; 4],
    pub opacity: u8,
    pub clipped: bool,
    pub visible: bool,
    pub section: Section,
    /// The painted mask, unless it is switched off.
    pub mask: Option<PixelMask>,
    pub mask_softening: Softening,
    pub path_softening: Softening,
    /// Whether any of its Blend If sliders has been moved.
    pub blends_if: bool,
    pub blocks: Blocks<'a>,
}

/// Records run bottom first, so a group's own record comes after those of its layers.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Section {
    Layer,
    GroupStart,
    Group,
}

#[derive(Clone, Copy)]
pub(crate) struct PixelMask {
    pub channel: i16,
    pub region: Region,
    /// Its level beyond the region.
    pub outside: u8,
}

/// A mask's Density and Feather.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Softening {
    pub density: u8,
    pub feather: f64,
}

impl Softening {
    pub const NONE: Self = Self { density: 255, feather: 0.0 };
}

/// All the records, and then all their channels.
pub(super) fn read_records<'a>(
    mut bytes: Bytes<'a>,
    header: Header,
    limits: &Limits,
) -> Result<Vec<Record<'a>>> {
    if bytes.is_empty() {
        return Ok(Vec::new());
    }
    // The sign says what the merged picture's first spare channel is.
    let count = usize::from(bytes.i16()?.unsigned_abs());
    // A group takes two records.
    limits.layers.check(count as f64 / 2.0, || format!("a count of {count} layers"))?;
    let listed = (0..count).map(|_| Record::read(&mut bytes, header, limits)).collect::<Result<Vec<_>>>()?;
    let layers = listed.iter().filter(|(record, _)| record.section != Section::GroupStart);
    limits.layers.check_count(layers.count(), "layers")?;
    let mut records = Vec::new();
    for (mut record, lengths) in listed {
        for (id, length) in lengths {
            record.channels.push(Channel { id, packed: bytes.section(length, "a layer's pixels")? });
        }
        records.push(record);
    }
    Ok(records)
}

impl<'a> Record<'a> {
    /// A plain, visible layer.
    fn new(name: String, region: Region) -> Self {
        Self {
            name,
            region,
            channels: Vec::new(),
            blend: *b"norm",
            opacity: 255,
            clipped: false,
            visible: true,
            section: Section::Layer,
            mask: None,
            mask_softening: Softening::NONE,
            path_softening: Softening::NONE,
            blends_if: false,
            blocks: Blocks::default(),
        }
    }

    /// With each channel's id and length.
    fn read(bytes: &mut Bytes<'a>, header: Header, limits: &Limits) -> Result<(Self, Vec<(i16, u64)>)> {
        let mut record = Self::new(String::new(), read_region(bytes, limits)?);
        let count = bytes.u16()?;
        if count > 64 {
            return Err(bytes.damaged(format!("a layer has {count} channels")));
        }
        let lengths =
            (0..count).map(|_| Ok((bytes.i16()?, header.length(bytes)?))).collect::<Result<Vec<_>>>()?;
        if &bytes.array()? != b"8BIM" {
            return Err(bytes.damaged("a layer's blend mode is not where it should be"));
        }
        record.blend = bytes.array()?;
        let [opacity, clipping, flags, _] = bytes.array()?;
        (record.opacity, record.clipped, record.visible) = (opacity, clipping != 0, flags & 2 == 0);

        let mut extra = bytes.block(PART)?;
        record.read_masks(extra.block("a layer's mask")?, lengths.iter().any(|&(id, _)| id == -3), limits)?;
        let ranges = extra.block(PART)?.rest().as_chunks().0;
        record.blends_if = ranges.iter().take(8).any(|range| range != &[0, 0, 255, 255]);
        let old_name = extra.pascal(4)?;
        record.blocks = Blocks::read(extra, header)?;
        record.name = match record.blocks.find(&[b"luni"], "a layer's name") {
            Some(mut name) => name.unicode()?.chars().take(LONGEST_NAME).collect(),
            None => match str::from_utf8(old_name) {
                Ok(name) => name.to_owned(),
                Err(_) => encoding_rs::MACINTOSH.decode(old_name).0.into_owned(),
            },
        };
        record.read_section()?;
        Ok((record, lengths))
    }

    fn read_section(&mut self) -> Result<()> {
        let Some(mut bytes) = self.blocks.find(&[b"lsct", b"lsdk"], "a group's record") else {
            return Ok(());
        };
        self.section = match bytes.u32()? {
            1 | 2 => Section::Group,
            3 => Section::GroupStart,
            _ => Section::Layer,
        };
        if self.section == Section::Group && bytes.len() >= 8 {
            bytes.skip(4)?;
            self.blend = bytes.array()?;
        }
        Ok(())
    }

    /// With `two_masks`, the first is only a rendering that includes the vector mask, and the second is painted.
    fn read_masks(&mut self, mut bytes: Bytes<'_>, two_masks: bool, limits: &Limits) -> Result<()> {
        const DISABLED: u8 = 2;
        const RENDERED: u8 = 8;
        const HAS_SOFTENING: u8 = 16;
        if bytes.is_empty() {
            return Ok(());
        }
        let (region, [outside, flags]) = (read_region(&mut bytes, limits)?, bytes.array()?);
        self.mask =
            (flags & (DISABLED | RENDERED) == 0).then_some(PixelMask { channel: -2, region, outside });
        if two_masks && bytes.len() >= 18 {
            let ([flags, outside], region) = (bytes.array()?, read_region(&mut bytes, limits)?);
            self.mask = (flags & DISABLED == 0).then_some(PixelMask { channel: -3, region, outside });
        }
        if flags & HAS_SOFTENING != 0 && !bytes.is_empty() {
            let given = bytes.u8()?;
            for (softening, bits) in
                [(&mut self.mask_softening, given), (&mut self.path_softening, given >> 2)]
            {
                if bits & 1 != 0 {
                    softening.density = bytes.u8()?;
                }
                if bits & 2 != 0 {
                    // Photoshop's slider ends here.
                    softening.feather =
                        Some(bytes.f64()?).filter(|radius| *radius > 0.0).map_or(0.0, |r| r.min(1000.0));
                }
            }
        }
        Ok(())
    }

    pub fn channel(&self, id: i16) -> Option<Channel<'a>> {
        self.channels.iter().copied().find(|channel| channel.id == id)
    }
}

fn read_region(bytes: &mut Bytes<'_>, limits: &Limits) -> Result<Region> {
    let [top, left, bottom, right] = [bytes.i32()?, bytes.i32()?, bytes.i32()?, bytes.i32()?];
    let region = Region::new(left, top, right, bottom);
    for side in [region.x0, region.y0, region.x1, region.y1] {
        limits.length.check(f64::from(side).abs(), || format!("a layer's side at {side} px"))?;
    }
    limits.check_region("a layer", region).map(|()| region)
}
