//! Draws a layer's painted mask and its vector mask as planes of coverage, with their density and feather.

use super::document::PsdDocument;
use super::path::VectorMask;
use crate::geometry::Region;
use crate::mask::{Blur, Coverage, Outline, fill, multiply};
use crate::photoshop::error::Result;
use crate::photoshop::format::{MaskParameters, PixelMask, PsdRecord};
use crate::photoshop::model::{DesignMask, PlacedPixels};
use crate::picture::Picture;

/// What the samples of a plane stand for. A plane is 0 outside its region, so a mask that shows everything
/// there is worked on as its negative.
#[derive(Clone, Copy, PartialEq)]
enum Polarity {
    Shown,
    Hidden,
}

impl PsdDocument<'_> {
    /// Draws the layer's painted mask within `extent`. Returns `None` if the mask hides nothing there.
    pub fn painted_mask(&self, record: &PsdRecord<'_>, extent: Region) -> Result<Option<Coverage>> {
        let Some(PixelMask { channel_id, bounds, outside_level }) = record.mask else { return Ok(None) };
        let region = Region::from(bounds);
        let mut levels = match record.channel(channel_id).filter(|_| !region.is_empty()) {
            Some(channel) => self.mask_levels(channel, region)?,
            None if outside_level == 255 => return Ok(None),
            None => Coverage::dirty(Region::EMPTY),
        };
        let polarity = if outside_level > 127 { Polarity::Hidden } else { Polarity::Shown };
        if polarity == Polarity::Hidden {
            for level in levels.samples_mut() {
                *level = 255 - *level;
            }
        }
        self.apply_parameters(levels, polarity, record.mask_parameters, extent)
    }

    /// Draws a vector mask within `extent`. Returns `None` if the mask hides nothing there.
    pub fn path_mask(
        &self,
        path: &VectorMask,
        parameters: MaskParameters,
        extent: Region,
    ) -> Result<Option<Coverage>> {
        let needed = feather_blur(parameters).needs(extent);
        let outline = path.outline(needed.inflate(1.0).rect(), self)?;
        self.apply_parameters(self.rasterize(&outline, needed)?, Polarity::Shown, parameters, extent)
    }

    /// Returns the coverage of the part of `outline` that lies `within` a region.
    pub fn rasterize(&self, outline: &Outline, within: Region) -> Result<Coverage> {
        let edges = outline.edges();
        let region = edges.region().intersect(within);
        self.reserve(region)?;
        Ok(fill(&edges, region))
    }

    /// Feathers `levels`, weakens them by the density, and cuts them to `extent`. The result says how much is
    /// shown, and is `None` if all of `extent` is shown in full.
    fn apply_parameters(
        &self,
        mut levels: Coverage,
        polarity: Polarity,
        parameters: MaskParameters,
        extent: Region,
    ) -> Result<Option<Coverage>> {
        let blur = feather_blur(parameters);
        let shows_outside = polarity == Polarity::Hidden || parameters.density < 255;
        let region = if shows_outside { extent } else { blur.reach(levels.region()).intersect(extent) };
        self.reserve(region)?;
        if parameters.feather > 0.0 && !region.is_empty() && !levels.region().is_empty() {
            levels = blur.apply(&levels, region);
        }
        let density = u32::from(parameters.density);
        let mask: Coverage = levels.map(region, move |level: u8| {
            let hidden = if polarity == Polarity::Hidden { level } else { 255 - level };
            let weakened = (u32::from(hidden) * density + 127) / 255;
            255 - weakened as u8
        });
        let hides_something = region != extent || !is_full(&mask);
        Ok(hides_something.then_some(mask))
    }
}

/// Photoshop's Feather is a Gaussian's sigma, and the size of a blur is twice its sigma.
fn feather_blur(parameters: MaskParameters) -> Blur {
    Blur::new(2.0 * parameters.feather)
}

/// Returns whether the mask shows all of its own region in full.
fn is_full(mask: &Coverage) -> bool {
    mask.samples().iter().all(|&level| level == 255)
}

/// Multiplies `masks` into one. Returns `None` if there are none.
pub(super) fn combined_mask(masks: Vec<Coverage>) -> Option<DesignMask> {
    let mask = masks.into_iter().reduce(|a, b| multiply(&a, &b))?;
    let region = mask.region();
    Some(if region.is_empty() {
        DesignMask::HidesAll
    } else if is_full(&mask) {
        DesignMask::Rect(region.rect())
    } else {
        let rgba = mask.samples().iter().flat_map(|&level| [0, 0, 0, level]).collect();
        let picture = Picture::from_straight(region.width(), region.height(), rgba);
        DesignMask::Alpha(PlacedPixels { picture, region })
    })
}
