//! Leading: how far apart the baselines are.
//!
//! Titles are set tightly, so a descender may run into an accent on the line below. Unless a line height is
//! given, each pair of lines is tested for that, first by the lines' bounds, then by the clusters' bounds,
//! and last by their [`Skyline`](super::skyline::Skyline)s. All the lines then take the largest line height
//! that any pair needs, so that they stay evenly spaced.

use super::cluster::Cluster;
use super::options::LayoutOptions;
use super::placed_line::PlacedLine;
use super::shape::Shaped;
use super::skyline::Skyline;
use super::work::Work;
use crate::budget::rates;
use crate::geometry::Rect;
use crate::sort::CompactSort;

/// The line height in em, where none is given and no ink would touch.
pub(crate) const USUAL_LINE_HEIGHT: f64 = 1.15;
/// The ink of two lines touches if it is nearer than this many em.
const TOUCHING_GAP: f64 = 0.01;
/// Ink that would touch is moved this many em apart.
const CLEAR_GAP: f64 = 0.05;
/// An annotation keeps this many em from the other line, so that it is nearer to its own.
const ANNOTATION_GAP: f64 = 0.2;
/// This share of a line's height lies above its baseline. It decides the distance between lines of different sizes.
const ASCENT_SHARE: f64 = 0.8;

/// Gives the lines their baselines, from the top one down, once they have their x. Returns how many pixels taller
/// the text has become to keep its ink apart.
pub(super) fn set_baselines(
    shaped: &Shaped,
    options: &LayoutOptions,
    lines: &mut [PlacedLine],
    size: f64,
    work: &Work<'_>,
) -> f64 {
    // The pitch is the distance between two baselines at a line height of 1: the upper line's descent and the
    // lower line's ascent.
    let ascent_share = if options.is_vertical() { 0.5 } else { ASCENT_SHARE };
    let pitch = |above: &PlacedLine, below: &PlacedLine| {
        size * (above.largest_span + (below.largest_span - above.largest_span) * ascent_share)
    };
    let needed_height = |pair: &[PlacedLine], is_curved: bool| {
        let pitch = pitch(&pair[0], &pair[1]);
        if let Some(contact) = annotation_contact(shaped, &pair[0], &pair[1]) {
            return Some((contact + ANNOTATION_GAP * size) / pitch);
        }
        let harmless = USUAL_LINE_HEIGHT * pitch - TOUCHING_GAP * size;
        let contact = contact_distance(shaped, is_curved, [&pair[0], &pair[1]], size, harmless, work)?;
        Some((contact + CLEAR_GAP * size) / pitch)
    };
    let height_for_all = |is_curved: bool| {
        lines.windows(2).filter_map(|pair| needed_height(pair, is_curved)).fold(USUAL_LINE_HEIGHT, f64::max)
    };
    let line_height = options.line_height.unwrap_or_else(|| match options.guide.curvedness() {
        0.0 => height_for_all(false),
        1.0 => height_for_all(true),
        share => (1.0 - share) * height_for_all(false) + share * height_for_all(true),
    });

    let clear_leading = |above: &PlacedLine, below: &PlacedLine| match (above.ink, below.ink) {
        (Some(above), Some(below)) if options.keeps_lines_apart => above.y1 - below.y0 + CLEAR_GAP * size,
        _ => 0.0,
    };
    let clear_height = |pair: &[PlacedLine]| clear_leading(&pair[0], &pair[1]) / pitch(&pair[0], &pair[1]);
    let line_height = lines.windows(2).map(clear_height).fold(line_height, f64::max);

    // Once any span gives a leading, each line goes by its own letters alone, as in Photoshop.
    let spans_have_leading = shaped.styles.iter().any(|style| style.leading.is_some());
    let own_leading = |placed: &PlacedLine| {
        let styles = placed.clusters(shaped).map(|(cluster, _)| &shaped.styles[cluster.style]);
        let leadings = styles.map(|style| style.leading.unwrap_or(line_height * style.size));
        size * leadings.reduce(f64::max).unwrap_or(line_height)
    };
    let mut total = 0.0;
    for index in 1..lines.len() {
        let (above, below) = (&lines[index - 1], &lines[index]);
        let later = if options.lines_go_up() { above } else { below };
        let leading = if spans_have_leading {
            own_leading(later).max(clear_leading(above, below))
        } else {
            line_height * pitch(above, below)
        };
        // As in CSS, annotations move lines apart even if their distance is given.
        let leading = annotation_contact(shaped, above, below)
            .map_or(leading, |contact| leading.max(contact + CLEAR_GAP * size));
        let paragraph_breaks = below.line.paragraph.abs_diff(above.line.paragraph) as f64;
        lines[index].baseline =
            above.baseline + leading + paragraph_breaks * options.paragraph_spacing.at(size);
        total += leading;
    }
    if options.line_height.is_some() { 0.0 } else { total * (1.0 - USUAL_LINE_HEIGHT / line_height) }
}

