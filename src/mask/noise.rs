//! Smooth random values in the plane, for patterns and for rough outlines.
//!
//! # Method
//!
//! The method is Perlin's gradient noise. A hash gives each point of a square lattice a random slope g, and here also a
//! random height h, so that the noise is not zero at every lattice point. A point in a square mixes the planes of the
//! square's four corners:
//!
//! ```text
//!    o───────o        noise(p) = Σ weight(p − corner) · (h + g · (p − corner))
//!    │  · p  │
//!    │       │        The weights go by 6t⁵ − 15t⁴ + 10t³ along each axis, so the noise has no creases.
//!    o───────o
//! ```
//!
//! Finer detail comes from adding *octaves*. Each has a lattice half as wide as the one before, turned by another
//! angle, so that no direction stands out and the sum never lines up with itself.
//!
//! # Accuracy
//!
//! The functions use only sums, products and whole numbers, so they give the same bits on every processor. They are
//! written for one point, and vectorise in a loop. A test holds their mean and their deviation to the values here.

/// This is the standard deviation of one octave, whose mean is 0.
const DEVIATION: f32 = 0.2524;
/// The heights at the lattice's points reach this far from 0, which makes the deviation about the same everywhere.
const HEIGHT: f32 = 0.4;
/// Each octave has this share of the amplitude of the one before.
const GAIN: f32 = 0.55;
/// A pattern or a rough outline may have at most this many octaves.
pub(crate) const MAX_OCTAVES: i32 = 8;

/// One lattice of random values.
#[derive(Clone, Copy)]
pub(crate) struct Octave {
    /// The lattice has this many squares to one unit of length.
    pub frequency: f32,
    /// The amplitudes of all the octaves give their sum a standard deviation of 1.
    pub amplitude: f32,
    /// These are the cosine and the sine of the lattice's turn, times the frequency.
    turn: (f32, f32),
    seed: u32,
}

/// Returns the first `count` octaves of the noise that has this `seed`.
pub(crate) fn octaves(count: u32, seed: u32) -> Vec<Octave> {
    /// Each lattice is turned this much farther, as a cosine and a sine. No multiple of the angle is a right angle.
    const TURN: (f32, f32) = (0.8, 0.6);
    let mut all = Vec::new();
    let mut next = Octave { frequency: 1.0, amplitude: 1.0, turn: TURN, seed };
    for _ in 0..count {
        next.seed = scrambled(next.seed.wrapping_add(0x9e37_79b9))[1];
        all.push(next);
        let (cos, sin) = next.turn;
        next.turn = (2.0 * (cos * TURN.0 - sin * TURN.1), 2.0 * (sin * TURN.0 + cos * TURN.1));
        next.frequency *= 2.0;
        next.amplitude *= GAIN;
    }
    let total = all.iter().map(|octave| octave.amplitude * octave.amplitude).sum::<f32>().sqrt();
    all.iter().map(|&octave| Octave { amplitude: octave.amplitude / total, ..octave }).collect()
}

impl Octave {
    /// Multiplies the octave's amplitude.
    pub fn scaled(self, by: f32) -> Self {
        Self { amplitude: self.amplitude * by, ..self }
    }

    /// Takes a step in the plane to the same step in the lattice.
    #[inline(always)]
    pub fn turned(self, x: f32, y: f32) -> (f32, f32) {
        let (cos, sin) = self.turn;
        (x * cos - y * sin, x * sin + y * cos)
    }

    /// Returns the column and the row of the square that holds a point, each with the point's place within that
    /// square, from 0 to 1.
    #[inline(always)]
    pub fn square(self, x: f32, y: f32) -> [(u32, f32); 2] {
        let (x, y) = self.turned(x, y);
        // The seed also shifts the lattice, so that the octaves share no point.
        let shift = |bits: u32| f32::from(bits as u8) / 256.0;
        [split(x + shift(self.seed)), split(y + shift(self.seed >> 8))]
    }

    /// Returns three random numbers for a point of the lattice, each spread evenly from −1 to 1.
    #[inline(always)]
    pub fn random(self, column: u32, row: u32) -> [f32; 3] {
        let place = column.wrapping_mul(0x9e37_79b1) ^ row.wrapping_mul(0x85eb_ca77).wrapping_add(self.seed);
        let [first, second] = scrambled(place);
        let signed = |bits: u32| bits as i32 as f32 * (1.0 / 2_147_483_648.0);
        [signed(first), signed(second), signed(second << 12)]
    }

    /// Returns this octave's part of the noise at a point.
    #[inline(always)]
    pub fn at(self, x: f32, y: f32) -> f32 {
        let [(column, x), (row, y)] = self.square(x, y);
        let (next_column, next_row) = (column.wrapping_add(1), row.wrapping_add(1));
        let above = mix(self.plane(column, row, x, y), self.plane(next_column, row, x - 1.0, y), x);
        let below = mix(
            self.plane(column, next_row, x, y - 1.0),
            self.plane(next_column, next_row, x - 1.0, y - 1.0),
            x,
        );
        mix(above, below, y) * (self.amplitude / DEVIATION)
    }

    /// Returns the height of a lattice point's plane at (x, y) from that point.
    #[inline(always)]
    fn plane(self, column: u32, row: u32, x: f32, y: f32) -> f32 {
        let [slope_x, slope_y, height] = self.random(column, row);
        slope_x * x + slope_y * y + height * HEIGHT
    }
}

/// Mixes two values by Perlin's quintic weight at the place `t`.
#[inline(always)]
fn mix(from: f32, to: f32, t: f32) -> f32 {
    from + (to - from) * (t * t * t * (10.0 + t * (6.0 * t - 15.0)))
}

/// Splits a coordinate within ±2²² into a number for its square, and the fraction that is left.
#[inline(always)]
fn split(coordinate: f32) -> (u32, f32) {
    /// This is 1.5 · 2²³. Floats near it are spaced 1 apart, so adding it rounds. Unlike `floor`, that always vectorises.
    const ROUNDER: f32 = 12_582_912.0;
    let rounded = coordinate - 0.5 + ROUNDER;
    (rounded.to_bits(), coordinate - (rounded - ROUNDER))
}

/// Returns the results of the two rounds of an integer hash. The high bits of each are random.
#[inline(always)]
fn scrambled(bits: u32) -> [u32; 2] {
    let first = (bits ^ bits >> 15).wrapping_mul(0x2c1b_3c6d);
    [first, (first ^ first >> 13).wrapping_mul(0x297a_2d39)]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_octaves_add_up_to_a_mean_of_0_and_a_deviation_of_1() {
        const SIDE: i32 = 150;
        for count in [1, 4] {
            let octaves = octaves(count, 7);
            let at = |index: i32| {
                let (x, y) = ((index % SIDE - 70) as f32 * 1.37, (index / SIDE - 70) as f32 * 1.37);
                f64::from(octaves.iter().map(|octave| octave.at(x, y)).sum::<f32>())
            };
            let mean_of =
                |power| (0..SIDE * SIDE).map(|i| at(i).powi(power)).sum::<f64>() / f64::from(SIDE * SIDE);
            assert!(
                mean_of(1).abs() < 0.03 && (mean_of(2) - 1.0).abs() < 0.04,
                "{} {}",
                mean_of(1),
                mean_of(2)
            );
        }
    }
}
