//! Giving every cluster of a line its place along that line.

use unicode_bidi::{BidiInfo, Level};

use super::cluster::Cluster;
use super::lines::Line;
use super::shape::Shaped;
use crate::geometry::{Rect, Vec2, enclosing};

/// A line with a size and a position, while it is still straight. Lengths are in pixels.
pub(super) struct PlacedLine {
    pub line: Line,
    /// The font size. It is the layer's size, unless each line has its own.
    pub size: f64,
    /// The x of the line's left end.
    pub x: f64,
    /// The y of the line's baseline.
    pub baseline: f64,
    /// The y at which the line keeps its length when it is bent. On an arch, what lies above is stretched and
    /// what lies below is squeezed.
    pub spine: f64,
    /// The width by advances, with any indent.
    pub width: f64,
    /// The size of the largest text in the line, as a multiple of `size`.
    pub largest_span: f64,
    /// The bounds of the letters, from the left end of the baseline.
    pub ink: Option<Rect>,
    /// The line's clusters, from left to right.
    pub slots: Vec<Slot>,
}

/// The place of one cluster in its line.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    /// The cluster's index, or `None` for the hyphen or ellipsis that ends the line.
    cluster: Option<usize>,
    /// The cluster's left end, in pixels from the line's left end.
    x: f64,
}

impl PlacedLine {
    /// Sets a line's clusters side by side. The caller still has to give the line its `x`, `baseline` and `spine`.
    pub fn new(shaped: &Shaped, line: &Line, size: f64) -> Self {
        let mut placed = Self {
            line: line.clone(),
            size,
            x: 0.0,
            baseline: 0.0,
            spine: 0.0,
            largest_span: if line.clusters.is_empty() { 1.0 } else { 0.0 },
            width: 0.0,
            ink: None,
            slots: Vec::new(),
        };
        let mut slots = visual_order(shaped, line);
        let trim = |slot: Option<&Slot>, side: usize| {
            slot.and_then(|&slot| placed.cluster(shaped, slot))
                .map_or(0.0, |(cluster, _)| cluster.trim[side] * size)
        };
        let (left_trim, right_trim) = (trim(slots.first(), 0), trim(slots.last(), 1));
        let mut pen = -left_trim;
        for slot in &mut slots {
            let Some((cluster, _)) = placed.cluster(shaped, *slot) else { continue };
            slot.x = pen;
            if let Some(ink) = cluster.ink {
                let ink = ink.scale_from_origin(size) + Vec2::new(pen, 0.0);
                placed.ink = Some(placed.ink.map_or(ink, |so_far| so_far.union(ink)));
            }
            placed.largest_span = placed.largest_span.max(shaped.styles[cluster.style].size);
            placed.width = pen + cluster.advance * size;
            pen = placed.width + shaped.spacing_after(cluster).at(size);
        }
        Self { slots, width: placed.width - right_trim, ..placed }
    }

    /// Adds `by` pixels of empty room on the side where reading starts.
    pub fn indent(&mut self, by: f64, right_to_left: bool) {
        self.width += by;
        if !right_to_left {
            self.slots.iter_mut().for_each(|slot| slot.x += by);
            self.ink = self.ink.map(|ink| ink + Vec2::new(by, 0.0));
        }
    }

    /// Moves the line's clusters apart. `gaps` gives the pixels to add before each of them, from left to right.
    pub fn widen(&mut self, shaped: &Shaped, gaps: impl IntoIterator<Item = f64>) {
        let mut added = 0.0;
        for (slot, gap) in self.slots.iter_mut().zip(gaps) {
            added += gap;
            slot.x += added;
        }
        self.width += added;
        let ink_of = |(cluster, x): (&Cluster, f64)| {
            Some(cluster.ink?.scale_from_origin(self.size) + Vec2::new(x - self.x, 0.0))
        };
        self.ink = enclosing(self.clusters(shaped).filter_map(ink_of));
    }

    /// Returns the bounds of the line's readings and emphasis marks. Only their heights, from the baseline, are meant.
    pub fn annotations(&self, shaped: &Shaped) -> Option<Rect> {
        if !shaped.has_annotations {
            return None;
        }
        let inks = self.clusters(shaped).filter_map(|(cluster, _)| Some(cluster.annotations.as_ref()?.ink));
        enclosing(inks).map(|ink| ink.scale_from_origin(self.size))
    }

    /// Returns a slot's cluster, and the x of that cluster's left end in the whole text.
    pub fn cluster<'a>(&self, shaped: &'a Shaped, slot: Slot) -> Option<(&'a Cluster, f64)> {
        let cluster =
            slot.cluster.map(|index| &shaped.clusters[index]).or_else(|| shaped.ending_of(&self.line));
        Some((cluster?, self.x + slot.x))
    }

    /// Iterates over the line's clusters from left to right, each with the x of its left end in the whole text.
    pub fn clusters<'a>(&self, shaped: &'a Shaped) -> impl Iterator<Item = (&'a Cluster, f64)> {
        self.slots.iter().filter_map(|&slot| self.cluster(shaped, slot))
    }
}

/// Returns the line's slots from left to right, by rule L2 of the Unicode Bidirectional Algorithm. An ending
/// runs in its paragraph's direction.
fn visual_order(shaped: &Shaped, line: &Line) -> Vec<Slot> {
    let indices = line.clusters.clone().map(Some).chain(shaped.ending_of(line).map(|_| None));
    let logical: Vec<_> = indices.map(|cluster| Slot { cluster, x: 0.0 }).collect();
    let right_to_left = shaped.paragraphs[line.paragraph].right_to_left;
    let level =
        |slot: &Slot| slot.cluster.map_or(right_to_left.into(), |index| shaped.clusters[index].bidi_level);
    if logical.iter().all(|slot| level(slot) == 0) {
        return logical;
    }
    let levels: Vec<_> = logical.iter().map(|slot| Level::from(level(slot))).collect();
    BidiInfo::reorder_visual(&levels).into_iter().map(|index| logical[index]).collect()
}
