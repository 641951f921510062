//! Finding the lightest scrim that gives each text its `min_contrast`.

use std::iter::Peekable;
use std::sync::Arc;

use super::contrast::Contrast;
use super::scrim_order::{PaintOrder, Slot};
use crate::display::Item;
use crate::error::Result;
use crate::geometry::Region;
use crate::paint::{PaintSource, Rgba};
use crate::picture::Patch;
use crate::render::{RenderContext, backdrop_region};

/// Halvings in the search for a scrim's strength.
const STEPS: usize = 7;

struct Scrim {
    text: Arc<Item>,
    slots: Vec<Slot>,
    bounds: Region,
    /// Premultiplied.
    color: Rgba,
}

#[derive(Default)]
pub(crate) struct Scrims(Vec<Scrim>);

impl Scrims {
    /// How many times the pixels round a text may be drawn again.
    pub const TRIALS: usize = STEPS + 1;

    /// `picture` is `items` drawn on `backdrop`, with no scrim.
    pub fn find(
        items: &[Arc<Item>],
        backdrop: &PaintSource,
        picture: &Patch,
        context: &RenderContext<'_>,
    ) -> Result<Self> {
        let mut scrims = Self::default();
        if !items.iter().any(|item| item.any(&|item| item.scrim_shape().is_some())) {
            return Ok(scrims);
        }
        let order = PaintOrder::new(items);
        for (index, text) in order.items().enumerate() {
            let (Some(shape), Some(wanted)) =
                (text.scrim_shape(), text.text.as_ref().and_then(|text| text.min_contrast))
            else {
                continue;
            };
            // Only the pixels that contrast is read from are drawn again.
            let region = backdrop_region(items, Contrast::region(text)).intersect(picture.region);
            let contrast = |scrims: &Self| {
                Contrast::of(
                    text,
                    &context.render(&scrims.inserted(items, region), backdrop.to_canvas(region))?,
                )
            };
            let is_shaded = scrims.0.iter().any(|scrim| scrim.bounds.overlaps(region));
            let found = if is_shaded { contrast(&scrims)? } else { Contrast::of(text, picture)? };
            let Some(color) =
                found.filter(|found| found.ratio < wanted).map(|found| found.scrim_color(wanted))
            else {
                continue;
            };
            let want = shape.bounds.intersect(picture.region);
            let letters = context.silhouette(text, shape.blur.needs(want).inflate(shape.spread))?;
            let slots = order.slots(index, letters.soft(shape.spread, shape.blur, want)?, context)?;
            scrims.0.push(Scrim { text: text.clone(), slots, bounds: shape.bounds, color });

            let (last, mut too_light, mut enough) = (scrims.0.len() - 1, 0.0, 1.0);
            for _ in 0..STEPS {
                let strength = f32::midpoint(too_light, enough);
                scrims.0[last].color = color.map(|channel| channel * strength);
                match contrast(&scrims)?.is_some_and(|now| now.ratio >= wanted) {
                    true => enough = strength,
                    false => too_light = strength,
                }
            }
            scrims.0[last].color = color.map(|channel| channel * enough);
        }
        Ok(scrims)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Around the scrims of an item and of those within it.
    pub fn bounds_within(&self, item: &Item) -> Region {
        let within = self.0.iter().filter(|scrim| scrim.text.path.steps().starts_with(item.path.steps()));
        within.map(|scrim| scrim.bounds).fold(Region::EMPTY, Region::union)
    }

    /// The items to draw for `region`, with the scrims among them.
    pub fn inserted(&self, items: &[Arc<Item>], region: Region) -> Vec<Arc<Item>> {
        let near = self.0.iter().filter(|scrim| scrim.bounds.overlaps(region));
        let mut waiting: Vec<_> =
            near.flat_map(|scrim| scrim.slots.iter().map(move |slot| (slot, scrim))).collect();
        waiting.sort_by_key(|(slot, _)| (slot.index, slot.above));
        let scrims = waiting
            .into_iter()
            .map(|(slot, scrim)| (slot, Item::scrim(&scrim.text, slot.mask.clone(), scrim.color)));
        insert(items, &mut 0, &mut scrims.peekable())
    }
}

/// `next` counts items in paint order, and `scrims` are in that order too.
fn insert<'a>(
    items: &[Arc<Item>],
    next: &mut usize,
    scrims: &mut Peekable<impl Iterator<Item = (&'a Slot, Item)>>,
) -> Vec<Arc<Item>> {
    let mut all = Vec::with_capacity(items.len());
    for (place, item) in items.iter().enumerate() {
        let index = std::mem::replace(next, *next + 1);
        let take = |scrims: &mut Peekable<_>, above: bool| {
            let here = |(slot, _): &(&Slot, Item)| (slot.index, slot.above) == (index, above);
            // It must not come between a clipped item and its base.
            let clip = items.get(place + usize::from(above)).is_some_and(|next| next.clip);
            std::iter::from_fn(|| scrims.next_if(here))
                .map(|(_, scrim)| Arc::new(Item { clip, ..scrim }))
                .collect::<Vec<_>>()
        };
        all.extend(take(scrims, false));
        let children = insert(item.children(), next, scrims);
        let unchanged = children.len() == item.children().len()
            && children.iter().zip(item.children()).all(|(a, b)| Arc::ptr_eq(a, b));
        all.push(match unchanged {
            true => item.clone(),
            false => Arc::new(item.with_children(children)),
        });
        all.extend(take(scrims, true));
    }
    all
}
