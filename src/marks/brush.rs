//! The outline of one broad stroke of a dry brush, from left to right.
//!
//! ```text
//!       __.~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~=====--  -
//!      =   +----------------------------+   ====-
//!     -=   |  the rectangle stays solid |   ==---  -
//!    --==  +----------------------------+  ===-
//!       ``~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~--
//! ```
//!
//! Lengths in this file are in *units*: the text's em, or the rectangle's height if that is less.

use kurbo::BezPath;

use super::contours::rounded;
use super::wobble::Wobble;
use crate::geometry::{Point, Rect, Vec2};

/// The long sides have a point every so many units, and at most so many points.
const SIDE_STEP: f64 = 0.12;
const MAX_SIDE_STEPS: f64 = 2000.0;
/// A bristle leaves a streak that is this many units thick. An end has at most so many.
const BRISTLE: f64 = 0.065;
const MAX_BRISTLES: f64 = 120.0;
/// The streaks reach this many units beyond the rectangle where the brush lifts, and where it lands.
const REACHES: [f64; 2] = [0.8, 0.45];

/// Returns a stroke that covers `held`. `reach` multiplies the length of its ragged ends.
pub(super) fn brush(held: Rect, em: f64, reach: f64, seed: u32) -> BezPath {
    let unit = em.min(held.height());
    if unit <= 0.0 {
        return BezPath::new();
    }
    let half = held.size().to_vec2() / (2.0 * unit);
    let mut corners = Vec::new();
    let mut flecks = Vec::new();
    // The top side and the right end come first. The other half is made in the same way, and is turned half round.
    for (sign, own_reach, seed) in [(1.0, REACHES[0], seed), (-1.0, REACHES[1], !seed)] {
        let placed = |offset: Vec2| held.center() + offset * (sign * unit);
        corners.extend(side(half, seed).map(placed));
        let End { edge, streaks } = end(half, own_reach * reach, seed);
        corners.extend(edge.into_iter().map(placed));
        flecks.extend(streaks.into_iter().map(|streak| streak.map(placed)));
    }
    let mut path = rounded(&corners);
    path.extend(flecks.iter().flat_map(|fleck: &[Point; 4]| rounded(fleck)));
    path
}

/// Returns the top side from left to right. Points are in units from the middle, and `half` is the bottom right corner.
fn side(half: Vec2, seed: u32) -> impl Iterator<Item = Vec2> {
    let [swell, ripple, grain] = Wobble::rows(seed);
    let steps = (2.0 * half.x / SIDE_STEP).round().clamp(1.0, MAX_SIDE_STEPS);
    (0..=steps as usize).map(move |step| {
        let along = 2.0 * half.x * step as f64 / steps;
        let rise =
            0.11 * swell.smooth(along / 2.4) + 0.04 * ripple.smooth(along / 0.55) + 0.018 * grain.at(step);
        Vec2::new(along - half.x, -half.y - rise)
    })
}

/// The right end of a stroke, in units from the stroke's middle.
struct End {
    /// The edge runs from the top down, out along each bristle's streak and back.
    edge: Vec<Vec2>,
    /// These streaks lie apart from the stroke, where a bristle has touched down again.
    streaks: Vec<[Vec2; 4]>,
}

fn end(half: Vec2, reach: f64, seed: u32) -> End {
    let [_, _, _, clumps, tips, roots, spacing, skips] = Wobble::rows(seed);
    // The end is a little taller than the rectangle, as the sides are.
    let height = 2.0 * half.y + 0.1;
    let count = (height / BRISTLE).round().clamp(4.0, MAX_BRISTLES);
    let thickness = height / count;
    let mut end = End { edge: Vec::new(), streaks: Vec::new() };
    for bristle in 0..count as usize {
        let share = (bristle as f64 + 0.5) / count;
        // The brush is held at a slant and has a rounded tip, so the streaks above the middle are the longest.
        let profile = 1.0 - 1.9 * (share - 0.35) * (share - 0.35);
        let body = reach * profile * (0.22 + 0.4 * clumps.smooth(bristle as f64 / 3.0));
        let tip = half.x + body + reach * 0.45 * tips.at(bristle) * tips.at(bristle);
        let root = half.x + body * (1.0 - roots.at(bristle) * roots.at(bristle));
        let y = height * (share - 0.5) + 0.4 * thickness * (spacing.at(bristle) - 0.5);
        end.edge.extend(
            [(tip, -0.22), (tip, 0.14), (root, 0.46), (root, 0.54)]
                .map(|(x, down)| Vec2::new(x, y + down * thickness)),
        );
        let skip = skips.at(bristle);
        if skip < 0.3 {
            let from = tip + 0.02 * reach;
            let to = from + reach * (0.14 + 0.8 * skip);
            let middle = from + 0.3 * (to - from);
            let fleck = [(from, 0.0), (middle, -0.3), (to, 0.0), (middle, 0.3)];
            end.streaks.push(fleck.map(|(x, down)| Vec2::new(x, y + down * thickness)));
        }
    }
    end
}
