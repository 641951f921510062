//! What a display list will take to draw, worked out before any pixel is.
//!
//! Each function here follows one that draws. The figures are a little above what was measured.

use std::sync::Arc;

use super::backdrop::backdrop_region;
use super::context::RenderContext;
use super::surface::{Content, Surface};
use super::vector::touching;
use crate::budget::Cost;
use crate::deform::Inverse;
use crate::display::{DisplayList, GroupMode, Item, Kind, LayerMask, Part, Vector};
use crate::effect::ShapeSize;
use crate::error::{Result, Under};
use crate::geometry::Region;
use crate::paint::{Blend, Fill, FramedPicture, ReferenceBox};
use crate::picture::{Source, Store};
use crate::text::PlacedOutline;

/// For each pixel.
const CANVAS: Cost = Cost::new(1.0, 4.0, 0.0);
const COVERAGE: Cost = Cost::new(0.5, 1.0, 0.0);
const COLOR_GLYPH: Cost = Cost::new(300.0, 0.0, 24.0);
const MIXING: Cost = Cost::new(8.0, 6.0, 8.0);
const SCRIM: Cost = Cost::new(10.0, 2.0, 8.0);
/// For each byte that is too much to come from a spare buffer.
const PAGE_FAULT_WORK: f64 = 0.8;

impl RenderContext<'_> {
    /// `scrim_trials` is how many times the pixels round a text are drawn again to find its scrim.
    pub fn cost(&self, list: &DisplayList, background: Option<&Fill>, scrim_trials: usize) -> Result<Cost> {
        let mut estimator = Estimator { context: self, decoded: Vec::new(), decoded_bytes: 0.0 };
        let (canvas, paint_box) =
            (list.canvas, &ReferenceBox { rect: list.canvas.rect(), ..ReferenceBox::default() });
        let backdrop = estimator.paint(background, Blend::Normal, paint_box, canvas).under("background")?;
        let mut cost = with_page_faults(CANVAS.times(area(canvas)) + backdrop, self)
            + estimator.items(&list.items, canvas)?;
        let with_scrims = list.texts().into_iter().filter_map(|text| Some((text, text.scrim_shape()?)));
        let scrimmed: Vec<_> = with_scrims
            .map(|(text, scrim)| (text.item.bounds.shape.inflate(scrim.spread / 4.0), scrim.bounds))
            .collect();
        cost.work *= if scrimmed.is_empty() { 1.0 } else { 2.0 };
        for &(letters, scrim) in &scrimmed {
            // Counting stops once it is too much, for it takes time itself.
            if cost.work > self.budget.limits().work.most as f64 {
                break;
            }
            let region = backdrop_region(&list.items, letters).intersect(canvas);
            let shaded: f64 = scrimmed.iter().map(|&(_, other)| area(other.intersect(region))).sum();
            let trial = CANVAS.times(area(region) + shaded / 4.0)
                + backdrop.times(area(region) / area(canvas))
                + estimator.items(&list.items, region)?;
            cost = cost
                + Cost::new(trial.work * scrim_trials as f64, 0.0, trial.peak())
                + SCRIM.times(area(scrim.intersect(canvas)));
        }
        // Decoded photos stay in their cache meanwhile.
        let largest =
            estimator.decoded.iter().map(|&(_, bytes)| bytes).fold(Store::DECODED_BYTES as f64, f64::max);
        Ok(cost + Cost::new(0.0, estimator.decoded_bytes.min(largest), 0.0))
    }
}

struct Estimator<'a> {
    context: &'a RenderContext<'a>,
    /// The pictures met so far, with their bytes. The latest is last.
    decoded: Vec<(Source, f64)>,
    decoded_bytes: f64,
}

