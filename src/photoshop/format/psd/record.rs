//! Reads the record of each layer: its name, its place, its blending, its masks and where its channels lie.

use super::super::bytes::Bytes;
use super::super::error::{FormatError, Result};
use super::StatedSize;
use super::blocks::Blocks;
use super::channel::Channel;
use super::header::PsdHeader;

const PART: &str = "a layer's record";
/// The most characters that Photoshop allows in a layer's name. Longer names are cut.
const MAX_NAME_CHARACTERS: usize = 255;
/// The most channels that a layer may have. Photoshop allows a document 56, to which a layer adds its masks.
const MAX_CHANNELS: u16 = 64;
/// The end of Photoshop's Feather slider, in pixels.
const MAX_FEATHER: f64 = 1000.0;

/// What the file says of one layer, or of one end of a group.
pub struct PsdRecord<'a> {
    /// The name in Photoshop's Layers panel.
    pub name: String,
    /// The rectangle that the colour and alpha channels cover.
    pub bounds: PixelBounds,
    channels: Vec<Channel<'a>>,
    /// The blend mode's key, such as `mul ` for Multiply.
    pub blend_key: [u8; 4],
    /// The layer's opacity, from 0 to 255.
    pub opacity: u8,
    /// Whether the layer is clipped to the nearest unclipped layer below it.
    pub is_clipped: bool,
    /// Whether the layer is switched on.
    pub is_visible: bool,
    /// Whether the record is a layer or an end of a group.
    pub kind: RecordKind,
    /// The painted mask, if the layer has one and it is switched on.
    pub mask: Option<PixelMask>,
    /// The density and feather of the painted mask.
    pub mask_parameters: MaskParameters,
    /// The density and feather of the vector mask, whose path is in one of the blocks.
    pub vector_mask_parameters: MaskParameters,
    /// Whether any of the layer's Blend If sliders has been moved.
    pub has_blend_if: bool,
    /// The layer's other settings, such as its effects and its text.
    pub blocks: Blocks<'a>,
}

/// The part that a record plays in the tree of layers. Records run bottom first, so a group is a
/// `GroupStart`, then its layers, and then its own `Group` record.
#[derive(Clone, Copy, PartialEq)]
pub enum RecordKind {
    /// Any layer that is not a group.
    Layer,
    /// The hidden divider that lies below a group's layers.
    GroupStart,
    /// The record that holds a group's name and settings.
    Group,
}

/// A rectangle on the canvas, in pixels. It is empty unless `left < right` and `top < bottom`.
#[derive(Clone, Copy)]
pub struct PixelBounds {
    /// The x of the first column.
    pub left: i32,
    /// The y of the first row.
    pub top: i32,
    /// The x just past the last column.
    pub right: i32,
    /// The y just past the last row.
    pub bottom: i32,
}

/// Where a layer's painted mask lies.
#[derive(Clone, Copy)]
pub struct PixelMask {
    /// The id of the channel that holds the mask's samples.
    pub channel_id: i16,
    /// The rectangle that the samples cover.
    pub bounds: PixelBounds,
    /// The mask's level outside that rectangle: 0 hides the layer there, and 255 shows it.
    pub outside_level: u8,
}

/// The Density and Feather of a mask.
#[derive(Clone, Copy, PartialEq)]
pub struct MaskParameters {
    /// How strongly the mask hides, from 0 (not at all) to 255 (fully).
    pub density: u8,
    /// The sigma of the Gaussian that blurs the mask, in pixels.
    pub feather: f64,
}

impl MaskParameters {
    /// The parameters that leave a mask as it was drawn.
    pub const NEUTRAL: Self = Self { density: 255, feather: 0.0 };

    /// Reads the density if bit 0 of `present` is set, and then the feather if bit 1 is set.
    fn read(bytes: &mut Bytes<'_>, present: u8) -> Result<Self> {
        let mut parameters = Self::NEUTRAL;
        if present & 1 != 0 {
            parameters.density = bytes.u8()?;
        }
        if present & 2 != 0 {
            let feather = bytes.f64()?;
            // This test also passes over a feather that is not a number.
            if feather > 0.0 {
                parameters.feather = feather.min(MAX_FEATHER);
            }
        }
        Ok(parameters)
    }
}

