//! How far apart lines are.

use super::cluster::Cluster;
use super::options::LayoutOptions;
use super::placed_line::PlacedLine;
use super::shape::Shaped;
use super::work::Work;
use crate::geometry::Rect;

/// The line height, where none is given and no ink would touch.
const USUAL: f64 = 1.15;
/// In em: ink as near as the first touches, and is moved as far apart as the second.
const TOUCHING: f64 = 0.01;
const APART: f64 = 0.05;
/// The share of a line's height that lies above its baseline, for spacing lines of different sizes.
const ASCENT_SHARE: f64 = 0.8;

/// Gives lines their baselines, once they have their places across. Returns how much taller they have been
/// made in all, to keep their ink apart.
pub(super) fn set_baselines(
    shaped: &Shaped,
    options: &LayoutOptions,
    placed_lines: &mut [PlacedLine],
    size: f64,
    work: &Work<'_>,
) -> f64 {
    let share = if options.is_vertical() { 0.5 } else { ASCENT_SHARE };
    let pitch = |above: &PlacedLine, below: &PlacedLine| {
        size * (above.largest + (below.largest - above.largest) * share)
    };
    let needed = |pair: &[PlacedLine]| {
        let pitch = pitch(&pair[0], &pair[1]);
        let near = USUAL * pitch - TOUCHING * size;
        let meeting = meeting_distance(shaped, options, [&pair[0], &pair[1]], size, near, work)?;
        Some((meeting + APART * size) / pitch)
    };
    let height = options
        .line_height
        .unwrap_or_else(|| placed_lines.windows(2).filter_map(needed).fold(USUAL, f64::max));
    // Once a span gives a leading, each line goes by its own letters alone, as in Photoshop.
    let has_leading = shaped.styles.iter().any(|style| style.leading.is_some());
    let own_leading = |placed: &PlacedLine| {
        let styles = placed.clusters(shaped).map(|(cluster, _)| &shaped.styles[cluster.style]);
        size * styles
            .map(|style| style.leading.unwrap_or(height * style.size))
            .reduce(f64::max)
            .unwrap_or(height)
    };
    let mut total = 0.0;
    for i in 1..placed_lines.len() {
        let leading = if has_leading {
            own_leading(&placed_lines[i])
        } else {
            height * pitch(&placed_lines[i - 1], &placed_lines[i])
        };
        let breaks = (placed_lines[i].line.paragraph - placed_lines[i - 1].line.paragraph) as f64;
        placed_lines[i].baseline =
            placed_lines[i - 1].baseline + leading + breaks * options.paragraph_spacing.at(size);
        total += leading;
    }
    if options.line_height.is_some() { 0.0 } else { total * (1.0 - USUAL / height) }
}

/// How far apart two lines' baselines are when their ink meets, if that is more than `near`.
fn meeting_distance<'a>(
    shaped: &'a Shaped,
    options: &LayoutOptions,
    placed_lines: [&PlacedLine; 2],
    size: f64,
    near: f64,
    work: &Work<'_>,
) -> Option<f64> {
    /// The work, for two clusters, of comparing their boxes and their skylines, and of tracing one's skyline.
    const PASSING: f64 = 4.0;
    const COMPARING: f64 = 200.0;
    const TRACING: f64 = 10_000.0;
    let (depth, top) = (placed_lines[0].ink?.y1, placed_lines[1].ink?.y0);
    if depth - top <= near {
        return None;
    }
    let reaching =
        |placed: &'_ PlacedLine, reaches: &dyn Fn(Rect) -> bool| -> Vec<(&'a Cluster, f64, Rect)> {
            let inked = placed.slots.iter().filter_map(|&slot| {
                let (cluster, x) = placed.cluster(shaped, slot)?;
                Some((cluster, x / size, cluster.ink?))
            });
            inked.filter(|&(.., ink)| reaches(ink)).collect()
        };
    let upper = reaching(placed_lines[0], &|ink| ink.y1 * size - top > near);
    let mut lower = reaching(placed_lines[1], &|ink| depth - ink.y0 * size > near);
    let skyline = |cluster: &'a Cluster| {
        work.add(if cluster.skyline.get().is_none() { TRACING } else { 0.0 });
        cluster.skyline()
    };
    let meeting = if options.is_curved() {
        // Lines on different circles slide past each other, so any two letters may meet.
        let deepest = upper.iter().map(|(cluster, ..)| skyline(cluster).bottom).reduce(f64::max)?;
        deepest - lower.iter().map(|(cluster, ..)| skyline(cluster).top).reduce(f64::min)?
    } else {
        let left = |&(_, x, ink): &(&Cluster, f64, Rect)| x + ink.x0;
        lower.sort_by(|a, b| left(a).total_cmp(&left(b)));
        let widest = lower.iter().map(|(.., ink)| ink.width()).fold(0.0, f64::max);
        let mut meeting = near / size;
        for &(above, x, ink) in upper.iter().take_while(|_| !work.is_spent()) {
            let beside = &lower[lower.partition_point(|other| left(other) < x + ink.x0 - widest)..];
            for &(below, below_x, below_ink) in beside.iter().take_while(|other| left(other) <= x + ink.x1) {
                work.add(PASSING);
                if ink.y1 - below_ink.y0 > meeting && below_x + below_ink.x1 >= x + ink.x0 {
                    work.add(COMPARING);
                    meeting = skyline(above).meets(skyline(below), below_x - x, meeting);
                }
            }
        }
        meeting
    };
    (meeting > near / size).then_some(meeting * size)
}
