//! Setting a reading over its base, as CSS's `ruby-align: space-around` does.
//!
//! The shorter of the two is spread to the length of the longer. Equal gaps open beside its Chinese and Japanese letters
//! and after its spaces, and half a gap stays at each end. A long reading may overhang a neighbour that has none.
//!
//! ```text
//!      へ   や          こころざし
//!     [部] [屋]      の[   志   ]を
//! ```
//!
//! Lengths are in the layer's em.

use std::ops::Range;

use unicode_bidi::{BidiInfo, Level};

use super::annotations::{ALPHABETIC_ASCENT, EmSquare, IDEOGRAPHIC_ASCENT, READING_SIZE};
use super::cluster::Cluster;
use super::itemize::is_wide;
use super::options::{CharacterStyle, StyledStretch};
use crate::geometry::{Affine, enclosing};
use crate::platform::assume_full_module;

/// A reading overhangs its neighbour by at most this many of its base's em, which is half a letter of its own.
const MAX_OVERHANG: f64 = 0.25;
/// A short reading starts at most this many em inside its base.
const MAX_INSET: f64 = 0.5;
/// A reading in an alphabet keeps this many em from the next, so that syllables of pinyin do not run together.
const WORD_GAP: f64 = 0.14;
/// In a column, the descenders of such a reading pass its em square, so it lies this many em farther out.
const TURNED_CLEARANCE: f64 = 0.04;

/// A base and its reading.
pub(super) struct Ruby<'a> {
    /// These are the base's bytes in the whole text.
    pub bytes: Range<usize>,
    /// The reading takes this style, which is the first of the base's largest.
    pub style: usize,
    pub reading: &'a str,
}

impl<'a> Ruby<'a> {
    /// Notes that a stretch, which has these bytes in the whole text, is all or part of a base.
    pub fn gather(
        all: &mut Vec<Self>,
        stretch: &StyledStretch,
        bytes: Range<usize>,
        reading: &'a str,
        styles: &[CharacterStyle],
    ) {
        match all.last_mut() {
            Some(last) if std::ptr::eq(last.reading, reading) => {
                last.bytes.end = bytes.end;
                if styles[stretch.style].size > styles[last.style].size {
                    last.style = stretch.style;
                }
            }
            _ => all.push(Self { bytes, style: stretch.style, reading }),
        }
    }
}

/// Returns whether a cluster is part of one of these bases, which are in the order of the text.
pub(super) fn is_in_base(rubies: &[Ruby<'_>], cluster: &Cluster) -> bool {
    let next = rubies.partition_point(|ruby| ruby.bytes.end <= cluster.bytes.start);
    rubies.get(next).is_some_and(|ruby| ruby.bytes.start < cluster.bytes.end)
}

/// All that the readings of one text share.
pub(super) struct RubySetter<'a> {
    pub text: &'a str,
    pub styles: &'a [CharacterStyle],
    pub rubies: &'a [Ruby<'a>],
    pub square: EmSquare,
}

