//! Where a scrim goes among the items.
//!
//! It shades all that lies below its text, except other text, and it is no part of any group's shape. So it
//! sinks below the text that it would touch, and out of isolated groups. Each picture or shape that it passes
//! on the way keeps its share of the scrim, just above it.

use std::sync::Arc;

use crate::display::{Content, Item};
use crate::error::Result;
use crate::mask::{Coverage, multiply};
use crate::render::RenderContext;

/// A scrim, or a share of one, and its place.
pub(super) struct Slot {
    /// Of an item, in paint order.
    pub index: usize,
    /// Just above that item, or else just below it.
    pub above: bool,
    pub mask: Arc<Coverage>,
}

/// Every item, bottom first, with a group before its children.
pub(super) struct PaintOrder<'a>(Vec<Entry<'a>>);

struct Entry<'a> {
    item: &'a Arc<Item>,
    /// A clipped item counts as in one, with its base.
    in_isolated_group: bool,
}

impl<'a> PaintOrder<'a> {
    pub fn new(items: &'a [Arc<Item>]) -> Self {
        let mut order = Self(Vec::new());
        order.extend(items, false);
        order
    }

    fn extend(&mut self, items: &'a [Arc<Item>], in_isolated_group: bool) {
        for item in items {
            let in_isolated_group = in_isolated_group || item.clip;
            self.0.push(Entry { item, in_isolated_group });
            self.extend(item.children(), in_isolated_group || !item.passes_through());
        }
    }

    pub fn items(&self) -> impl Iterator<Item = &'a Arc<Item>> {
        self.0.iter().map(|entry| entry.item)
    }

    /// The places for `mask`, which is the scrim of the text at `index`.
    pub fn slots(&self, index: usize, mut mask: Coverage, context: &RenderContext<'_>) -> Result<Vec<Slot>> {
        let (letters, reach) = (self.0[index].item.bounds.shape, mask.region());
        // Text that lies behind most of these letters is their background, and must be shaded too.
        let is_spared = |item: &Item| {
            item.text.is_some() && item.bounds.shape.intersect(letters).area() * 2 < letters.area()
        };
        let touched = |entry: &Entry<'_>| is_spared(entry.item) && entry.item.bounds.shape.overlaps(reach);
        let lowest_text = self.0[..index].iter().position(touched).unwrap_or(index);
        let bottom = self.0[..=lowest_text].iter().rposition(|entry| !entry.in_isolated_group).unwrap_or(0);

        let mut slots = Vec::new();
        for passed in (bottom..index).rev() {
            let item = self.0[passed].item;
            let shared = item.bounds.shape.intersect(reach);
            if shared.is_empty()
                || is_spared(item)
                || item.erases()
                || matches!(item.content, Content::Group(_))
            {
                continue;
            }
            let coverage = context.silhouette(item, shared)?.coverage(shared)?;
            let share = multiply(&coverage.map(shared, |level| level), &mask);
            mask = mask.zip(&share, reach, u8::saturating_sub);
            slots.push(Slot { index: passed, above: true, mask: share.into() });
        }
        slots.push(Slot { index: bottom, above: false, mask: mask.into() });
        Ok(slots)
    }
}
