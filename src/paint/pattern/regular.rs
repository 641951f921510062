//! The values of lines, dots, checkers and rays.
//!
//! Lines and rays are triangle waves, across the lines and round the centre. A dot's value at the distance r from its
//! centre is the area of its unit square that lies within r, so a threshold t gives dots that cover the share t:
//!
//! ```text
//!    ┌───╭───╮───┐       area(r) = π r²                          up to r = ½
//!    ╭           ╮
//!    │     ●──r──│       area(r) = 2q + r² (π − 4 atan 2q)       beyond, where q = √(r² − ¼)
//!    ╰           ╯
//!    └───╰───╯───┘
//! ```
//!
//! A checker is the product of two square waves, each under a box filter one pixel wide. Tests hold the hard edges of
//! all four to pictures that are drawn larger and averaged.

use std::f32::consts::{PI, TAU};

use super::colors::Values;
use super::placement::{Points, length};
use crate::cpu::simd::{max, min, unit};
use crate::paint::block::{LANES, lanes};
use crate::paint::gradient::{arctangent, turns};

/// Spans and squared radii count as at least this, which keeps divisions finite.
const TINY: f32 = 1e-9;

/// Returns the distance from a coordinate to the nearest whole number.
#[inline(always)]
fn from_whole(coordinate: f32) -> f32 {
    /// This is 1.5 · 2²³. Floats near it are spaced 1 apart, so adding it rounds.
    const ROUNDER: f32 = 12_582_912.0;
    (coordinate - (coordinate + ROUNDER - ROUNDER)).abs()
}

/// Returns how far a pattern with so many periods to a pixel fades. It starts to at 3 pixels to a period, and is gone
/// at 2, which is the least that pixels can show.
#[inline(always)]
fn fade(periods: f32) -> f32 {
    unit(6.0 * periods - 2.0)
}

#[inline(always)]
pub(super) fn lines(Points { v, .. }: &Points) -> Values {
    Values {
        value: lanes(|i| 2.0 * from_whole(v.at[i])),
        span: lanes(|i| 2.0 * v.span(i)),
        beyond: None,
        fade: lanes(|i| fade(v.span(i))),
    }
}

#[inline(always)]
pub(super) fn rays(count: f32, points: &Points) -> Values {
    let (u, v) = (&points.u.at, &points.v.at);
    let turns = turns(u, v);
    let periods = lanes(|i| {
        // A pixel at the very centre holds every ray.
        let squared_radius = u[i] * u[i] + v[i] * v[i];
        let of_turn = points.span_of(i, -v[i], u[i]) / (TAU * squared_radius);
        if squared_radius > TINY { count * of_turn } else { 1.0 }
    });
    Values {
        value: lanes(|i| 2.0 * from_whole(turns[i] * count)),
        span: lanes(|i| 2.0 * periods[i]),
        beyond: None,
        fade: lanes(|i| fade(periods[i])),
    }
}

#[inline(always)]
pub(super) fn dots(points: &Points) -> Values {
    let Points { u, v } = points;
    let mut values = Values::ZERO;
    for i in 0..LANES {
        // The tiny offset gives the centre itself a direction.
        let (x, y) = (from_whole(u.at[i] - 0.5) + TINY, from_whole(v.at[i] - 0.5));
        let radius = length(x, y);
        let half_pixel = length(x * u.span(i), y * v.span(i)) / (2.0 * radius);
        // The area is far from linear over a pixel of a small dot, so it is taken at both of the pixel's ends.
        let (low, high) = (area_within(max(radius - half_pixel, 0.0)), area_within(radius + half_pixel));
        values.value[i] = (low + high) / 2.0;
        values.span[i] = high - low;
        values.fade[i] = fade(max(u.span(i), v.span(i)));
    }
    values
}

/// Returns the area of a unit square that lies within `radius` of its centre.
#[inline(always)]
fn area_within(radius: f32) -> f32 {
    let square = min(radius * radius, 0.5);
    let chord = 2.0 * max(square - 0.25, 0.0).sqrt();
    chord + square * (PI - 4.0 * arctangent(chord))
}

#[inline(always)]
pub(super) fn checker(Points { u, v }: &Points) -> Values {
    // The wave is 1 in the first square and −1 in the next.
    let wave = |at: f32, span: f32| {
        let from_side = 0.5 - 2.0 * from_whole((at - 0.5) / 2.0);
        min(max(2.0 * from_side / max(span, TINY), -1.0), 1.0) * (1.0 - fade(span / 2.0))
    };
    let share = lanes(|i| 0.5 - 0.5 * wave(u.at[i], u.span(i)) * wave(v.at[i], v.span(i)));
    Values { beyond: Some(([1.0; LANES], share)), ..Values::ZERO }
}
