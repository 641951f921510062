//! A gradient's stops. The shader mixes only in sRGB, so any other way between two colours becomes short
//! straight pieces.

use color::DynamicColor;

use super::color::{Rgba, premultiplied, to_rgba};
use super::mixing::Mixing;
use crate::keys::Dimension;

/// How far a piece may stray from its curve: half a level.
const TOLERANCE: f32 = 0.5 / 255.0;
/// The curve of a hint is cut into this many pieces at least.
const HINT_PIECES: f64 = 16.0;
/// No piece is shorter than this share of the way.
const SHORTEST: f64 = 1.0 / 512.0;

/// A length, and a share of the line that it is measured along.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct LengthPercentage {
    pub length: Dimension,
    pub share: f64,
}

impl LengthPercentage {
    pub fn share(share: f64) -> Self {
        Self { share, ..Self::default() }
    }

    pub fn along(self, line: f64, em: f64) -> f64 {
        self.length.at(em) + self.share * line
    }
}

#[derive(Clone, Debug)]
pub(super) struct Stop {
    /// Premultiplied. A stop without one is a hint: where its neighbours are half mixed.
    pub color: Option<Rgba>,
    pub position: Option<LengthPercentage>,
    /// The colours on the way from the colour before, each with how far it is mixed, from 0 to 1.
    pub approach: Vec<(f64, Rgba)>,
}

/// A colour or else a hint, and its position.
pub(super) type WrittenStop = (Option<DynamicColor>, Option<LengthPercentage>);

pub(super) fn mixed_stops(written: &[WrittenStop], mixing: Option<Mixing>) -> Vec<Stop> {
    let mixing =
        mixing.unwrap_or_else(|| Mixing::default_for(written.iter().filter_map(|(color, _)| color.as_ref())));
    let stop = |(index, &(color, position)): (usize, &WrittenStop)| {
        let approach = match (&written[..index], color) {
            ([.., (Some(from), _)], Some(to)) => approach(*from, to, mixing, 1.0),
            ([.., (Some(from), _), (None, _)], Some(to)) => approach(*from, to, mixing, 1.0 / HINT_PIECES),
            _ => Vec::new(),
        };
        Stop { color: color.map(shown), position, approach }
    };
    written.iter().enumerate().map(stop).collect()
}

fn shown(color: DynamicColor) -> Rgba {
    premultiplied(to_rgba(color))
}

fn approach(from: DynamicColor, to: DynamicColor, mixing: Mixing, longest: f64) -> Vec<(f64, Rgba)> {
    let curve = mixing.between(from, to);
    let at = |mixed: f64| shown(curve.eval(mixed as f32));
    let mut knots = straight_pieces(at, TOLERANCE, SHORTEST, longest);
    // The ends differ from the stops only where a channel is `none`, and so takes the other colour's.
    let is_stop = |&(mixed, color): &(f64, Rgba)| {
        (mixed == 0.0 && is_near(color, shown(from), TOLERANCE))
            || (mixed == 1.0 && is_near(color, shown(to), TOLERANCE))
    };
    knots.retain(|knot| !is_stop(knot));
    knots
}

fn is_near(a: Rgba, b: Rgba, tolerance: f32) -> bool {
    a.iter().zip(b).all(|(a, b)| (a - b).abs() <= tolerance)
}

/// The ends of straight pieces that stand for a curve of colours from 0 to 1.
pub(super) fn straight_pieces(
    at: impl Fn(f64) -> Rgba,
    tolerance: f32,
    shortest: f64,
    longest: f64,
) -> Vec<(f64, Rgba)> {
    let is_straight = |start: f64, end: f64| {
        let (first, last) = (at(start), at(end));
        [0.25, 0.5, 0.75].into_iter().all(|part| {
            let straight = std::array::from_fn(|c| first[c] + (last[c] - first[c]) * part as f32);
            is_near(straight, at(start + (end - start) * part), tolerance)
        })
    };
    let (mut knots, mut start, mut ends) = (vec![(0.0, at(0.0))], 0.0, vec![1.0]);
    while let Some(&end) = ends.last() {
        if end - start <= shortest || (end - start <= longest && is_straight(start, end)) {
            knots.push((end, at(end)));
            start = end;
            ends.pop();
        } else {
            ends.push((start + end) / 2.0);
        }
    }
    knots
}

/// Every colour with a position from 0 to 1 along a line of this length, by CSS's rules.
pub(super) fn positioned(stops: &[Stop], length: f64, em: f64) -> Vec<(f64, Rgba)> {
    let last = stops.len() - 1;
    let (mut places, mut known) = (vec![0.0; last + 1], 0);
    for (i, stop) in stops.iter().enumerate() {
        let given = stop.position.map(|position| position.along(length, em) / length);
        let Some(place) = given.or((i == last).then_some(1.0)) else { continue };
        let (from, to) = if i == 0 { (place, place) } else { (places[known], place.max(places[known])) };
        (known..=i)
            .for_each(|j| places[j] = from + (to - from) * (j - known) as f64 / (i - known).max(1) as f64);
        known = i;
    }
    let (mut colors, mut from, mut hint) = (Vec::new(), places[0], None);
    for (stop, &place) in stops.iter().zip(&places) {
        let Some(color) = stop.color else {
            hint = Some(place);
            continue;
        };
        let width = place - from;
        let middle =
            hint.take().map_or(0.5, |hint| ((hint - from) / width.max(1e-9)).clamp(1e-6, 1.0 - 1e-6));
        // A hard stop has no room for what lies between.
        let approach = stop.approach.iter().filter(|_| width > 0.0);
        colors.extend(approach.map(|&(mixed, color)| (from + width * mixed.powf(-middle.log2()), color)));
        colors.push((place, color));
        from = place;
    }
    colors
}
