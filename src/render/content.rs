//! An item's content as a shape and its colours.

use std::sync::Arc;

use super::backdrop::backdrop_region;
use super::context::RenderContext;
use crate::display::{Content, Item};
use crate::error::Result;
use crate::geometry::Region;
use crate::mask::{Silhouette, fill};
use crate::paint::PaintSource;
use crate::picture::{Canvas, Patch};

impl RenderContext<'_> {
    /// The item's shape without its effects, valid in `region`.
    pub fn silhouette(&self, item: &Item, region: Region) -> Result<Silhouette> {
        self.content(item, region, Region::EMPTY).map(|(shape, _)| shape)
    }

    /// The shape is valid in `input_region`, and the colours in `color_region`.
    pub(super) fn content(
        &self,
        item: &Item,
        input_region: Region,
        color_region: Region,
    ) -> Result<(Silhouette, PaintSource)> {
        let region = input_region.intersect(item.bounds.shape);
        let (shape, colors) = self.unmasked_content(item, region, color_region)?;
        match &item.mask {
            Some(mask) => self.masked_content(&shape, colors, mask, region),
            None => Ok((shape, colors)),
        }
    }

    fn unmasked_content(
        &self,
        item: &Item,
        region: Region,
        color_region: Region,
    ) -> Result<(Silhouette, PaintSource)> {
        let pixels = match &item.content {
            Content::Vector(vector) => return self.vector(vector, region, color_region.intersect(region)),
            Content::Scrim(mask, color) => {
                return Ok((
                    Silhouette::new(Arc::default(), Some(mask.clone()), self.budget.clone()),
                    PaintSource::Solid(*color),
                ));
            }
            Content::Picture { picture, rounded, .. } => {
                self.budget.limits().check_region("a picture layer", region)?;
                // A rounded picture runs on beyond its sides, so that its edge is cut only once.
                let pixels = picture.draw(&self.paints(&item.paint_box), region, rounded.is_some())?;
                rounded.as_ref().map_or(pixels.clone(), |edge| {
                    let mut cut = pixels.copy(region);
                    cut.keep_within(&fill(&edge.edges(), region));
                    cut.finish()
                })
            }
            Content::Group(_) => self.group(item, region)?,
        };
        let alpha = match item.needs_solid_shape() && !self.solid {
            true => Self { solid: true, ..*self }.group(item, region)?.channel(3),
            false => pixels.channel(3),
        };
        let shape = Silhouette::new(Arc::default(), Some(Arc::new(alpha)), self.budget.clone());
        match &item.fill {
            Some(fill) => Ok((shape, self.source(fill, &item.paint_box, color_region)?)),
            None => Ok((shape, PaintSource::MaskedPixels(pixels))),
        }
    }

    /// An isolated group's layers.
    fn group(&self, item: &Item, region: Region) -> Result<Patch> {
        let drawn = backdrop_region(item.children(), region).intersect(item.bounds.shape);
        self.budget.limits().check_region("a group", drawn)?;
        let pixels = self.render(item.children(), Canvas::clear(drawn))?;
        Ok(if drawn == region { pixels } else { pixels.copy(region).finish() })
    }
}
