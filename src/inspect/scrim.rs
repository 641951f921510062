//! Finds the lightest scrim that gives each text its `min_contrast`.
//!
//! A scrim is the text's own shape, grown and blurred, in black or white. Its strength is found by bisection: each
//! trial draws the pixels round the text again, and measures the contrast there.

use std::collections::VecDeque;
use std::sync::Arc;

use super::contrast::Contrast;
use super::probe::Probe;
use super::scrim_order::{PaintOrder, Placement};
use crate::budget;
use crate::display::{self, DisplayList, Item, TextInfo, keys_of, presence};
use crate::error::Result;
use crate::geometry::Region;
use crate::memo::ContentKey;
use crate::paint::{Blend, PaintSource, Rgba};
use crate::picture::Patch;
use crate::render::{RenderContext, backdrop_region};
use crate::sort::CompactSort;

/// The search for a scrim's strength halves its range this many times, and so ends within 1/256 of the weakest.
const SEARCH_STEPS: usize = 8;

/// The scrim of one text layer.
struct TextScrim {
    text: Arc<Item>,
    /// The key stands for all that the placements and their masks were made from.
    key: ContentKey,
    placements: Vec<Placement>,
    bounds: Region,
    /// The colour is multiplied by its alpha, which is the scrim's strength.
    color: Rgba,
}

/// The scrims of a scene, in the paint order of their texts.
#[derive(Default)]
pub(crate) struct Scrims(Vec<TextScrim>);

impl Scrims {
    /// `picture` is the list drawn on `backdrop`, with no scrim.
    pub fn find(
        list: &DisplayList,
        backdrop: &PaintSource,
        picture: &Patch,
        context: &RenderContext<'_>,
    ) -> Result<Self> {
        let mut scrims = Self::default();
        let items = &list.items;
        let texts = list.texts();
        let list_key = ContentKey::of((keys_of(items), picture.region));
        let order = PaintOrder::new(items, &texts);
        for (index, text) in order.texts() {
            let Some(shape) = text.scrim_shape() else { continue };
            let Some(info @ &TextInfo { min_contrast: Some(wanted), .. }) = text.text.as_ref() else {
                continue;
            };
            // Text that fades out takes its scrim with it.
            let presence = presence(order.opacity(index), Blend::Normal) as f32;
            let read = Probe::region(text).intersect(picture.region);
            if presence == 0.0 || read.is_empty() {
                continue;
            }
            let probe = Probe::careful(info, &order.cover(index, read, context)?, read)?;
            // Only the pixels that contrast is read from are drawn again.
            let region = backdrop_region(items, Probe::region(text)).intersect(picture.region);
            let contrast = |scrims: &Self| {
                let drawn = context.render(&scrims.inserted(items, region), backdrop.to_canvas(region))?;
                Result::Ok(Contrast::of(text, &probe, &drawn))
            };
            let is_shaded = scrims.0.iter().any(|scrim| scrim.bounds.overlaps(region));
            let found = if is_shaded { contrast(&scrims)? } else { Contrast::of(text, &probe, picture) };
            let color = match found {
                // A dry run has no pixels to read, and so counts a scrim for every text.
                _ if budget::is_dry_run() => Rgba::default(),
                Some(found) if found.ratio < wanted => found.scrim_color(wanted),
                _ => continue,
            };
            let want = shape.bounds.intersect(picture.region);
            let letters = context.silhouette(&text.item, shape.blur.needs(want).inflate(shape.spread))?;
            let placements =
                order.placements(index, letters.soft(shape.spread, shape.blur, want)?, context)?;
            scrims.0.push(TextScrim {
                text: text.item.clone(),
                key: list_key.with(index),
                placements,
                bounds: shape.bounds,
                color,
            });

            let last = scrims.0.len() - 1;
            let mut too_light = 0.0;
            let mut enough = 1.0;
            for _ in 0..SEARCH_STEPS {
                let strength = f32::midpoint(too_light, enough);
                scrims.0[last].color = color.map(|channel| channel * strength);
                if contrast(&scrims)?.is_some_and(|now| now.ratio >= wanted) {
                    enough = strength;
                } else {
                    too_light = strength;
                }
            }
            scrims.0[last].color = color.map(|channel| channel * enough * presence);
        }
        Ok(scrims)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Returns the region that holds the scrims of an item and of the items within it.
    pub fn bounds_within(&self, item: &Item) -> Region {
        let within = self.0.iter().filter(|scrim| scrim.text.path.steps().starts_with(item.path.steps()));
        within.map(|scrim| scrim.bounds).fold(Region::EMPTY, Region::union)
    }

    /// Returns the items to draw for `region`, with the scrims among them.
    pub fn inserted(&self, items: &[Arc<Item>], region: Region) -> Vec<Arc<Item>> {
        let near = self.0.iter().filter(|scrim| scrim.bounds.overlaps(region));
        let mut waiting: Vec<_> =
            near.flat_map(|scrim| scrim.placements.iter().map(move |placement| (placement, scrim))).collect();
        waiting.compact_sort_by_key(|(placement, _)| (placement.index, placement.above));
        let items_of_scrims = waiting.into_iter().map(|(placement, scrim)| {
            let share = display::Scrim { mask: placement.mask.clone(), color: scrim.color };
            let mask_key = scrim.key.with((placement.index, placement.above));
            (placement, Arc::new(Item::scrim(&scrim.text, share, mask_key)))
        });
        Inserter { next_index: 0, waiting: items_of_scrims.collect() }.insert(items)
    }
}

/// Walks through the items in paint order, and puts each scrim in its place.
struct Inserter<'a> {
    /// This is the index in the paint order of the next item to be visited.
    next_index: usize,
    /// The scrims that are still to be placed are in paint order too.
    waiting: VecDeque<(&'a Placement, Arc<Item>)>,
}

impl Inserter<'_> {
    fn insert(&mut self, items: &[Arc<Item>]) -> Vec<Arc<Item>> {
        let mut all = Vec::with_capacity(items.len());
        for item in items {
            let index = self.next_index;
            self.next_index += 1;
            all.extend(self.take(index, false));
            let children = self.insert(item.children());
            let mut above = self.take(index, true);
            let mut clipped = Vec::new();
            if let Some((top, lower)) = item.clipped.split_last() {
                // A scrim that lies under a clipped item is clipped as well. One above them all is not.
                clipped.append(&mut above);
                clipped.extend(self.insert(lower));
                let mut top = self.insert(std::slice::from_ref(top));
                above = top.split_off(1);
                clipped.extend(top);
            }
            if are_same(&children, item.children()) && are_same(&clipped, &item.clipped) {
                all.push(item.clone());
            } else {
                all.push(Arc::new(item.with_scrims(children, clipped)));
            }
            all.extend(above);
        }
        all
    }

    /// Takes the scrims that lie just above the item at `index`, or just below it.
    fn take(&mut self, index: usize, above: bool) -> Vec<Arc<Item>> {
        let is_here = |placement: &Placement| placement.index == index && placement.above == above;
        let count = self.waiting.iter().take_while(|(placement, _)| is_here(placement)).count();
        self.waiting.drain(..count).map(|(_, scrim)| scrim).collect()
    }
}

fn are_same(a: &[Arc<Item>], b: &[Arc<Item>]) -> bool {
    a.iter().map(Arc::as_ptr).eq(b.iter().map(Arc::as_ptr))
}
