//! Where an item's ink ends, for the effects that stand it on the ground or give it mitres.

use super::item::{Content, Item, Run};
use crate::budget::Budget;
use crate::effect::Extents;
use crate::error::Result;
use crate::geometry::{Insets, Outset, Rect, Region, enclosing};
use crate::paint::{FramedPicture, PaintContext};
use crate::picture::Store;

/// Rows of a picture that are searched for ink at a time.
const STRIP: i32 = 32;

pub(super) struct InkFinder<'a> {
    pub pictures: &'a Store,
    pub budget: &'a Budget,
}

impl InkFinder<'_> {
    /// `item` has its effects, but its bounds do not hold them yet. `baseline` is text's last, on the canvas.
    pub fn extents(&self, item: &Item, baseline: Option<f64>) -> Result<Extents> {
        let extents = Extents { frame: item.bounds.shape, ..Extents::default() };
        if !item.effects.need_ground() && !item.runs.iter().any(|run| run.whole.effects.need_ground()) {
            return Ok(extents);
        }
        let ink = self.ink(item)?.unwrap_or(extents.frame.rect());
        Ok(Extents { top: ink.y0, ground: baseline.unwrap_or(ink.y1), ..extents })
    }

    /// Around the content. Only its top and bottom are tight.
    fn ink(&self, item: &Item) -> Result<Option<Rect>> {
        match &item.content {
            Content::Vector(vector) => {
                let outlines = vector.outlines.iter().map(|placed| Ok(placed.outline()?.bounds()));
                let glyphs = vector.color_glyphs.iter().map(|placed| placed.bounds);
                Ok(enclosing(outlines.collect::<Result<Vec<_>>>()?.into_iter().flatten().chain(glyphs)))
            }
            Content::Picture { picture, .. } => self.picture_ink(item, picture),
            Content::Group(items) => {
                let unclipped = items.iter().filter(|item| !item.clip);
                let inks = unclipped.map(|item| self.solid_ink(item)).collect::<Result<Vec<_>>>()?;
                Ok(enclosing(inks.into_iter().flatten()))
            }
            Content::Scrim(..) => Ok(None),
        }
    }

    /// With its strokes, extrusions and plates, on which its group stands as well.
    fn solid_ink(&self, item: &Item) -> Result<Option<Rect>> {
        let Outset { stroke, extrusion } = item.effects.outset();
        let ink = self.ink(item)?.map(|ink| ink + Insets::uniform(stroke) + extrusion);
        let plates = item.plates.iter().flat_map(|plate| plate.outlines.iter().map(|placed| placed.bounds));
        Ok(enclosing(plates.chain(ink)))
    }

    /// Leaves out see-through margins, and whatever is fainter than one half.
    fn picture_ink(&self, item: &Item, picture: &FramedPicture) -> Result<Option<Rect>> {
        let paints =
            PaintContext { paint_box: &item.paint_box, pictures: self.pictures, budget: self.budget };
        let whole = item.bounds.shape;
        self.budget.limits().check_region("a picture layer", whole)?;
        self.budget.admit(picture.cost(
            &paints,
            Region::new(whole.x0, whole.y0, whole.x1, whole.y0 + STRIP),
            false,
        )?)?;
        // The greatest alpha in each row of a strip, and in the rows just above and below it.
        let peaks = |top: i32| {
            let strip = Region::new(whole.x0, top - 1, whole.x1, top + STRIP + 1);
            self.budget.meter(strip.area() as f64 * 20.0, "finding the edge of a picture's ink")?;
            let pixels = picture.draw(&paints, strip.intersect(whole), false)?;
            let peak = |y: i32| pixels.row(y).iter().map(|pixel| pixel[3]).max().unwrap_or(0);
            Result::Ok(strip.rows().map(|y| f64::from(peak(y)) / 255.0).collect::<Vec<_>>())
        };
        let (mut top, mut bottom) = (None, None);
        for start in whole.rows().step_by(STRIP as usize) {
            top = first_ink(&peaks(start)?).map(|depth| f64::from(start) + depth);
            if top.is_some() {
                break;
            }
        }
        for last in whole.rows().rev().step_by(STRIP as usize).take_while(|_| top.is_some()) {
            let upwards: Vec<_> = peaks(last + 1 - STRIP)?.into_iter().rev().collect();
            bottom = first_ink(&upwards).map(|depth| f64::from(last + 1) - depth);
            if bottom.is_some() {
                break;
            }
        }
        Ok(top.zip(bottom).map(|(y0, y1)| Rect { y0, y1, ..whole.rect() }))
    }
}

impl Item {
    /// Tells its effects where its layer stands, and makes its bounds hold what they paint.
    pub(super) fn with_effect_bounds(mut self, layer: Extents) -> Result<Self> {
        let own =
            Extents { shape: self.bounds.shape, plated: self.bounds.paint, mitres: mitres(&self)?, ..layer };
        self.effects = self.effects.standing(own);
        for Run { whole, boxes } in std::mem::take(&mut self.runs) {
            let boxes =
                boxes.into_iter().map(|item| item.with_effect_bounds(layer)).collect::<Result<_>>()?;
            self.runs.push(Run { whole: whole.with_effect_bounds(layer)?, boxes });
        }
        let of_runs = self.runs.iter().map(|run| run.whole.bounds.paint).reduce(Region::union);
        let painted = of_runs.unwrap_or_else(|| self.effects.paint_bounds(self.bounds.shape));
        self.bounds.paint = self.bounds.paint.union(painted);
        Ok(self)
    }
}

/// Around the mitres of an item's strokes. Where those of pixels lie is not known before they are traced.
fn mitres(item: &Item) -> Result<Region> {
    let mut all = Region::EMPTY;
    for stroke in item.effects.strokes().filter(|stroke| stroke.has_mitres()) {
        match &item.content {
            Content::Vector(vector) if vector.color_glyphs.is_empty() && item.mask.is_none() => {
                for placed in vector.outlines.iter() {
                    let tips = stroke.tips(&placed.outline()?);
                    all =
                        all.union(tips.map_or(Region::EMPTY, |tips| Region::around(tips.inflate(0.1, 0.1))));
                }
            }
            _ => all = all.union(item.bounds.shape.inflate(stroke.farthest())),
        }
    }
    Ok(all)
}

/// How far into a strip its ink starts, to a fraction of a row. `peaks` start one row before the strip.
fn first_ink(peaks: &[f64]) -> Option<f64> {
    let row = peaks.windows(3).position(|rows| rows[1] >= 0.5)?;
    let solid = peaks[row + 1].max(peaks[row + 2]);
    Some(row as f64 + 1.0 - (peaks[row] + peaks[row + 1]) / solid)
}