/// If annotations stand between two lines, returns how many pixels apart the baselines are when the lines' bounds meet.
fn annotation_contact(shaped: &Shaped, upper: &PlacedLine, lower: &PlacedLine) -> Option<f64> {
    let hangs = upper.annotations(shaped).is_some_and(|ink| ink.y1 > 0.0);
    let stands = lower.annotations(shaped).is_some_and(|ink| ink.y0 < 0.0);
    (hangs || stands).then_some(upper.ink?.y1 - lower.ink?.y0)
}

/// A cluster that may touch the neighbouring line. Lengths are in em.
struct Candidate<'a> {
    cluster: &'a Cluster,
    /// The cluster's left end in the whole text.
    x: f64,
    /// The cluster's ink, from its own left end.
    ink: Rect,
}

impl Candidate<'_> {
    fn left(&self) -> f64 {
        self.x + self.ink.x0
    }

    fn right(&self) -> f64 {
        self.x + self.ink.x1
    }

    fn skyline(&self, work: &Work<'_>) -> &Skyline {
        if self.cluster.skyline.get().is_none() {
            work.add(rates::SKYLINE.work);
        }
        self.cluster.skyline()
    }
}

/// Returns how many pixels apart two lines' baselines are when their ink just meets. Returns `None` if that
/// is no more than `harmless`.
fn contact_distance(
    shaped: &Shaped,
    is_curved: bool,
    [upper, lower]: [&PlacedLine; 2],
    size: f64,
    harmless: f64,
    work: &Work<'_>,
) -> Option<f64> {
    let upper_bottom = upper.ink?.y1;
    let lower_top = lower.ink?.y0;
    if upper_bottom - lower_top <= harmless {
        return None;
    }
    let upper = candidates(shaped, upper, size, |ink| ink.y1 * size - lower_top > harmless);
    let lower = candidates(shaped, lower, size, |ink| upper_bottom - ink.y0 * size > harmless);
    let ems = if is_curved {
        // Lines on different circles slide past each other, so any two letters may meet.
        let lowest = upper.iter().map(|above| above.skyline(work).bottom).reduce(f64::max)?;
        let highest = lower.iter().map(|below| below.skyline(work).top).reduce(f64::min)?;
        lowest - highest
    } else {
        straight_contact(&upper, lower, harmless / size, work)
    };
    (ems > harmless / size).then_some(ems * size)
}

/// Returns the clusters of a line whose ink `reaches` far enough towards the other line to matter.
fn candidates<'a>(
    shaped: &'a Shaped,
    placed: &PlacedLine,
    size: f64,
    reaches: impl Fn(Rect) -> bool,
) -> Vec<Candidate<'a>> {
    placed
        .clusters(shaped)
        .filter_map(|(cluster, x)| Some(Candidate { cluster, x: x / size, ink: cluster.ink? }))
        .filter(|candidate| reaches(candidate.ink))
        .collect()
}

/// Returns the distance in em between the baselines at which clusters of two straight lines first meet, or
/// `at_least` if that is more.
fn straight_contact(
    upper: &[Candidate<'_>],
    mut lower: Vec<Candidate<'_>>,
    at_least: f64,
    work: &Work<'_>,
) -> f64 {
    lower.compact_sort_by(|a, b| a.left().total_cmp(&b.left()));
    let widest = lower.iter().map(|below| below.ink.width()).fold(0.0, f64::max);
    let mut distance = at_least;
    for above in upper.iter().take_while(|_| !work.is_spent()) {
        let first = lower.partition_point(|below| below.left() < above.left() - widest);
        for below in lower[first..].iter().take_while(|below| below.left() <= above.right()) {
            work.add(rates::CLUSTER_PAIR.work);
            if above.ink.y1 - below.ink.y0 > distance && below.right() >= above.left() {
                work.add(rates::SKYLINE_PAIR.work);
                distance =
                    above.skyline(work).contact_distance(below.skyline(work), below.x - above.x, distance);
            }
        }
    }
    distance
}
