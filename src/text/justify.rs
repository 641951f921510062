//! Justifying: widening lines until they fill their box, their path or their circle.
//!
//! In a box, a line widens at its spaces and beside Chinese and Japanese letters, as in browsers. On a path or a
//! circle, all of its letters move apart.

use std::f64::consts::TAU;

use super::cluster::Cluster;
use super::itemize::{is_cjk, is_full_width_mark};
use super::options::{Guide, LayoutOptions};
use super::placed_line::PlacedLine;
use super::shape::Shaped;

/// Widens each line but the last of its paragraph. The lines are in reading order, and have no x yet.
pub(super) fn justify_in_box(shaped: &Shaped, options: &LayoutOptions, lines: &mut [PlacedLine], size: f64) {
    // The room of a straight line in an ellipse is known only once the line has its place.
    let Some(room) = options.room.filter(|_| !options.is_in_ellipse || options.is_mapped()) else { return };
    let length = if options.is_mapped() || options.has_shaped_plates() {
        // The box does not say how long lines may be that are turned, bent or on a shaped plate, so they match the longest of them.
        lines.iter().map(length_with_overhangs).fold(0.0, f64::max)
    } else {
        let (side, _) = options.along_and_across(room.width, room.height);
        side - margins(shaped, options, lines, size)
    };
    for index in 1..lines.len() {
        if lines[index - 1].line.paragraph == lines[index].line.paragraph {
            let placed = &mut lines[index - 1];
            let spare = length - length_with_overhangs(placed);
            justify_line(shaped, placed, spare);
        }
    }
}

/// Widens one straight line by `spare` pixels, if it has any place to open.
pub(super) fn justify_line(shaped: &Shaped, placed: &mut PlacedLine, spare: f64) {
    let is_ideographic = |cluster: &Cluster| {
        shaped
            .text_of_cluster(cluster)
            .starts_with(|character| is_cjk(character) || is_full_width_mark(character))
    };
    let opens = |left: &Cluster, right: &Cluster| {
        left.blank || (!right.blank && (is_ideographic(left) || is_ideographic(right)))
    };
    let gaps = gaps(shaped, placed, opens);
    share_out(shaped, placed, &gaps, spare);
}

/// Returns how many pixels of the box's length are kept for effects and plates. A span's plate that passes the end
/// of one line counts for all, so that the text's sides stay straight.
fn margins(shaped: &Shaped, options: &LayoutOptions, lines: &[PlacedLine], size: f64) -> f64 {
    let mut margins = [options.end_margin(size, options.reach(size)); 2];
    if options.has_span_plates() {
        for placed in lines {
            let overhangs = shaped.plate_overhangs(options, &placed.line, size);
            margins = [0, 1].map(|end| margins[end].max(overhangs[end].unwrap_or(0.0)));
        }
    }
    let [left, right] = margins;
    if options.share_along(false) == 0.5 { 2.0 * left.max(right) } else { left + right }
}

/// Spreads each line along the whole of its path or round the whole of its circle. The lines have their spines.
pub(super) fn justify_on_curve(
    shaped: &Shaped,
    options: &LayoutOptions,
    lines: &mut [PlacedLine],
    size: f64,
) {
    let spines = || lines.iter().map(|placed| placed.spine);
    let top_spine = spines().fold(f64::INFINITY, f64::min);
    let bottom_spine = spines().fold(f64::NEG_INFINITY, f64::max);
    for placed in lines {
        let (length, is_closed) = match options.guide {
            // The radius is that of the innermost line, and the other lines have longer circles.
            Guide::Circle(radius @ 0.0..) => (TAU * (radius + bottom_spine - placed.spine), true),
            Guide::Circle(radius) => (TAU * (placed.spine - top_spine - radius), true),
            Guide::Path(ref curve, offset) => {
                let share = options.share_along(shaped.paragraphs[0].right_to_left);
                (offset.length_left(size, curve, share), curve.is_closed())
            }
            Guide::Straight | Guide::Arc(_) => return,
        };
        let gaps =
            gaps(shaped, placed, |left, right| left.blank || right.blank || !(left.joined && right.joined));
        let spare = if is_closed {
            let (seam_width, seam_gaps) = seam(shaped, placed);
            let gap_count = gaps.iter().filter(|&&opens| opens).count() as f64;
            (length - placed.width - seam_width) * gap_count / (gap_count + seam_gaps)
        } else {
            length - placed.width
        };
        share_out(shaped, placed, &gaps, spare);
    }
}

/// Returns how many pixels wide the join of a ring of text is before it is spread, and how many gaps open there.
/// The two ends of several words are parted as if by one more space, so that the join looks like any other.
fn seam(shaped: &Shaped, placed: &PlacedLine) -> (f64, f64) {
    let clusters: Vec<_> = placed.clusters(shaped).map(|(cluster, _)| cluster).collect();
    let (Some(first), Some(last)) = (clusters.first(), clusters.last()) else { return (0.0, 1.0) };
    let spacing = |cluster: &Cluster| shaped.spacing_after(cluster).at(placed.size);
    match clusters.iter().find(|cluster| cluster.blank) {
        Some(space) if !first.blank && !last.blank => {
            (spacing(last) + space.advance * placed.size + spacing(space), 2.0)
        }
        _ => (spacing(last), 1.0),
    }
}

/// Returns a line's width in pixels, with any ink that overhangs its ends.
fn length_with_overhangs(placed: &PlacedLine) -> f64 {
    placed.ink.map_or(placed.width, |ink| placed.width.max(ink.x1) - ink.x0.min(0.0))
}

/// Returns whether a gap opens before each of a line's clusters. Clusters that take no room are passed over,
/// and a base of ruby stays as it is under its reading.
fn gaps(shaped: &Shaped, placed: &PlacedLine, opens: impl Fn(&Cluster, &Cluster) -> bool) -> Vec<bool> {
    let mut previous = None;
    let opens_before = |(cluster, _)| {
        let cluster: &Cluster = cluster;
        cluster.advance > 0.0
            && previous.replace(cluster).is_some_and(|left| !cluster.continues_base && opens(left, cluster))
    };
    placed.clusters(shaped).map(opens_before).collect()
}

/// Shares `spare` pixels equally among the gaps.
fn share_out(shaped: &Shaped, placed: &mut PlacedLine, gaps: &[bool], spare: f64) {
    let count = gaps.iter().filter(|&&opens| opens).count();
    if count > 0 && spare > 0.0 && placed.ink.is_some() {
        let each = spare / count as f64;
        placed.widen(shaped, gaps.iter().map(|&opens| if opens { each } else { 0.0 }));
    }
}
