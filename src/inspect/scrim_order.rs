//! Walks the items in paint order, to find what covers a text and where its scrim goes.
//!
//! A scrim shades all that lies below its text, except other text, and it is no part of any group's shape. So the
//! scrim sinks below any text that it would touch, and out of isolated groups. Each picture or shape that it passes
//! on the way keeps its share of the scrim, just above itself.

use std::sync::Arc;

use crate::display::{Item, Kind, LayerRecord, Subjects};
use crate::error::Result;
use crate::geometry::Region;
use crate::mask::{Coverage, multiply};
use crate::paint::Blend;
use crate::picture::Canvas;
use crate::render::{ALPHA, RenderContext};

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
    is_clipped: bool,
    /// This counts the groups and the bases that the item lies in.
    depth: usize,
    /// This is the product of the item's opacity and of theirs.
    opacity: f64,
    /// These subjects hide the item, or a group or a base that it lies in.
    behind: Option<&'a Subjects>,
}

impl<'a> PaintOrder<'a> {
    /// `texts` are the records of the text layers among the items.
    pub fn new(items: &'a [Arc<Item>], texts: &[&'a LayerRecord]) -> Self {
        let mut order = Self(Vec::new());
        order.extend(items, texts, None, false);
        order
    }

    /// `outer` is the index of the group or the base that holds the items.
    fn extend(
        &mut self,
        items: &'a [Arc<Item>],
        texts: &[&'a LayerRecord],
        outer: Option<usize>,
        is_clipped: bool,
    ) {
        let outer = outer.map(|index| &self.0[index]);
        let in_isolated_group =
            is_clipped || outer.is_some_and(|outer| outer.in_isolated_group || !outer.item.passes_through());
        let (depth, outer_opacity) = outer.map_or((0, 1.0), |outer| (outer.depth + 1, outer.opacity));
        let outer_behind = outer.and_then(|outer| outer.behind);
        for item in items {
            let text = texts.iter().copied().find(|text| text.item.path.steps() == item.path.steps());
            let index = Some(self.0.len());
            let opacity = outer_opacity * item.compositing.opacity;
            // An item's own subjects include all that lie below its group.
            let behind = item.behind.as_ref().or(outer_behind);
            self.0.push(Entry { item, text, in_isolated_group, is_clipped, depth, opacity, behind });
            self.extend(item.children(), texts, index, false);
            self.extend(&item.clipped, texts, index, true);
        }
    }

    /// Returns the opacity of the item at `index`, with that of the groups round it.
    pub fn opacity(&self, index: usize) -> f64 {
        self.0[index].opacity
    }

    /// Returns the index of a text layer.
    pub fn index_of(&self, text: &LayerRecord) -> Option<usize> {
        self.texts().find(|(_, other)| std::ptr::eq(*other, text)).map(|(index, _)| index)
    }

    /// Returns the subjects that the item at `index` is behind.
    pub fn behind(&self, index: usize) -> Option<&'a Subjects> {
        self.0[index].behind
    }

    /// Returns how much the subjects that the item at `index` is behind hide of `region`.
    fn subject_cover(&self, index: usize, region: Region, context: &RenderContext<'_>) -> Result<Coverage> {
        self.0[index]
            .behind
            .map_or(Ok(Coverage::default()), |subjects| context.subject_cover(subjects, region))
    }

    /// Returns how much of the item at `index` is hidden in `region`, by subjects and by later layers.
    pub fn cover(&self, index: usize, region: Region, context: &RenderContext<'_>) -> Result<Coverage> {
        let of_layers = self.layer_cover(index, region, context)?;
        let of_subjects = self.subject_cover(index, region, context)?;
        if of_subjects.region().is_empty() {
            return Ok(of_layers);
        }
        Ok(of_layers.zip(&of_subjects, region, u8::max))
    }

    /// Returns the alpha in `region` of the layers that lie over the item at `index`. Layers that are clipped, or that
    /// have a blend mode, are left out, since they colour what is below and do not cover it.
    fn layer_cover(&self, index: usize, region: Region, context: &RenderContext<'_>) -> Result<Coverage> {
        let mut later = Vec::new();
        let mut depth = self.0[index].depth;
        for entry in &self.0[index + 1..] {
            // A deeper item is drawn with the group or the base that holds it.
            if entry.depth > depth {
                continue;
            }
            depth = entry.depth;
            let covers = !entry.is_clipped && entry.item.compositing.blend == Blend::Normal;
            if covers && entry.item.bounds.paint.overlaps(region) {
                later.push(entry.item.clone());
            }
        }
        if later.is_empty() {
            return Ok(Coverage::default());
        }
        Ok(context.keeping_nothing().render(&later, Canvas::clear(region))?.channel(ALPHA))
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
        // A scrim goes behind a subject with its text, and so does not shade a face.
        let hidden = self.subject_cover(index, reach, context)?;
        if !hidden.region().is_empty() {
            mask = multiply(&mask, &hidden.map(reach, |level: u8| !level));
        }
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
                || matches!(item.kind, Kind::Group { .. } | Kind::Adjustment(_))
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
