//! Outlines and colour glyphs as a shape and its colours.

use std::sync::Arc;

use tiny_skia::SpreadMode;

use super::context::RenderContext;
use crate::budget::{self, rates};
use crate::deform::{Inverse, resample};
use crate::display::{Part, PlacedColorGlyph, Vector};
use crate::error::Result;
use crate::geometry::{Affine, Region, enclosing};
use crate::mask::{Edges, Silhouette, fill, unite};
use crate::paint::{Blend, Fill, LayerOps, MaskMode, PaintOp, PaintSource, Side};
use crate::picture::{Canvas, Patch};
use crate::text::{ColorGlyph, PlacedOutline};

impl RenderContext<'_> {
    /// The shape is valid in `region`, and the colours in `color_region`.
    pub(super) fn vector(
        &self,
        vector: &Vector,
        region: Region,
        color_region: Region,
    ) -> Result<(Silhouette, PaintSource)> {
        let emoji = self.color_glyphs(vector, region)?;
        let raster = emoji.as_ref().map(|emoji| Arc::new(emoji.channel(3)));
        let shape =
            Silhouette::new(Arc::new(self.united(&vector.outlines, region)?), raster, self.budget.clone());
        if let ([part], None) = (&vector.parts[..], &emoji) {
            return Ok((shape, self.source(&part.fill, &part.paint_box, color_region)?));
        }
        if emoji.is_none()
            && let Some(stripes) = self.stripes(&vector.parts, color_region)?
        {
            return Ok((shape, stripes));
        }
        let mut colors = Canvas::clear(color_region);
        for part in &vector.parts {
            let op = self.part_op(part, color_region)?;
            let coverage = op.mask.clone().unwrap_or_default();
            let mut painted = Canvas::clear(coverage.region());
            LayerOps::of(color_region, vec![op]).apply(&mut painted);
            colors.add(&painted.finish(), &coverage);
        }
        if let Some(emoji) = emoji {
            LayerOps::of(emoji.region, vec![PaintOp::new(PaintSource::Pixels(emoji), Side::Both)])
                .apply(&mut colors);
        }
        Ok((shape, PaintSource::MaskedPixels(colors.finish())))
    }

    /// The parts' colours without drawing them, if they lie one above another and each has one colour a row.
    fn stripes(&self, parts: &[Part], region: Region) -> Result<Option<PaintSource>> {
        let bounds = |part: &Part| {
            let ink = part.outlines.iter().map(|placed| placed.bounds);
            enclosing(ink.filter(|bounds| !bounds.is_zero_area())).map(Region::around)
        };
        let mut parts: Vec<_> = parts.iter().filter_map(|part| Some((bounds(part)?, part))).collect();
        parts.sort_by_key(|(bounds, _)| bounds.y0);
        if parts.windows(2).any(|pair| pair[0].0.y1 > pair[1].0.y0)
            || parts.iter().any(|(_, part)| !matches!(part.fill, Fill::Color(_) | Fill::Gradient { .. }))
        {
            return Ok(None);
        }
        let source = |&(bounds, part): &(Region, &Part)| {
            Ok((bounds.y0, self.source(&part.fill, &part.paint_box, bounds.intersect(region))?))
        };
        Ok(PaintSource::stacked(&parts.iter().map(source).collect::<Result<Vec<_>>>()?, region))
    }

    /// Paints a part, as far as it lies in `region`.
    pub(super) fn part_op(&self, part: &Part, region: Region) -> Result<PaintOp> {
        let edges = self.united(&part.outlines, region)?;
        let region = edges.region().intersect(region);
        let source = self.source(&part.fill, &part.paint_box, region)?;
        let opacity = if self.solid { 1.0 } else { part.opacity };
        Ok(PaintOp::new(source, Side::Both)
            .blended(opacity, Blend::Normal)
            .masked(fill(&edges, region), MaskMode::Direct))
    }

    /// `None` if the vector has none.
    fn color_glyphs(&self, vector: &Vector, region: Region) -> Result<Option<Patch>> {
        if vector.color_glyphs.is_empty() {
            return Ok(None);
        }
        let seen = |placed: &PlacedColorGlyph| Region::around(placed.bounds).intersect(region);
        let whole = vector.color_glyphs.iter().map(seen).fold(Region::EMPTY, Region::union);
        self.budget.limits().check_region("the emoji's picture", whole)?;
        let mut canvas = Canvas::clear(whole);
        for placed in vector.color_glyphs.iter().filter(|placed| !seen(placed).is_empty()) {
            let paint = |canvas: &mut Canvas| {
                let drawn =
                    placed.glyph.bounds().map_or(Region::EMPTY, Region::around).intersect(canvas.region());
                if !budget::charge(rates::COLOR_GLYPH + rates::COLOR_GLYPH_PIXEL * drawn.area()) {
                    return Ok(());
                }
                let ColorGlyph { face, id, transform, .. } = &placed.glyph;
                budget::uncounted(|| face.paint(*id, *transform, placed.text_color, canvas))
            };
            let Some(map) = &placed.map else {
                paint(&mut canvas)?;
                continue;
            };
            let (flat, region) = (placed.glyph.bounds().map_or(Region::EMPTY, Region::around), seen(placed));
            self.budget.limits().check_region("the emoji's picture", flat)?;
            let mut picture = Canvas::clear(flat);
            paint(&mut picture)?;
            let (inverse, to_picture) =
                (Inverse::new(map, flat.rect(), region), Affine::translate(-flat.rect().origin().to_vec2()));
            let bent =
                resample(&picture.finish().picture, &inverse, to_picture, SpreadMode::Pad, region).finish();
            LayerOps::of(region, vec![PaintOp::new(PaintSource::Pixels(bent), Side::Both)])
                .apply(&mut canvas);
        }
        Ok(Some(canvas.finish()))
    }

    /// The union of the outlines that touch `region`.
    fn united(&self, outlines: &[PlacedOutline], region: Region) -> Result<Edges> {
        let mut seen = Vec::new();
        for placed in touching(outlines, region) {
            let outline = placed.outline()?;
            self.budget.meter(rates::OUTLINE_POINT * outline.point_count(), "making outlines")?;
            seen.push(outline);
        }
        Ok(unite(seen, self.budget)?.edges())
    }
}

fn touching(outlines: &[PlacedOutline], region: Region) -> impl Iterator<Item = &PlacedOutline> {
    outlines.iter().filter(move |placed| !region.is_empty() && placed.bounds.overlaps(region.rect()))
}
