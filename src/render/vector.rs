//! Turns outlines and colour glyphs into a shape, and the colours within that shape.

use std::sync::Arc;

use tiny_skia::SpreadMode;

use super::content::ALPHA;
use super::context::RenderContext;
use super::surface::{Content, Surface};
use crate::budget::{self, rates};
use crate::deform::{Inverse, Map, Resampling};
use crate::display::{Part, PlacedColorGlyph, Vector};
use crate::effect::Unfilled;
use crate::error::Result;
use crate::geometry::{Affine, Region, enclosing};
use crate::mask::{Edges, Silhouette, fill, unite};
use crate::paint::{Blend, Fill, LayerOps, MaskMode, PaintOp, PaintSource, Side};
use crate::picture::{Canvas, Patch, Resampler};
use crate::sort::CompactSort;
use crate::text::{ColorGlyph, PlacedOutline};
use crate::tree::Compositing;

impl RenderContext<'_> {
    /// Returns the vector's shape, valid in `region`, and its colours, valid in `color_region`.
    pub(super) fn vector(
        &self,
        vector: &Vector,
        region: Region,
        color_region: Region,
    ) -> Result<(Silhouette, PaintSource)> {
        let emoji = self.color_glyphs(&vector.color_glyphs, region)?;
        let raster = emoji.as_ref().map(|emoji| Arc::new(emoji.channel(ALPHA)));
        let edges = self.united(&vector.outlines, region)?;
        let shape = Silhouette::new(Arc::new(edges), raster, self.budget.clone());

        // Most text has colours that the compositor can work out as it goes, with no picture of them.
        if emoji.is_none() {
            if let [only] = &vector.parts[..] {
                return Ok((shape, self.source(&only.fill, &only.paint_box, color_region)?));
            }
            if let Some(stripes) = self.stripes(&vector.parts, color_region)? {
                return Ok((shape, stripes));
            }
        }
        let mut colors = self.painted_parts(&vector.parts, color_region)?;
        if let Some(emoji) = emoji {
            lay_over(emoji, &mut colors);
        }
        Ok((shape, PaintSource::MaskedPixels(colors.finish())))
    }

    /// Finds the part of a surface's shape that has no fill, as far as the pixels in `visible` depend on it.
    pub(super) fn unfilled(&self, surface: Surface<'_>, visible: Region) -> Result<Unfilled> {
        let Content::Vector(vector) = surface.content else { return Ok(Unfilled::Nothing) };
        let clear: Vec<_> = vector.parts.iter().filter(|part| part.fill.is_clear()).collect();
        if clear.is_empty() || surface.styling.effects.is_empty() {
            return Ok(Unfilled::Nothing);
        }
        if clear.len() == vector.parts.len() && vector.color_glyphs.is_empty() {
            return Ok(Unfilled::All);
        }
        let region = surface.input_region(visible).intersect(surface.bounds.shape);
        let outlines: Vec<_> = clear.iter().flat_map(|part| part.outlines.iter().cloned()).collect();
        let mut part = Silhouette::new(Arc::new(self.united(&outlines, region)?), None, self.budget.clone());
        if let Some(mask) = surface.mask {
            (part, _) = self.masked_content(&part, PaintSource::Solid([0.0; 4]), mask, region)?;
        }
        Ok(Unfilled::Part(Box::new(part)))
    }

    /// Returns the parts' colours as one for each row, if the parts lie one above another and their paints do not
    /// change along a row. Lines of text with a gradient on each are the usual case.
    fn stripes(&self, parts: &[Part], region: Region) -> Result<Option<PaintSource>> {
        let mut stacked = Vec::with_capacity(parts.len());
        for part in parts {
            let inks = part.outlines.iter().map(|placed| placed.bounds).filter(|ink| !ink.is_zero_area());
            if let Some(ink) = enclosing(inks) {
                stacked.push((Region::around(ink), part));
            }
        }
        stacked.compact_sort_by_key(|(bounds, _)| bounds.y0);
        let share_rows = stacked.windows(2).any(|pair| pair[0].0.y1 > pair[1].0.y0);
        let is_pixels = |part: &Part| !matches!(part.fill, Fill::Color(_) | Fill::Gradient { .. });
        if share_rows || stacked.iter().any(|(_, part)| is_pixels(part)) {
            return Ok(None);
        }
        let mut sources = Vec::with_capacity(stacked.len());
        for (bounds, part) in stacked {
            sources.push((bounds.y0, self.source(&part.fill, &part.paint_box, bounds.intersect(region))?));
        }
        Ok(PaintSource::stacked(&sources, region))
    }

    /// Paints all the parts on one canvas. They are added, so that two that meet inside a pixel leave no seam.
    fn painted_parts(&self, parts: &[Part], region: Region) -> Result<Canvas> {
        let mut colors = Canvas::clear(region);
        for part in parts {
            let op = self.part_op(part, region)?;
            let coverage = op.mask.clone().unwrap_or_default();
            let mut painted = Canvas::clear(coverage.region());
            LayerOps::of(region, vec![op]).apply(&mut painted);
            colors.add(&painted.finish(), &coverage);
        }
        Ok(colors)
    }

    /// Returns the operation that paints a part, as far as the part lies in `region`.
    pub(super) fn part_op(&self, part: &Part, region: Region) -> Result<PaintOp> {
        let edges = self.united(&part.outlines, region)?;
        let region = edges.region().intersect(region);
        let source = self.source(&part.fill, &part.paint_box, region)?;
        let opacity = self.compositing(Compositing { opacity: part.opacity, ..Compositing::NORMAL }).opacity;
        let op = PaintOp::new(source, Side::Both).blended(opacity, Blend::Normal);
        Ok(op.masked(fill(&edges, region), MaskMode::Direct))
    }

    /// Returns a picture of as much of the glyphs as lies in `region`, or `None` if there are no glyphs.
    fn color_glyphs(&self, glyphs: &[PlacedColorGlyph], region: Region) -> Result<Option<Patch>> {
        if glyphs.is_empty() {
            return Ok(None);
        }
        let visible = |placed: &PlacedColorGlyph| Region::around(placed.bounds).intersect(region);
        let whole = glyphs.iter().map(visible).fold(Region::EMPTY, Region::union);
        self.budget.limits().check_region("the emoji's picture", whole)?;
        let mut canvas = Canvas::clear(whole);
        for placed in glyphs.iter().filter(|placed| !visible(placed).is_empty()) {
            match &placed.map {
                Some(map) => lay_over(self.warped_glyph(placed, map, visible(placed))?, &mut canvas),
                None => paint_glyph(placed, &mut canvas)?,
            }
        }
        Ok(Some(canvas.finish()))
    }

    /// Returns the region round the pixels that a colour glyph makes at least half opaque.
    pub fn color_glyph_ink(&self, glyph: &PlacedColorGlyph) -> Result<Region> {
        let draw = || self.color_glyphs(std::slice::from_ref(glyph), Region::around(glyph.bounds));
        let Some(pixels) = self.budget.draw(false, draw)? else { return Ok(Region::EMPTY) };
        let ink_in_row = |y: i32| {
            let is_ink = |pixel: &[u8; 4]| pixel[ALPHA] >= 128;
            let first = pixels.row(y).iter().position(is_ink)? as i32;
            let last = pixels.row(y).iter().rposition(is_ink)? as i32;
            Some(Region::new(pixels.region.x0 + first, y, pixels.region.x0 + last + 1, y + 1))
        };
        Ok(pixels.region.rows().filter_map(ink_in_row).fold(Region::EMPTY, Region::union))
    }

    /// Draws all of a colour glyph flat, and returns what `region` shows of it once `map` has bent it.
    fn warped_glyph(&self, placed: &PlacedColorGlyph, map: &Map, region: Region) -> Result<Patch> {
        let flat = flat_bounds(placed);
        self.budget.limits().check_region("the emoji's picture", flat)?;
        let mut picture = Canvas::clear(flat);
        paint_glyph(placed, &mut picture)?;
        let inverse = Inverse::new(map, flat.rect(), region);
        let to_picture = Affine::translate(-flat.rect().origin().to_vec2());
        let resampling = Resampling {
            picture: &picture.finish().picture,
            inverse: &inverse,
            to_picture,
            spread: SpreadMode::Pad,
            filter: Resampler::CUBIC,
        };
        Ok(resampling.draw(region, None).finish())
    }

    /// Returns the union of the outlines that touch `region`.
    fn united(&self, outlines: &[PlacedOutline], region: Region) -> Result<Edges> {
        let mut touching = Vec::new();
        for placed in
            outlines.iter().filter(|placed| !region.is_empty() && placed.bounds.overlaps(region.rect()))
        {
            let outline = placed.outline()?;
            self.budget.meter(rates::OUTLINE_POINT * outline.point_count(), "making outlines")?;
            touching.push(outline);
        }
        Ok(unite(touching, self.budget)?.edges())
    }
}

/// Returns the pixels that a colour glyph covers before any warp.
fn flat_bounds(placed: &PlacedColorGlyph) -> Region {
    placed.glyph.bounds().map_or(Region::EMPTY, Region::around)
}

/// Paints a colour glyph with no warp. tiny-skia does that work, so it is paid for as a whole.
fn paint_glyph(placed: &PlacedColorGlyph, canvas: &mut Canvas) -> Result<()> {
    let painted = flat_bounds(placed).intersect(canvas.region());
    if !budget::charge(rates::COLOR_GLYPH + rates::COLOR_GLYPH_PIXEL * painted.area()) {
        return Ok(());
    }
    let ColorGlyph { face, id, transform, .. } = &placed.glyph;
    budget::uncounted(|| face.paint(*id, *transform, placed.text_color, canvas))
}

fn lay_over(patch: Patch, canvas: &mut Canvas) {
    LayerOps::of(patch.region, vec![PaintOp::new(PaintSource::Pixels(patch), Side::Both)]).apply(canvas);
}
