//! Making an outline rough.
//!
//! # Method
//!
//! The edges are cut into short pieces, and each point p is moved by a vector n(p) of two independent sums of gradient
//! noise, squeezed into a disc:
//!
//! ```text
//! p ← p + amount · n / √(1 + |n|²)
//! ```
//!
//! The move depends only on the point's place. So a contour has no seam where it starts, shapes that touch still do,
//! and a letter that is drawn larger gets the same bumps. An octave that is too fine for the pixels is left out.
//!
//! # Accuracy
//!
//! No point moves farther than `amount`. The pieces are short enough to stray about [`TOLERANCE`] from the bumps.

use std::f64::consts::TAU;

use super::noise::{Octave, octaves};
use super::outline::Outline;
use crate::budget::{Budget, rates};
use crate::cpu::simd::{unit, vectorised};
use crate::error::Result;
use crate::geometry::Point;

/// Each component of n has this standard deviation, so that a typical point moves by a little over half the amount.
const DEVIATION: f32 = 0.6;
/// An octave whose squares are this many pixels wide is left out. It comes in over the next pixel of width.
const MIN_SQUARE: f32 = 1.0;
/// A bump and the dip beside it together span about this many squares of their lattice.
const SQUARES_PER_WAVE: f64 = 1.5;
/// A piece may stray about this many pixels from a bump.
const TOLERANCE: f64 = 0.05;
/// No edge is cut into pieces that are much shorter than this many pixels.
const MIN_PIECE: f64 = 1.25;
const ROUGHENING: &str = "roughening outlines";

/// How an outline is made rough. Lengths are in pixels.
#[derive(Clone, Copy)]
pub(crate) struct Roughness {
    /// No point moves farther than this.
    pub amount: f64,
    /// The largest bumps are about this far across.
    pub size: f64,
    pub octaves: u32,
    pub seed: u32,
}

impl Roughness {
    /// Returns the octaves of one component of the noise, as far as pixels can show them.
    fn octaves(self, component: u32) -> Vec<Octave> {
        let weighted = |octave: Octave| {
            let weight = unit(self.size as f32 / octave.frequency - MIN_SQUARE);
            (weight > 0.0).then(|| octave.scaled(DEVIATION * weight))
        };
        octaves(self.octaves, 2 * self.seed + component).into_iter().filter_map(weighted).collect()
    }

    /// Returns the length of piece that follows an octave's bumps. A chord of the length c on a wave of the height h
    /// and the wavelength λ strays h (2π c / λ)² / 8 from it.
    fn piece_for(self, octave: Octave) -> f64 {
        let wavelength = SQUARES_PER_WAVE * self.size / f64::from(octave.frequency);
        let height = self.amount * f64::from(octave.amplitude);
        (wavelength / TAU * (8.0 * TOLERANCE / height).sqrt()).max(MIN_PIECE)
    }

    /// Returns the rough outline, which does not overlap itself.
    pub(super) fn apply(self, outline: Outline, budget: &Budget) -> Result<Outline> {
        let noise = [0, 1].map(|component| self.octaves(component));
        let Some(piece) = noise[0].iter().map(|&octave| self.piece_for(octave)).reduce(f64::min) else {
            return Ok(outline);
        };
        // Noise in a length that is a whole number of pieces must not add a piece.
        let pieces_in =
            |from: Point, to: Point| (from.distance_squared(to).sqrt() / piece - 1e-4).ceil().max(1.0);
        let count: f64 = outline.lines().map(|line| pieces_in(line.p0, line.p1)).sum();
        budget.limits().edges.check(count, || "the count of edges in the rough outline".into())?;
        let per_point = rates::OUTLINE_POINT + rates::NOISE_OCTAVE_POINT * (2 * noise[0].len());
        budget.meter(per_point * count, ROUGHENING)?;

        let mut contours = Vec::with_capacity(outline.contours.len());
        for contour in &outline.contours {
            let mut points = Vec::new();
            for (&[x0, y0], &[x1, y1]) in contour.iter().zip(contour.iter().cycle().skip(1)) {
                let pieces = pieces_in(Point::new(x0, y0), Point::new(x1, y1));
                let (dx, dy) = ((x1 - x0) / pieces, (y1 - y0) / pieces);
                points.extend((0..pieces as u32).map(f64::from).map(|done| [x0 + dx * done, y0 + dy * done]));
            }
            self.displace(&noise, &mut points);
            contours.push(points);
        }
        Outline { contours }.untangled(budget)
    }

    fn displace(self, noise: &[Vec<Octave>; 2], points: &mut [[f64; 2]]) {
        let [xs, ys]: [Vec<f32>; 2] =
            [0, 1].map(|axis| points.iter().map(|point| (point[axis] / self.size) as f32).collect());
        let [across, down] = noise.each_ref().map(|octaves| {
            let mut sums = vec![0.0; points.len()];
            for &octave in octaves {
                let places = sums.iter_mut().zip(xs.iter().zip(&ys));
                vectorised!(for (sum, (&x, &y)) in places {
                    *sum += octave.at(x, y);
                });
            }
            sums
        });
        for (point, (dx, dy)) in points.iter_mut().zip(across.into_iter().zip(down)) {
            let scale = self.amount / f64::from((1.0 + dx * dx + dy * dy).sqrt());
            *point = [point[0] + f64::from(dx) * scale, point[1] + f64::from(dy) * scale];
        }
    }
}
