//! Giving every cluster of a line its place along it.

use unicode_bidi::{BidiInfo, Level};

use super::cluster::Cluster;
use super::lines::Line;
use super::shape::Shaped;
use crate::geometry::{Rect, Vec2};

pub(super) struct PlacedLine {
    pub line: Line,
    /// Pixels to its em. That is the layer's size, unless each line has its own.
    pub size: f64,
    /// Its left end.
    pub x: f64,
    pub baseline: f64,
    /// The height at which the line keeps its length when it is bent.
    pub spine: f64,
    pub width: f64,
    /// The size of its largest span, as a multiple of its own.
    pub largest: f64,
    /// Around its letters, from the left end of its baseline.
    pub ink: Option<Rect>,
    /// From left to right.
    pub slots: Vec<Slot>,
}

#[derive(Clone, Copy)]
pub(super) struct Slot {
    /// A cluster's index, or `None` for the line's ending.
    cluster: Option<usize>,
    /// From the line's left end.
    x: f64,
}

impl PlacedLine {
    /// The line is yet to be given its `x`, `baseline` and `spine`.
    pub fn new(shaped: &Shaped, line: &Line, size: f64) -> Self {
        let mut placed = Self {
            line: line.clone(),
            size,
            x: 0.0,
            baseline: 0.0,
            spine: 0.0,
            largest: if line.clusters.is_empty() { 1.0 } else { 0.0 },
            width: 0.0,
            ink: None,
            slots: Vec::new(),
        };
        let mut slots = visual_order(shaped, line);
        let trim = |slot: Option<&Slot>, end: usize| {
            slot.and_then(|&slot| placed.cluster(shaped, slot))
                .map_or(0.0, |(cluster, _)| cluster.trim[end] * size)
        };
        let (left_trim, right_trim) = (trim(slots.first(), 0), trim(slots.last(), 1));
        let mut pen = -left_trim;
        for slot in &mut slots {
            let Some((cluster, _)) = placed.cluster(shaped, *slot) else { continue };
            slot.x = pen;
            if let Some(ink) = cluster.ink.map(|ink| ink.scale_from_origin(size) + Vec2::new(pen, 0.0)) {
                placed.ink = Some(placed.ink.map_or(ink, |so_far| so_far.union(ink)));
            }
            placed.largest = placed.largest.max(shaped.styles[cluster.style].size);
            placed.width = pen + cluster.advance * size;
            pen = placed.width + shaped.spacing_after(cluster).at(size);
        }
        Self { slots, width: placed.width - right_trim, ..placed }
    }

    /// Adds empty room before its first letter.
    pub fn indent(&mut self, by: f64, right_to_left: bool) {
        self.width += by;
        if !right_to_left {
            self.slots.iter_mut().for_each(|slot| slot.x += by);
            self.ink = self.ink.map(|ink| ink + Vec2::new(by, 0.0));
        }
    }

    /// Widens its spaces until it is as long as `room`. Chinese and Japanese have none, and part their letters.
    pub fn justify(&mut self, shaped: &Shaped, room: f64) {
        let Some(ink) = self.ink else { return };
        let clusters: Vec<_> =
            self.slots.iter().filter_map(|&slot| Some(self.cluster(shaped, slot)?.0)).collect();
        let has_spaces = clusters.iter().any(|cluster| cluster.blank);
        let opens = |cluster: &Cluster| {
            if has_spaces { cluster.blank } else { cluster.upright || cluster.advance > 0.9 }
        };
        let gaps = clusters.iter().rev().skip(1).filter(|cluster| opens(cluster)).count();
        let spare = room - self.width.max(ink.x1) + ink.x0.min(0.0);
        if gaps == 0 || spare <= 0.0 {
            return;
        }
        let mut added = 0.0;
        for (slot, cluster) in self.slots.iter_mut().zip(clusters) {
            slot.x += added;
            added += if opens(cluster) { spare / gaps as f64 } else { 0.0 };
        }
        (self.width, self.ink) = (self.width + spare, Some(Rect { x1: ink.x1 + spare, ..ink }));
    }

    /// A slot's cluster, and its x.
    pub fn cluster<'a>(&self, shaped: &'a Shaped, slot: Slot) -> Option<(&'a Cluster, f64)> {
        let cluster =
            slot.cluster.map(|index| &shaped.clusters[index]).or_else(|| shaped.ending_of(&self.line));
        Some((cluster?, self.x + slot.x))
    }

    pub fn clusters<'a>(&'a self, shaped: &'a Shaped) -> impl Iterator<Item = (&'a Cluster, f64)> {
        self.slots.iter().filter_map(|&slot| self.cluster(shaped, slot))
    }
}

fn visual_order(shaped: &Shaped, line: &Line) -> Vec<Slot> {
    let indices = line.clusters.clone().map(Some).chain(shaped.ending_of(line).map(|_| None));
    let logical: Vec<_> = indices.map(|cluster| Slot { cluster, x: 0.0 }).collect();
    let right_to_left = shaped.paragraphs[line.paragraph].right_to_left;
    let level = |slot: &Slot| slot.cluster.map_or(right_to_left.into(), |index| shaped.clusters[index].bidi_level);
    if logical.iter().all(|slot| level(slot) == 0) {
        return logical;
    }
    let levels: Vec<_> = logical.iter().map(|slot| Level::from(level(slot))).collect();
    BidiInfo::reorder_visual(&levels).into_iter().map(|index| logical[index]).collect()
}
