//! A file's patterns: the tiles that fills, overlays, strokes and bevel textures repeat.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::Mutex;

use super::error::Result;
use super::format::{Bytes, PatternRecord};
use crate::cache::lock;
use crate::limits::Limits;
use crate::picture::Picture;

/// The memory that one pixel of a pattern takes: it is held in its planes, as straight RGBA and
/// premultiplied.
const BYTES_PER_PIXEL: u64 = 12;

/// A file's patterns, by their identifiers. Each is decoded when it is first used.
#[derive(Default)]
pub(super) struct Patterns<'file> {
    records: HashMap<Vec<u8>, Cow<'file, [u8]>>,
    decoded: Mutex<DecodedPatterns>,
}

#[derive(Default)]
struct DecodedPatterns {
    pictures: HashMap<String, Picture>,
    /// The area of all the pictures together, which counts towards the limit on memory.
    pixel_count: u64,
}

/// The result of looking for a pattern in a file that is not damaged.
pub(super) enum PatternLookup {
    Found(Picture),
    /// The file names the pattern, and does not hold it.
    Absent,
    /// The pattern is in a colour mode that cannot be decoded, such as CMYK.
    UnknownColorMode,
}

impl<'file> Patterns<'file> {
    /// Adds the records in a document's `Patt` block, or in a style pack's section of patterns.
    pub fn read(&mut self, mut block: Bytes<'file>) -> Result<()> {
        while block.len() >= 4 {
            let record = block.block("a pattern")?;
            block.skip_padding(record.len(), 4);
            if !record.is_empty() {
                self.records.insert(PatternRecord::read(record)?.id.to_vec(), record.rest().into());
            }
        }
        Ok(())
    }

    /// Copies the records, so that the patterns can outlive the file's bytes.
    pub fn into_owned(self) -> Patterns<'static> {
        let records = self.records.into_iter().map(|(id, record)| (id, record.into_owned().into()));
        Patterns { records: records.collect(), decoded: self.decoded }
    }

    /// Finds the pattern with this `id`, as a picture in sRGB. The picture is kept for later calls, so they
    /// must all give the same `to_srgb`.
    pub fn find(
        &self,
        id: &str,
        limits: &Limits,
        to_srgb: &dyn Fn([f64; 3]) -> [f64; 3],
    ) -> Result<PatternLookup> {
        let Some(record) = self.records.get(id.as_bytes()) else { return Ok(PatternLookup::Absent) };
        let mut decoded = lock(&self.decoded);
        if let Some(picture) = decoded.pictures.get(id) {
            return Ok(PatternLookup::Found(picture.clone()));
        }
        let record = PatternRecord::read(Bytes::new(record, "a pattern"))?;
        if !record.has_known_color_mode() {
            return Ok(PatternLookup::UnknownColorMode);
        }
        limits.check_area("a pattern", record.width.into(), record.height.into())?;
        let pixel_count = decoded.pixel_count + u64::from(record.width) * u64::from(record.height);
        let bytes = (pixel_count * BYTES_PER_PIXEL) as f64;
        limits.memory.check(bytes, || "the memory for these patterns".into())?;

        let mut rgba = record.decode()?;
        convert_to_srgb(&mut rgba, to_srgb);
        let picture = Picture::from_rgba(record.width.into(), record.height.into(), rgba)?;
        decoded.pixel_count = pixel_count;
        decoded.pictures.insert(id.to_owned(), picture.clone());
        Ok(PatternLookup::Found(picture))
    }
}

fn convert_to_srgb(rgba: &mut [u8], to_srgb: &dyn Fn([f64; 3]) -> [f64; 3]) {
    /// Most documents are in sRGB already. If these colours stay as they are, no pixel is converted.
    const PROBES: [[u8; 3]; 3] = [[200, 60, 40], [50, 180, 90], [70, 70, 70]];

    let converted = |levels: [u8; 3]| {
        let srgb = to_srgb(levels.map(|level| f64::from(level) / 255.0));
        srgb.map(|channel| (channel * 255.0).round() as u8)
    };
    if PROBES.into_iter().all(|probe| converted(probe) == probe) {
        return;
    }
    for [red, green, blue, _alpha] in rgba.as_chunks_mut().0 {
        [*red, *green, *blue] = converted([*red, *green, *blue]);
    }
}