impl Estimator<'_> {
    fn items(&mut self, items: &[Arc<Item>], region: Region) -> Result<Cost> {
        let mut cost = Cost::new(items.len() as f64 * 20.0, 0.0, 0.0);
        for item in items.iter().filter(|item| item.bounds.paint.overlaps(region)) {
            let own = if item.passes_through() {
                self.pass_through(item, region)
            } else {
                self.chain(item, item.bounds.paint.intersect(region))
            };
            cost = cost + own.map_err(|error| item.path.blame(error))?.finished();
        }
        Ok(cost)
    }

    fn pass_through(&mut self, group: &Item, region: Region) -> Result<Cost> {
        let (visible, is_mixed) = (group.bounds.paint.intersect(region), !group.only_holds_children());
        let mixing = MIXING.times(if is_mixed { area(visible) } else { 0.0 });
        Ok(mixing + self.mask(group.mask.as_ref(), visible)? + self.items(group.children(), region)?)
    }

    /// An item with those that are clipped to it, which each of its runs draws anew.
    fn chain(&mut self, item: &Item, visible: Region) -> Result<Cost> {
        let surfaces = match &item.kind {
            Kind::Vector(runs) => runs.iter().map(|run| Surface::of_run(item, run)).collect(),
            Kind::Picture(picture) => {
                vec![Surface::of_item(item, Content::Picture(picture), &picture.styling)]
            }
            Kind::Group { children, mode: GroupMode::Isolated(styling) } => {
                vec![Surface::of_item(item, Content::Group(children), styling)]
            }
            _ => Vec::new(),
        };
        let mut cost = match surfaces[..] {
            [only] if only.boxes.is_empty() => self.item(only, only.styling.effects.drawn_region(visible))?,
            _ => self.runs(&surfaces, visible)?,
        };
        let clipped = &item.clipped;
        for base in surfaces.iter().filter(|_| !clipped.is_empty()) {
            let region = base.bounds.shape.intersect(visible);
            cost = cost + MIXING.times(2.0 * area(region));
            for alone in clipped.chunks(1) {
                cost = cost + self.items(alone, region)?;
            }
        }
        Ok(with_page_faults(cost, self.context))
    }

    fn mask(&mut self, mask: Option<&LayerMask>, region: Region) -> Result<Cost> {
        let Some(mask) = mask else { return Ok(Cost::default()) };
        let paint = self.paint(Some(&mask.paint), Blend::Normal, &mask.paint_box, region).under("mask")?;
        Ok(paint + MIXING.times(area(region)))
    }

    fn item(&mut self, item: Surface<'_>, visible: Region) -> Result<Cost> {
        let limits = self.context.budget.limits();
        let (region, colors) =
            (item.input_region(visible), item.styling.effects.color_region(visible, item.bounds.shape));
        let (blend, raster) = (
            item.compositing.blend,
            ShapeSize { bounds: item.bounds.shape, is_raster: true, ..ShapeSize::default() },
        );
        let (shape, mut cost) = match item.content {
            Content::Vector(vector) => self.vector(item, vector, region, colors.intersect(region))?,
            Content::Picture(crate::display::PictureItem { picture, rounded, .. }) => {
                limits.check_region("a picture layer", region)?;
                let cutting = if rounded.is_some() { MIXING } else { Cost::default() };
                let own = self.picture(picture, &item.styling.paint_box, region, rounded.is_some())?
                    + (COVERAGE + cutting).times(area(region));
                (
                    raster,
                    own + self.paint(item.styling.fill.as_ref(), blend, &item.styling.paint_box, colors)?,
                )
            }
            Content::Group(items) => {
                let region = backdrop_region(items, region).intersect(item.bounds.shape);
                limits.check_region("a group", region)?;
                let passes = if item.needs_solid_shape() { 2.0 } else { 1.0 };
                let once = CANVAS.times(area(region)) + self.items(items, region)?;
                (
                    raster,
                    Cost { work: once.work * passes, kept: once.kept * passes, ..once }
                        + COVERAGE.times(area(region)),
                )
            }
        };
        let shape = ShapeSize { is_raster: shape.is_raster || item.mask.is_some(), ..shape };
        let grain = if blend == Blend::Dissolve { Cost::new(6.0, 10.0, 0.0) } else { Cost::default() };
        cost = cost
            + self.mask(item.mask, region)?
            + item.styling.effects.cost(shape, visible)
            + (grain + Cost::new(if shape.is_raster { 3.0 } else { 0.5 }, 0.0, 0.0)).times(area(visible));
        for (fill, blend) in item.styling.effects.paints() {
            cost = cost
                + self.paint(fill.or(item.styling.fill.as_ref()), blend, &item.styling.paint_box, visible)?;
        }
        item.plates.iter().try_fold(cost, |cost, plate| {
            Ok(cost + self.part(plate, visible)? + self.mask(item.mask, visible)?)
        })
    }

    fn runs(&mut self, runs: &[Surface<'_>], visible: Region) -> Result<Cost> {
        // Each run and each box keeps its share of the shape, and a mask for each operation inside it.
        let (mut cost, merging) = (COVERAGE.times(area(visible)), f64::from(u8::from(runs.len() > 1)));
        for &whole in runs {
            for (index, part) in
                [whole].into_iter().chain(whole.boxes.iter().map(|letters| whole.of_box(letters))).enumerate()
            {
                let own = part.styling.effects.drawn_region(part.bounds.paint.intersect(visible));
                if own.is_empty() {
                    continue;
                }
                let (drawing, ops) =
                    (self.item(part, own)?, part.styling.effects.paints().count() as f64 + 1.0);
                let flattened =
                    if part.compositing.opacity < 1.0 { CANVAS.times(4.0) } else { Cost::default() };
                // Of a box, only the masks and paints of its effects stay.
                let kept =
                    if index == 0 { drawing.kept } else { drawing.kept.min(6.0 * (ops - 1.0) * area(own)) };
                // The compositor looks at every operation for each stretch of every row.
                let looking = ops * (40.0 * visible.height() as f64 + area(visible) / 25.0);
                let shares = COVERAGE.times((merging + index.min(1) as f64) * (ops + 1.0)) + flattened;
                cost = cost
                    + Cost::new(drawing.work + looking, kept, drawing.peak() - kept)
                    + shares.times(area(own));
            }
        }
        Ok(cost)
    }

    fn vector(
        &mut self,
        item: Surface<'_>,
        vector: &Vector,
        region: Region,
        colors: Region,
    ) -> Result<(ShapeSize, Cost)> {
        let (edges, length) = self.outline_size(&vector.outlines, region)?;
        let shape = ShapeSize {
            bounds: item.bounds.shape,
            is_raster: !vector.color_glyphs.is_empty(),
            edges,
            length,
        };
        let covered = if shape.is_raster { region } else { region.intersect(colors.inflate(256.0)) };
        let mut cost = outline_cost(edges, length) + COVERAGE.times(area(covered));
        if let ([part], false) = (&vector.parts[..], shape.is_raster) {
            return Ok((
                shape,
                cost + self.paint(Some(&part.fill), item.compositing.blend, &part.paint_box, colors)?,
            ));
        }
        cost =
            cost + CANVAS.times(2.0 * area(colors) + if shape.is_raster { 1.5 * area(region) } else { 0.0 });
        for part in &vector.parts {
            cost = cost + self.part(part, colors)?.finished();
        }
        for placed in
            vector.color_glyphs.iter().filter(|placed| Region::around(placed.bounds).overlaps(region))
        {
            // One that is bent is first drawn whole.
            let flat = placed.map.as_ref().and(placed.glyph.bounds()).map_or(0.0, |flat| flat.area());
            cost = cost
                + COLOR_GLYPH.times(area(Region::around(placed.bounds).intersect(region)) + flat + 2000.0);
        }
        Ok((shape, cost))
    }

    fn part(&mut self, part: &Part, region: Region) -> Result<Cost> {
        let (edges, length) = self.outline_size(&part.outlines, region)?;
        let own = touching(&part.outlines, region)
            .map(|placed| Region::around(placed.bounds))
            .fold(Region::EMPTY, Region::union);
        let region = own.intersect(region);
        let paint = self.paint(Some(&part.fill), Blend::Normal, &part.paint_box, region)?;
        Ok(outline_cost(edges, length) + Cost::new(3.0, 1.0, 0.0).times(area(region)) + paint)
    }

    /// The number of edges that touch `region`, and about their length.
    fn outline_size(&self, outlines: &[PlacedOutline], region: Region) -> Result<(f64, f64)> {
        let (mut edges, mut length, longest) = (0.0, 0.0, region.rect().size().max_side() * 2.0);
        for placed in touching(outlines, region) {
            let outline = placed.source()?;
            let count = outline.point_count() as f64;
            self.context.budget.meter(count * 100.0, "making outlines")?;
            edges += count;
            length += match placed.is_letter {
                true => (placed.bounds.size().max_side() * 6.0).min(longest * count),
                false => outline.lines().map(|line| (placed.transform * line).length().min(longest)).sum(),
            };
        }
        Ok((edges, length))
    }

    fn paint(
        &mut self,
        fill: Option<&Fill>,
        blend: Blend,
        paint_box: &ReferenceBox,
        region: Region,
    ) -> Result<Cost> {
        let Some(fill) = fill.filter(|_| !region.is_empty()) else { return Ok(Cost::default()) };
        let is_bent = paint_box.map.affine().is_none() && !matches!(fill, Fill::Color(_));
        let unbending = if is_bent { Inverse::work(&paint_box.map, paint_box.rect) } else { 0.0 };
        let work = fill.compositing_work(blend) + unbending * fill.members().len() as f64;
        let flattened = if matches!(fill, Fill::List(_)) { 4.0 } else { 0.0 };
        let compositing = Cost::new(work, unbending / 25.0 + flattened, 0.0).times(area(region));
        fill.members().iter().try_fold(compositing, |cost, member| match member {
            Fill::Picture(picture) if !paint_box.rect.is_zero_area() => {
                Ok(cost + self.picture(picture, paint_box, region, true)?)
            }
            _ => Ok(cost),
        })
    }

    fn picture(
        &mut self,
        picture: &FramedPicture,
        paint_box: &ReferenceBox,
        region: Region,
        runs_on: bool,
    ) -> Result<Cost> {
        let paints = self.context.paints(paint_box);
        let decoding = paints.pictures.decoding_cost(&picture.source, paints.budget.limits())?;
        let (pixels, known) =
            (decoding.pixels as f64, self.decoded.iter().position(|(source, _)| *source == picture.source));
        let is_cached = known.is_some_and(|index| {
            index + 1 == self.decoded.len() || self.decoded_bytes <= Store::DECODED_BYTES as f64
        });
        match known {
            Some(index) => drop(self.decoded.remove(index)),
            None => self.decoded_bytes += 4.0 * pixels,
        }
        self.decoded.push((picture.source.clone(), 4.0 * pixels));
        let decoding =
            Cost::new(15.0 * pixels, 0.0, decoding.peak_bytes as f64).times(f64::from(u8::from(!is_cached)));
        Ok(decoding + picture.cost(&paints, region, runs_on)?)
    }
}

fn area(region: Region) -> f64 {
    region.area() as f64
}

fn outline_cost(edges: f64, length: f64) -> Cost {
    Cost::new(edges * 40.0 + length * 5.0, edges * 32.0, edges * 48.0 + length / 2.0)
}

fn with_page_faults(cost: Cost, context: &RenderContext<'_>) -> Cost {
    let fresh = (cost.peak() - context.budget.limits().spare_bytes() as f64).max(0.0);
    Cost { work: cost.work + fresh * PAGE_FAULT_WORK, ..cost }
}
