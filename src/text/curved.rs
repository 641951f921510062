//! Laying text along a path, or round a circle of a given radius.
//!
//! Such text is not wrapped, and what limits its size is a length and not a box.

use crate::budget::rates;
use std::f64::consts::{PI, TAU};

use super::choices::Overflow;
use super::enlargement::make_room_in_line;
use super::fit::Fitter;
use super::lines::{Breaker, Line};
use super::options::Guide;
use super::overflow::Attempt;
use super::place::Placement;
use super::placed_line::PlacedLine;
use super::sizes::{Sizes, Sizing};

/// Fitting leaves this many em between the two ends of text that goes all the way round.
const GAP: f64 = 0.35;
/// Text may run this many em past the end of its guide without a warning.
const SLACK: f64 = 0.1;

/// Lays out text whose guide is a path or a circle. Each paragraph is one line.
pub(super) fn lay_out_on_curve(fitter: &Fitter<'_>, sizing: Sizing) -> Attempt {
    let Fitter { shaped, options, .. } = fitter;
    let whole_line = |paragraph: usize| Line {
        clusters: shaped.paragraphs[paragraph].clusters.clone(),
        ending: None,
        paragraph,
    };
    let mut lines: Vec<_> = (0..shaped.paragraphs.len()).map(whole_line).collect();
    let size = fitted_size(fitter, &lines, sizing).unwrap_or(sizing.smallest());
    let room = max_length(fitter, size, false);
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
    } else if matches!(sizing, Sizing::Fit { .. }) && !stays_in_box(fitter, &placement) {
        Some("its circle leaves the box".to_owned())
    } else {
        None
    };
    Attempt { placement, problem }
}

/// Returns the largest size at which the lines fit on their guide. Returns `None` if the size is fixed, or if
/// none fits.
fn fitted_size(fitter: &Fitter<'_>, lines: &[Line], sizing: Sizing) -> Option<f64> {
    let Sizing::Fit { least, most } = sizing else { return None };
    if !fitter.shaped.has_ink() {
        return None;
    }
    let sizes = Sizes::new(least, most, fitter.options.scale);
    let step = sizes.largest(|size| fits(fitter, lines, size))?;
    sizes.printable(step).find(|&size| fits(fitter, lines, size))
}

fn fits(fitter: &Fitter<'_>, lines: &[Line], size: f64) -> bool {
    let room = max_length(fitter, size, true);
    let is_short = |line: &Line| {
        fitter.work.add(line.clusters.len() as f64 * rates::STRAIGHT_CLUSTER.work);
        let mut placed = PlacedLine::new(fitter.shaped, line, size);
        make_room_in_line(fitter.shaped, fitter.options, &mut placed, size);
        placed.width <= room
    };
    lines.iter().all(is_short)
        && match fitter.options.guide {
            // Without the bound by the radius, a letter or two would grow past the circle's centre.
            Guide::Circle(radius) => size <= radius.abs() && stays_in_box(fitter, &fitter.place(lines, size)),
            _ => true,
        }
}

/// Returns how many pixels long a line may be. While `is_fitting`, text takes only the top or the bottom half
/// of a circle, as on a badge.
fn max_length(fitter: &Fitter<'_>, size: f64, is_fitting: bool) -> f64 {
    let gap = if is_fitting { GAP * size } else { 0.0 };
    match &fitter.options.guide {
        Guide::Circle(radius) => {
            let angle = if is_fitting { PI } else { TAU };
            radius.abs() * angle - gap
        }
        Guide::Path(curve, _) if curve.is_closed() => curve.length() - gap,
        Guide::Path(curve, offset) => offset.length_left(size, curve, share(fitter)),
        _ => f64::INFINITY,
    }
}

/// Returns whether the point that the text is aligned by lies beyond the path, which no size can mend.
fn starts_off_the_path(fitter: &Fitter<'_>, size: f64) -> bool {
    let Guide::Path(curve, offset) = &fitter.options.guide else { return false };
    let anchor = share(fitter) * curve.length() + offset.at(size, curve);
    !curve.is_closed() && !(-SLACK * size..=curve.length() + SLACK * size).contains(&anchor)
}

/// Returns the share of the guide's spare length that goes before the text.
fn share(fitter: &Fitter<'_>) -> f64 {
    fitter.options.share_along(fitter.shaped.paragraphs[0].right_to_left)
}

fn stays_in_box(fitter: &Fitter<'_>, placement: &Placement) -> bool {
    let room = fitter.options.room.map(|room| room.to_rect().inflate(1e-6, 1e-6));
    room.zip(placement.extent).is_none_or(|(room, extent)| room.contains_rect(extent))
}