impl RubySetter<'_> {
    /// Makes room for one reading among the text's `clusters`, and hands its own clusters to those of its base.
    /// The `reading` has been shaped at the size of its base.
    pub fn set(&self, ruby: &Ruby<'_>, mut reading: Vec<Cluster>, clusters: &mut [Cluster]) {
        assume_full_module();
        let start = clusters.partition_point(|cluster| cluster.bytes.end <= ruby.bytes.start);
        let end = clusters.partition_point(|cluster| cluster.bytes.start < ruby.bytes.end);
        if start >= end {
            return;
        }
        let em = self.styles[ruby.style].size;
        for cluster in &mut reading {
            cluster.transform(Affine::scale(READING_SIZE));
            cluster.advance *= READING_SIZE;
        }
        let is_ideographic = ruby.reading.chars().any(is_wide);
        let own_length: f64 = reading.iter().map(|cluster| cluster.advance).sum();
        let margin = if is_ideographic { 0.0 } else { WORD_GAP * em };

        let overhangs = self.overhangs(clusters, start..end, em);
        let base = &mut clusters[start..end];
        base[1..].iter_mut().for_each(|cluster| cluster.continues_base = true);
        let SpreadBase { length, pixels, hosts } = self.spread(base, own_length + margin, overhangs);
        let y = self.baseline(base, em, is_ideographic);

        // The reading goes in groups, within which no gap opens.
        let order = visual_order(&reading);
        let groups: Vec<_> =
            order.chunk_by(|&a, &b| !opens(ruby.reading, &reading[a], &reading[b])).collect();
        let spare = length - own_length - margin;
        let inset = if groups.len() > 1 {
            (spare / groups.len() as f64 / 2.0).min(MAX_INSET * em)
        } else {
            spare / 2.0
        };
        let gap = (spare - 2.0 * inset) / (groups.len().max(2) - 1) as f64;
        let mut pen = inset + margin / 2.0;
        for group in groups {
            let middle = pen + group.iter().map(|&index| reading[index].advance).sum::<f64>() / 2.0;
            let Host { index, left, pixels_before } =
                hosts[hosts.partition_point(|host| host.left <= middle).max(1) - 1];
            let drift = if length > 0.0 { pixels * middle / length - pixels_before } else { 0.0 };
            for &member in group {
                let mut cluster = reading[member].clone();
                cluster.transform(Affine::translate((pen - left, y)));
                pen += cluster.advance;
                if let Some(ink) = cluster.ink {
                    base[index].annotate(ink).readings.push((cluster, drift));
                }
            }
            pen += gap;
        }
    }

    /// Returns how far the reading of a base may overhang the cluster on its left and that on its right.
    fn overhangs(&self, clusters: &[Cluster], base: Range<usize>, em: f64) -> [f64; 2] {
        let (first, last) = (&clusters[base.start], &clusters[base.end - 1]);
        // A line break lies between clusters whose bytes do not meet.
        let before = clusters[..base.start].last().filter(|before| before.bytes.end == first.bytes.start);
        let after = clusters.get(base.end).filter(|after| after.bytes.start == last.bytes.end);
        [before, after].map(|neighbour| {
            let is_free = |neighbour: &&Cluster| {
                let runs_left_to_right =
                    [neighbour, first, last].iter().all(|cluster| cluster.bidi_level == 0);
                runs_left_to_right
                    && self.styles[neighbour.style].size <= em
                    && !is_in_base(self.rubies, neighbour)
            };
            neighbour
                .filter(is_free)
                .map_or(0.0, |neighbour| (neighbour.advance / 2.0).min(MAX_OVERHANG * em))
        })
    }

    /// Widens a base to `min_length`, less what its reading may overhang.
    fn spread(&self, base: &mut [Cluster], min_length: f64, overhangs: [f64; 2]) -> SpreadBase {
        let spacing = |cluster: &Cluster| {
            if cluster.spaced { self.styles[cluster.style].letter_spacing.ems } else { 0.0 }
        };
        let order = visual_order(base);
        let (leftmost, rightmost) = (order[0], order[order.len() - 1]);
        let own_length = base.iter().map(|cluster| cluster.advance + spacing(cluster)).sum::<f64>()
            - spacing(&base[rightmost]);
        let length = own_length.max(min_length);
        let groups: Vec<_> = order.chunk_by(|&a, &b| !opens(self.text, &base[a], &base[b])).collect();
        let side = (length - own_length) / groups.len() as f64 / 2.0;
        for group in groups {
            base[group[0]].pad(side, 0.0);
            base[group[group.len() - 1]].pad(0.0, side);
        }
        let [left, right] = overhangs.map(|overhang| overhang.min(side));
        base[leftmost].pad(-left, 0.0);
        base[rightmost].pad(0.0, -right);
        // At a line's end there is no neighbour to overhang, and a negative trim gives the room back.
        if side > 0.0 {
            base[leftmost].trim[0] = -left;
            base[rightmost].trim[1] = -right;
        }

        let mut hosts = Vec::new();
        let mut pen = left;
        let mut pixels = 0.0;
        for index in order {
            let cluster = &base[index];
            if cluster.ink.is_some() || hosts.is_empty() {
                hosts.push(Host { index, left: pen, pixels_before: pixels });
            }
            pen += cluster.advance + spacing(cluster);
            if cluster.spaced && index != rightmost {
                pixels += self.styles[cluster.style].letter_spacing.pixels.max(0.0);
            }
        }
        SpreadBase { length, pixels, hosts }
    }

    /// Returns the y of the baseline on which a reading's em square stands on that of its base.
    fn baseline(&self, base: &[Cluster], em: f64, is_ideographic: bool) -> f64 {
        let descent = match (self.square.is_in_column, is_ideographic) {
            (true, true) => 0.5 * READING_SIZE,
            (true, false) => 0.5 * READING_SIZE + TURNED_CLEARANCE,
            (false, true) => (1.0 - IDEOGRAPHIC_ASCENT) * READING_SIZE,
            (false, false) => (1.0 - ALPHABETIC_ASCENT) * READING_SIZE,
        };
        self.square.top(em, enclosing(base.iter().filter_map(Cluster::letter_ink))) - descent * em
    }
}

/// A base that has been widened for its reading.
struct SpreadBase {
    /// This is the length over which the reading is spread.
    length: f64,
    /// Letter spacing in pixels makes the base this many pixels longer, which no length in em can hold.
    pixels: f64,
    /// These clusters may carry parts of the reading. They are listed from left to right.
    hosts: Vec<Host>,
}

#[derive(Clone, Copy)]
struct Host {
    /// This is the cluster's index in its base.
    index: usize,
    /// The cluster's left end lies this far along that length.
    left: f64,
    /// This much of the base's letter spacing in pixels lies before the cluster.
    pixels_before: f64,
}

/// Returns whether a gap may open between two clusters of `text`.
fn opens(text: &str, left: &Cluster, right: &Cluster) -> bool {
    let is_ideographic = |cluster: &Cluster| text[cluster.bytes.clone()].starts_with(is_wide);
    left.blank || (!right.blank && right.advance > 0.0 && (is_ideographic(left) || is_ideographic(right)))
}

/// Returns the indices of the clusters from left to right.
fn visual_order(clusters: &[Cluster]) -> Vec<usize> {
    let levels: Vec<_> = clusters.iter().map(|cluster| Level::from(cluster.bidi_level)).collect();
    BidiInfo::reorder_visual(&levels)
}