/// A channel as its layer's record lists it. The samples come later, after all the records.
struct ChannelEntry {
    id: i16,
    packed_length: u64,
}

/// Reads all the records, and then finds each one's channels in the bytes that follow them.
pub(super) fn read_records<'a, E: From<FormatError>>(
    mut bytes: Bytes<'a>,
    header: PsdHeader,
    check_size: &dyn Fn(StatedSize) -> Result<(), E>,
) -> Result<Vec<PsdRecord<'a>>, E> {
    if bytes.is_empty() {
        return Ok(Vec::new());
    }
    // The count's sign only says whether the merged picture's first spare channel is its alpha.
    let count = usize::from(bytes.i16()?.unsigned_abs());
    check_size(StatedSize::RecordCount(count))?;
    let mut listed = Vec::new();
    for _ in 0..count {
        listed.push(PsdRecord::read(&mut bytes, header, check_size)?);
    }
    let layer_count = listed.iter().filter(|(record, _)| record.kind != RecordKind::GroupStart).count();
    check_size(StatedSize::LayerCount(layer_count))?;

    let mut records = Vec::new();
    for (mut record, entries) in listed {
        for ChannelEntry { id, packed_length } in entries {
            record.channels.push(Channel { id, packed: bytes.section(packed_length, "a layer's pixels")? });
        }
        records.push(record);
    }
    Ok(records)
}

impl<'a> PsdRecord<'a> {
    /// Returns the channel with this id. Colour channels are numbered from 0.
    pub fn channel(&self, id: i16) -> Option<Channel<'a>> {
        self.channels.iter().copied().find(|channel| channel.id == id)
    }

    /// Reads one record. Its channels are returned beside it, since their samples have not been reached yet.
    fn read<E: From<FormatError>>(
        bytes: &mut Bytes<'a>,
        header: PsdHeader,
        check_size: &dyn Fn(StatedSize) -> Result<(), E>,
    ) -> Result<(Self, Vec<ChannelEntry>), E> {
        const HIDDEN: u8 = 2;

        let bounds = read_bounds(bytes, check_size)?;
        let entries = read_channel_entries(bytes, header)?;
        if &bytes.array()? != b"8BIM" {
            return Err(bytes.damaged("a layer's blend mode is not where it should be").into());
        }
        let blend_key = bytes.array()?;
        let [opacity, clipping, flags, _filler] = bytes.array()?;
        let mut record = Self {
            name: String::new(),
            bounds,
            channels: Vec::new(),
            blend_key,
            opacity,
            is_clipped: clipping != 0,
            is_visible: flags & HIDDEN == 0,
            kind: RecordKind::Layer,
            mask: None,
            mask_parameters: MaskParameters::NEUTRAL,
            vector_mask_parameters: MaskParameters::NEUTRAL,
            has_blend_if: false,
            blocks: Blocks::default(),
        };

        let mut extra = bytes.block(PART)?;
        let has_second_mask = entries.iter().any(|entry| entry.id == Channel::SECOND_MASK);
        record.read_masks(extra.block("a layer's mask")?, has_second_mask, check_size)?;
        record.has_blend_if = has_blend_if(extra.block(PART)?);
        let legacy_name = extra.pascal(4)?;
        record.blocks = Blocks::read(extra, header)?;
        record.name = read_name(&record.blocks, legacy_name)?;
        record.read_kind()?;
        Ok((record, entries))
    }

    /// Reads the block that makes this record an end of a group. A group's true blend mode is there too.
    fn read_kind(&mut self) -> Result<()> {
        const OPEN_FOLDER: u32 = 1;
        const CLOSED_FOLDER: u32 = 2;
        const DIVIDER: u32 = 3;

        let Some(mut bytes) = self.blocks.find(&[b"lsct", b"lsdk"], "a group's record") else {
            return Ok(());
        };
        self.kind = match bytes.u32()? {
            OPEN_FOLDER | CLOSED_FOLDER => RecordKind::Group,
            DIVIDER => RecordKind::GroupStart,
            _ => RecordKind::Layer,
        };
        if self.kind == RecordKind::Group && bytes.len() >= 8 {
            let _signature: [u8; 4] = bytes.array()?;
            self.blend_key = bytes.array()?;
        }
        Ok(())
    }

    /// Reads the painted mask, and the parameters of both masks. If the layer has a second mask, then that is
    /// the painted one, and the first is only a rendering that includes the vector mask.
    fn read_masks<E: From<FormatError>>(
        &mut self,
        mut bytes: Bytes<'_>,
        has_second_mask: bool,
        check_size: &dyn Fn(StatedSize) -> Result<(), E>,
    ) -> Result<(), E> {
        const DISABLED: u8 = 2;
        const RENDERED: u8 = 8;
        const HAS_PARAMETERS: u8 = 16;
        /// The second mask is described by its flags, its outside level and a rectangle.
        const SECOND_MASK_BYTES: usize = 18;

        if bytes.is_empty() {
            return Ok(());
        }
        let bounds = read_bounds(&mut bytes, check_size)?;
        let [outside_level, flags] = bytes.array()?;
        let is_painted = flags & (DISABLED | RENDERED) == 0;
        self.mask = is_painted.then_some(PixelMask { channel_id: Channel::MASK, bounds, outside_level });
        if has_second_mask && bytes.len() >= SECOND_MASK_BYTES {
            let [second_flags, outside_level] = bytes.array()?;
            let bounds = read_bounds(&mut bytes, check_size)?;
            let second = PixelMask { channel_id: Channel::SECOND_MASK, bounds, outside_level };
            self.mask = (second_flags & DISABLED == 0).then_some(second);
        }
        if flags & HAS_PARAMETERS != 0 && !bytes.is_empty() {
            // Two bits for each mask say which of its parameters follow.
            let present = bytes.u8()?;
            self.mask_parameters = MaskParameters::read(&mut bytes, present)?;
            self.vector_mask_parameters = MaskParameters::read(&mut bytes, present >> 2)?;
        }
        Ok(())
    }
}

