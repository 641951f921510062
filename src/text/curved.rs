//! Laying text along a path, or round a circle of a given radius.
//!
//! Such text is not wrapped, and what limits its size is a length and not a box.

use std::f64::consts::{PI, TAU};

use super::fit::Fitter;
use super::lines::{Breaker, Line};
use super::options::{Guide, Overflow};
use super::place::Placement;
use super::placed_line::PlacedLine;
use super::sizes::{Sizes, Sizing};
use super::work::STRAIGHT_CLUSTER;

/// In em: what fitting leaves between the ends of text that goes all the way round, and how far text may run
/// past an end without a word.
const GAP: f64 = 0.35;
const SLACK: f64 = 0.1;

/// The text, and what is wrong with it.
pub(super) fn follow(fitter: &Fitter<'_>, sizing: Sizing) -> (Placement, Option<String>) {
    let Fitter { shaped, options, .. } = fitter;
    let whole = |(paragraph, clusters)| Line { clusters, ending: None, paragraph };
    let mut lines: Vec<_> =
        shaped.paragraphs.iter().map(|p| p.clusters.clone()).enumerate().map(whole).collect();
    let fitted = match sizing {
        Sizing::Fit { least, most } if shaped.has_ink() => {
            let sizes = Sizes::new(least, most, options.scale);
            let fits = |size: f64| fits(fitter, &lines, size);
            sizes.largest(fits).and_then(|step| sizes.printable(step).find(|&size| fits(size)))
        }
        _ => None,
    };
    let (Sizing::Fixed(size) | Sizing::Fit { least: size, .. }) = sizing;
    let size = fitted.unwrap_or(size);
    let room = length_for(fitter, size, false);
    let breaker = Breaker { room, ..fitter.breaker(size, 0.0) };
    if options.overflow == Overflow::Ellipsis {
        for line in lines.iter_mut().filter(|line| breaker.width(line) > room + SLACK * size) {
            *line = breaker.cut(line, &fitter.breaks);
        }
    }
    let placement = fitter.place(&lines, size);
    let taken = breaker.widest(&lines);
    let problem = if taken > room + SLACK * size {
        let guide = if matches!(options.guide, Guide::Circle(_)) { "circle" } else { "path" };
        Some(format!("it is {taken:.0} px long, and has {:.0} px of its {guide}", room.max(0.0)))
    } else if starts_off_the_path(fitter, size) {
        Some("path_offset slides it off its path".to_owned())
    } else if lines.len() > options.max_lines {
        Some(format!("it takes {} lines, and max_lines is {}", lines.len(), options.max_lines))
    } else {
        let was_fitted = matches!(sizing, Sizing::Fit { .. });
        (was_fitted && !stays_in_box(fitter, &placement)).then(|| "its circle leaves the box".to_owned())
    };
    (placement, problem)
}

fn fits(fitter: &Fitter<'_>, lines: &[Line], size: f64) -> bool {
    let room = length_for(fitter, size, true);
    let is_short = |line: &Line| {
        fitter.work.add(line.clusters.len() as f64 * STRAIGHT_CLUSTER);
        PlacedLine::new(fitter.shaped, line, size).width <= room
    };
    lines.iter().all(is_short)
        && match fitter.options.guide {
            // A letter or two would otherwise grow past the centre.
            Guide::Circle(radius) => size <= radius.abs() && stays_in_box(fitter, &fitter.place(lines, size)),
            _ => true,
        }
}

/// How long a line may be. Fitted text takes only the top or the bottom of a circle, as on a badge.
fn length_for(fitter: &Fitter<'_>, size: f64, fitting: bool) -> f64 {
    let gap = if fitting { GAP * size } else { 0.0 };
    match &fitter.options.guide {
        Guide::Circle(radius) => radius.abs() * if fitting { PI } else { TAU } - gap,
        Guide::Path(curve, _) if curve.is_closed() => curve.length() - gap,
        Guide::Path(curve, offset) => {
            let (offset, share) = (offset.at(size, curve), share(fitter));
            let ahead = if share < 1.0 { curve.length() - offset / (1.0 - share) } else { f64::INFINITY };
            let behind = if share > 0.0 { curve.length() + offset / share } else { f64::INFINITY };
            ahead.min(behind)
        }
        _ => f64::INFINITY,
    }
}

/// Whether the end that the text is aligned by lies beyond the path, which no size can mend.
fn starts_off_the_path(fitter: &Fitter<'_>, size: f64) -> bool {
    let Guide::Path(curve, offset) = &fitter.options.guide else { return false };
    let anchor = share(fitter) * curve.length() + offset.at(size, curve);
    !curve.is_closed() && !(-SLACK * size..=curve.length() + SLACK * size).contains(&anchor)
}

fn share(fitter: &Fitter<'_>) -> f64 {
    fitter.options.share_along(fitter.shaped.paragraphs[0].right_to_left)
}

fn stays_in_box(fitter: &Fitter<'_>, placement: &Placement) -> bool {
    let room = fitter.options.room.map(|room| room.to_rect().inflate(1e-6, 1e-6));
    room.zip(placement.extent).is_none_or(|(room, extent)| room.contains_rect(extent))
}
