//! Decides where a scrim goes among the items.
//!
//! A scrim shades all that lies below its text, except other text, and it is no part of any group's shape. So the
//! scrim sinks below any text that it would touch, and out of isolated groups. Each picture or shape that it passes
//! on the way keeps its share of the scrim, just above itself.

use std::sync::Arc;

use crate::display::{Item, Kind, LayerRecord};
use crate::error::Result;
use crate::mask::{Coverage, multiply};
use crate::render::RenderContext;

/// A scrim, or a share of one, and its place.
pub(super) struct Placement {
    /// This is the index in the paint order of the item that the scrim lies next to.
    pub index: usize,
    /// The scrim lies just above that item if this is true, and otherwise just below it.
    pub above: bool,
    pub mask: Arc<Coverage>,
}

/// Every item, bottom first. A group comes before its children, and they come before the items clipped to the group.
pub(super) struct PaintOrder<'a>(Vec<Entry<'a>>);

struct Entry<'a> {
    item: &'a Arc<Item>,
    /// A text layer has its record here.
    text: Option<&'a LayerRecord>,
    /// A clipped item counts as lying in an isolated group with its base.
    in_isolated_group: bool,
}

impl<'a> PaintOrder<'a> {
    /// `texts` are the records of the text layers among the items.
    pub fn new(items: &'a [Arc<Item>], texts: &[&'a LayerRecord]) -> Self {
        let mut order = Self(Vec::new());
        order.extend(items, texts, false);
        order
    }

    fn extend(&mut self, items: &'a [Arc<Item>], texts: &[&'a LayerRecord], in_isolated_group: bool) {
        for item in items {
            let text = texts.iter().copied().find(|text| text.item.path.steps() == item.path.steps());
            self.0.push(Entry { item, text, in_isolated_group });
            self.extend(item.children(), texts, in_isolated_group || !item.passes_through());
            self.extend(&item.clipped, texts, true);
        }
    }

    /// Lists the text layers, each with its index in the paint order.
    pub fn texts(&self) -> impl Iterator<Item = (usize, &'a LayerRecord)> {
        self.0.iter().enumerate().filter_map(|(index, entry)| Some((index, entry.text?)))
    }

    /// Returns the places for `mask`, which is the scrim of the text at `index`.
    pub fn placements(
        &self,
        index: usize,
        mut mask: Coverage,
        context: &RenderContext<'_>,
    ) -> Result<Vec<Placement>> {
        let letters = self.0[index].item.bounds.shape;
        let reach = mask.region();
        // Text that lies behind most of these letters is their background, and must be shaded too.
        let is_spared = |entry: &Entry<'_>| {
            entry.text.is_some() && entry.item.bounds.shape.intersect(letters).area() * 2 < letters.area()
        };
        let touched = |entry: &Entry<'_>| is_spared(entry) && entry.item.bounds.shape.overlaps(reach);
        let lowest_text = self.0[..index].iter().position(touched).unwrap_or(index);
        let bottom = self.0[..=lowest_text].iter().rposition(|entry| !entry.in_isolated_group).unwrap_or(0);

        let mut placements = Vec::new();
        for passed in (bottom..index).rev() {
            let item = self.0[passed].item;
            let shared = item.bounds.shape.intersect(reach);
            if shared.is_empty()
                || is_spared(&self.0[passed])
                || item.erases()
                || matches!(item.kind, Kind::Group { .. })
            {
                continue;
            }
            let coverage = context.silhouette(item, shared)?.coverage(shared)?;
            let share = multiply(&coverage.map(shared, |level| level), &mask);
            mask = mask.zip(&share, reach, u8::saturating_sub);
            placements.push(Placement { index: passed, above: true, mask: share.into() });
        }
        placements.push(Placement { index: bottom, above: false, mask: mask.into() });
        Ok(placements)
    }
}