fn read_bounds<E: From<FormatError>>(
    bytes: &mut Bytes<'_>,
    check_size: &dyn Fn(StatedSize) -> Result<(), E>,
) -> Result<PixelBounds, E> {
    let [top, left, bottom, right] = [bytes.i32()?, bytes.i32()?, bytes.i32()?, bytes.i32()?];
    let bounds = PixelBounds { left, top, right, bottom };
    check_size(StatedSize::LayerBounds(bounds))?;
    Ok(bounds)
}

fn read_channel_entries(bytes: &mut Bytes<'_>, header: PsdHeader) -> Result<Vec<ChannelEntry>> {
    let count = bytes.u16()?;
    if count > MAX_CHANNELS {
        return Err(bytes.damaged(format!("a layer has {count} channels")));
    }
    (0..count).map(|_| Ok(ChannelEntry { id: bytes.i16()?, packed_length: header.length(bytes)? })).collect()
}

/// Returns whether any of the Blend If `ranges` hides something. Grey, red, green and blue each have one
/// range for the layer and one for what lies below it, and a range is two black points and two white points.
fn has_blend_if(ranges: Bytes<'_>) -> bool {
    const RANGE_COUNT: usize = 8;
    const WHOLE_RANGE: [u8; 4] = [0, 0, 255, 255];
    ranges.rest().as_chunks().0.iter().take(RANGE_COUNT).any(|&range| range != WHOLE_RANGE)
}

/// Returns the layer's Unicode name. Without one, it decodes the `legacy_name`, whose encoding is not
/// recorded.
fn read_name(blocks: &Blocks<'_>, legacy_name: &[u8]) -> Result<String> {
    if let Some(mut name) = blocks.find(&[b"luni"], "a layer's name") {
        return Ok(name.unicode()?.chars().take(MAX_NAME_CHARACTERS).collect());
    }
    Ok(match str::from_utf8(legacy_name) {
        Ok(name) => name.to_owned(),
        Err(_) => encoding_rs::MACINTOSH.decode(legacy_name).0.into_owned(),
    })
}
