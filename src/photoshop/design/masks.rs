//! A layer's painted and vector masks, as the keys `mask` and `mask_box`.

use super::document::Document;
use super::keys::area;
use super::path::VectorMask;
use crate::geometry::Region;
use crate::keys::Value;
use crate::mask::{Blur, Coverage, Outline, fill, multiply};
use crate::photoshop::error::Result;
use crate::photoshop::format::{LayerRecord, MaskParameters, PixelMask};
use crate::picture::Picture;

impl Document<'_> {
    /// The painted mask within `reach`, which is all that the layer may cover. `None` if it hides nothing.
    pub fn painted_mask(&self, record: &LayerRecord<'_>, reach: Region) -> Result<Option<Coverage>> {
        let Some(PixelMask { channel_id: channel, bounds, outside_level: outside }) = record.mask else {
            return Ok(None);
        };
        let region = Region::from(bounds);
        let mut levels = match record.channel(channel).filter(|_| !region.is_empty()) {
            Some(channel) => self.coverage(channel, region)?,
            None if outside == 255 => return Ok(None),
            None => Coverage::dirty(Region::EMPTY),
        };
        // A plane is 0 beyond its region, so one that is white there is worked on as its negative.
        let is_negative = outside > 127;
        if is_negative {
            levels.samples_mut().iter_mut().for_each(|level| *level = !*level);
        }
        self.softened(levels, is_negative, record.mask_parameters, reach)
    }

    /// As `painted_mask`, for a path.
    pub fn path_mask(
        &self,
        path: &VectorMask,
        softening: MaskParameters,
        reach: Region,
    ) -> Result<Option<Coverage>> {
        let needed = feathering(softening).needs(reach);
        let outline = path.outline(needed.inflate(1.0).rect(), self)?;
        self.softened(self.filled(&outline, needed)?, false, softening, reach)
    }

    pub fn filled(&self, outline: &Outline, within: Region) -> Result<Coverage> {
        let edges = outline.edges();
        let region = edges.region().intersect(within);
        self.reserve(region).map(|()| fill(&edges, region))
    }

    fn softened(
        &self,
        mut levels: Coverage,
        is_negative: bool,
        softening: MaskParameters,
        reach: Region,
    ) -> Result<Option<Coverage>> {
        let blur = feathering(softening);
        let shown = if is_negative || softening.density < 255 { reach } else { blur.reach(levels.region()) };
        let region = shown.intersect(reach);
        self.reserve(region)?;
        if softening.feather > 0.0 && !region.is_empty() && !levels.region().is_empty() {
            levels = blur.apply(&levels, region);
        }
        let density = u32::from(softening.density);
        let mask: Coverage = levels.map(region, move |level| {
            let hidden = u32::from(if is_negative { level } else { !level });
            !(((hidden * density + 127) / 255) as u8)
        });
        let hides = region != reach || mask.samples().iter().any(|&level| level < 255);
        Ok(hides.then_some(mask))
    }
}

/// Photoshop's Feather is a Gaussian's sigma.
fn feathering(softening: MaskParameters) -> Blur {
    Blur::new(2.0 * softening.feather)
}

/// Gives a layer the product of these masks, if there are any.
pub(super) fn set_mask(layer: &mut Value, masks: Vec<Coverage>) {
    let Some(mask) = masks.into_iter().reduce(|a, b| multiply(&a, &b)) else { return };
    let region = mask.region();
    if region.is_empty() {
        return layer.set("mask", "transparent");
    }
    if mask.samples().iter().all(|&level| level == 255) {
        layer.set("mask", "black");
    } else {
        let rgba = mask.samples().iter().flat_map(|&level| [0, 0, 0, level]).collect();
        let picture = Picture::from_straight(region.width(), region.height(), rgba);
        layer.set("mask", Value::table().with("image", picture));
    }
    layer.set("mask_box", area(region.rect()));
}
