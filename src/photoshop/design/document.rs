//! What all of a file's layers share, and what reading them has used of the limits.

use std::cell::Cell;

use super::profile::Profile;
use crate::budget::Budget;
use crate::geometry::{Point, Region};
use crate::limits::Limits;
use crate::paint::Blend;
use crate::photoshop::error::Result;
use crate::photoshop::format::{Header, LayerRecord, PsdFile};
use crate::photoshop::pattern::Patterns;
use crate::photoshop::style::{self, Context};

pub(super) struct Document<'a> {
    pub file: &'a PsdFile<'a>,
    pub header: Header,
    pub canvas: Region,
    pub profile: Option<Profile>,
    pub limits: &'a Limits,
    pub budget: Budget,
    patterns: Patterns<'a>,
    /// Pixels of pictures and masks so far.
    pixels: Cell<f64>,
}

impl<'a> Document<'a> {
    pub fn new(file: &'a PsdFile<'a>, limits: &'a Limits) -> Result<Self> {
        let mut patterns = Patterns::default();
        for key in [b"Patt", b"Pat2", b"Pat3"] {
            file.blocks.find(&[key], "the patterns").map(|block| patterns.read(block)).transpose()?;
        }
        let profile = file.resources.icc_profile.and_then(|icc| Profile::read(icc, file.header));
        let budget = Budget::new(*limits);
        Ok(Self {
            file,
            header: file.header,
            canvas: Region::sized(file.header.width, file.header.height),
            profile,
            limits,
            budget,
            patterns,
            pixels: Cell::default(),
        })
    }

    /// Pays for a picture before it is made. The scene keeps all of them at once.
    pub fn reserve(&self, region: Region) -> Result<()> {
        self.limits.check_region("a layer", region)?;
        let area = region.rect().area();
        self.pixels.set(self.pixels.get() + area);
        // The newest is there twice: as planes, and as pixels.
        let bytes = 4.0 * (self.pixels.get() + area * self.header.sample_bytes as f64);
        self.limits
            .memory
            .check(bytes, || format!("the memory for the layers' pixels, over {bytes:.0} bytes,"))?;
        Ok(())
    }

    pub fn to_srgb(&self, color: [f64; 3]) -> [f64; 3] {
        self.profile.as_ref().map_or(color, |profile| profile.color(color))
    }

    /// Runs `convert` with what a layer's effects and fills depend on.
    pub fn with_style_context<T>(
        &self,
        record: &LayerRecord<'_>,
        convert: impl FnOnce(&Context<'_>) -> T,
    ) -> T {
        let (usual, resources) = (Context::new(&self.patterns, self.limits), &self.file.resources);
        let anchor = record.blocks.find(&[b"fxrp"], "a pattern's anchor");
        let anchor = anchor.and_then(|mut bytes| Some(Point::new(bytes.f64().ok()?, bytes.f64().ok()?)));
        convert(&Context {
            light_angle: resources.light_angle.map_or(usual.light_angle, f64::from),
            light_altitude: resources.light_altitude.map_or(usual.light_altitude, f64::from),
            pattern_anchor: anchor.filter(|point| point.is_finite()).unwrap_or_default(),
            blend: blend_mode(record).unwrap_or(Blend::Normal),
            fill_opacity: fill_opacity(record),
            blends_interior: record.blocks.byte(b"infx") == Some(1),
            to_srgb: &|color| self.to_srgb(color),
            ..usual
        })
    }
}

/// `None` for a group that passes through.
pub(super) fn blend_mode(record: &LayerRecord<'_>) -> Option<Blend> {
    style::blend_mode(&String::from_utf8_lossy(&record.blend_key))
}

pub(super) fn fill_opacity(record: &LayerRecord<'_>) -> f64 {
    fraction(record.blocks.byte(b"iOpa").unwrap_or(255))
}

/// As the whole percentage that was typed, if there is one that gives this level.
pub(super) fn fraction(level: u8) -> f64 {
    let exact = f64::from(level) / 255.0;
    let typed = (exact * 100.0).round() / 100.0;
    if (typed * 255.0 - f64::from(level)).abs() <= 0.501 { typed } else { (exact * 1000.0).round() / 1000.0 }
}
