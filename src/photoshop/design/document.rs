//! What all of a file's layers share, and how much of the limits their conversion has used.

use std::cell::RefCell;

use super::press::Press;
use super::profile::DocumentProfile;
use super::settings::LayerSettings;
use super::smart::{Family, WantedContents};
use crate::budget::Budget;
use crate::geometry::Region;
use crate::limits::Limits;
use crate::photoshop::error::Result;
use crate::photoshop::format::{ColorMode, PsdFile, PsdHeader, PsdRecord};
use crate::photoshop::pattern::Patterns;
use crate::photoshop::style::{StyleContext, from_cmyk};

/// A file that is being converted. The files for pixels, masks and paths each add methods to it.
pub(super) struct PsdDocument<'a> {
    pub file: &'a PsdFile<'a>,
    pub header: PsdHeader,
    pub canvas: Region,
    /// The document's colour space, unless that is sRGB.
    pub profile: Option<DocumentProfile>,
    /// Only a CMYK document has this, and it has no `profile`.
    pub press: Option<Press>,
    pub limits: &'a Limits,
    /// The work that the conversion may still do, on paths and on text.
    pub budget: Budget,
    patterns: Patterns<'a>,
    pub family: &'a Family,
    pub wanted_contents: RefCell<Vec<WantedContents>>,
}

impl<'a> PsdDocument<'a> {
    pub fn new(file: &'a PsdFile<'a>, limits: &'a Limits, family: &'a Family) -> Result<Self> {
        let mut patterns = Patterns::default();
        for key in [b"Patt", b"Pat2", b"Pat3"] {
            if let Some(block) = file.blocks.find(&[key], "the patterns") {
                patterns.read(block)?;
            }
        }
        let header = file.header;
        Ok(Self {
            file,
            header,
            canvas: Region::sized(header.width, header.height),
            profile: file.resources.icc_profile.and_then(|icc| DocumentProfile::read(icc, header)),
            press: (header.mode == ColorMode::Cmyk).then(|| Press::new(file.resources.icc_profile)),
            limits,
            budget: family.budget.clone(),
            patterns,
            family,
            wanted_contents: RefCell::default(),
        })
    }

    /// Counts a picture or a mask towards the limit on memory, before it is made. Nothing is ever given back,
    /// because the scene keeps all of its pictures at once.
    pub fn reserve(&self, region: Region) -> Result<()> {
        const CHANNELS: f64 = 4.0;
        self.limits.check_region("a layer", region)?;
        let area = region.rect().area();
        self.family.reserved_pixels.set(self.family.reserved_pixels.get() + area);
        // While the newest picture is made, its unpacked planes are in memory too.
        let plane_bytes = area * self.header.sample_bytes as f64;
        let bytes = CHANNELS * (self.family.reserved_pixels.get() + plane_bytes);
        self.limits
            .memory
            .check(bytes, || format!("the memory for the layers' pixels, over {bytes:.0} bytes,"))?;
        Ok(())
    }

    /// Converts one of the document's colours, whose channels run from 0 to 1.
    pub fn to_srgb(&self, color: [f64; 3]) -> [f64; 3] {
        self.profile.as_ref().map_or(color, |profile| profile.convert_color(color))
    }

    /// Converts a colour of four inks, each from 0 to 1. Only a CMYK document says which press they are for.
    pub fn inks_to_srgb(&self, inks: [f64; 4]) -> [f64; 3] {
        self.press.as_ref().map_or_else(|| from_cmyk(inks), |press| press.convert_color(inks))
    }

    /// Calls `convert` with the settings that the effects and fills of `record` depend on.
    pub fn with_style_context<T>(
        &self,
        record: &PsdRecord<'_>,
        convert: impl FnOnce(&StyleContext<'_>) -> T,
    ) -> T {
        let defaults = StyleContext::new(&self.patterns, self.limits);
        let resources = &self.file.resources;
        let blending = record.blending();
        let inks_to_srgb = |inks| self.inks_to_srgb(inks);
        convert(&StyleContext {
            light_angle: resources.light_angle.map_or(defaults.light_angle, f64::from),
            light_altitude: resources.light_altitude.map_or(defaults.light_altitude, f64::from),
            pattern_anchor: record.pattern_anchor().unwrap_or_default(),
            blend: blending.mode,
            fill_opacity: blending.fill_opacity,
            blends_interior: record.blends_interior_effects(),
            to_srgb: &|color| self.to_srgb(color),
            inks_to_srgb: if self.press.is_some() { Some(&inks_to_srgb) } else { None },
            ..defaults
        })
    }
}
