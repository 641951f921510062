//! Choosing size and line breaks together.

use super::breaks::{Break, breaks};
use super::lines::{Breaker, Line, Totals};
use super::options::{LayoutOptions, Wrap};
use super::place::Placement;
use super::shape::Shaped;
use crate::geometry::{Size, Vec2};

pub(super) struct Fitter<'a> {
    pub shaped: &'a Shaped,
    pub options: &'a LayoutOptions,
    pub breaks: Vec<Break>,
    totals: Totals,
}

impl<'a> Fitter<'a> {
    pub fn new(shaped: &'a Shaped, options: &'a LayoutOptions) -> Self {
        let breaks =
            if options.room.is_some() { breaks(shaped) } else { vec![Break::Never; shaped.clusters.len()] };
        Self { shaped, options, breaks, totals: Totals::new(shaped) }
    }

    pub fn breaker(&self, size: f64) -> Breaker<'_> {
        Breaker { shaped: self.shaped, options: self.options, totals: &self.totals, size }
    }

    pub fn wrapped(&self, breaker: &Breaker<'_>, stops: &[Vec<usize>]) -> Vec<Line> {
        if self.options.wrap == Wrap::Balance {
            breaker.balanced(stops, &self.breaks)
        } else {
            breaker.greedy(stops)
        }
    }

    pub fn place(&self, lines: &[Line], size: f64) -> Placement {
        Placement::new(self.shaped, self.options, lines, size)
    }

    /// Bisects the bits of an f32, so that the size prints exactly and doubles exactly with the scene.
    pub fn largest(&self, least: f64, most: f64, room: Size) -> Option<Placement> {
        let smallest = self.breaker(least);
        let stops = smallest.stops(&self.breaks, Break::Awkward, smallest.room());
        let attempt = |bits: u32| self.attempt(f32::from_bits(bits).into(), &stops, room);
        let (mut fitting, mut too_large) = ((least as f32).to_bits(), (most as f32).to_bits() + 1);
        let mut best = attempt(fitting)?;
        while too_large - fitting > 1 {
            let middle = fitting.midpoint(too_large);
            match attempt(middle) {
                Some(placement) => (fitting, best) = (middle, placement),
                None => too_large = middle,
            }
        }
        Some(best)
    }

    fn attempt(&self, size: f64, stops: &[Vec<usize>], room: Size) -> Option<Placement> {
        let breaker = self.breaker(size);
        let lines = self.wrapped(&breaker, stops);
        if lines.len() > self.options.max_lines {
            return None;
        }
        let placement = self.nudged(self.place(&lines, size), room);
        let inside =
            placement.extent.is_none_or(|extent| room.to_rect().inflate(1e-6, 1e-6).contains_rect(extent));
        inside.then_some(placement)
    }

    /// Text set against a side of the box would poke out of it at any size, so it is moved in. Centred text
    /// stays where it is.
    pub fn nudged(&self, mut placement: Placement, room: Size) -> Placement {
        let Some(extent) = placement.extent else { return placement };
        let inwards = |share: f64, low: f64, high: f64, room: f64| {
            if share == 0.5 { 0.0 } else { (-low).max(0.0) - (high - room).max(0.0) }
        };
        let across = self.options.align.share(self.shaped.paragraphs[0].right_to_left);
        placement.shift(Vec2::new(
            inwards(across, extent.x0, extent.x1, room.width),
            inwards(self.options.valign.share(), extent.y0, extent.y1, room.height),
        ));
        placement
    }
}
