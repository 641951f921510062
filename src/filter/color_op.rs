//! The few operations that all colour filters come to. `color_pass` fuses and runs them.

use std::sync::Arc;

use crate::budget::Cost;
use crate::cpu::simd::{max, min, vectorised};
use crate::keys::keywords;
use crate::paint::{Rgba, luma};

/// Linear stages are joined only while no coefficient passes this. Larger ones would cost a float its precision.
const MAX_COEFFICIENT: f32 = 1024.0;

/// Straight red, green and blue, from 0 to 1.
pub(super) type Rgb = [f32; 3];
/// The reds, the greens and the blues of some pixels. The three are equally long.
pub(super) type Planes<'a> = [&'a mut [f32]; 3];

keywords! {
    /// The channels that a curve changes.
    Channel, "channel" {
        Red = "red",
        Green = "green",
        Blue = "blue",
        All = "all",
    }
}

/// A function that needs a pixel's three channels together, and is no matrix.
pub(super) trait ColorFunction: Copy + Send + Sync + 'static {
    /// The result is from 0 to 1. To be vectorised, the function must be `#[inline(always)]`, and must only choose between
    /// values that are worked out already, and never branch.
    fn at(&self, color: Rgb) -> Rgb;
}

/// A colour filter, as a function of a straight colour.
pub(super) enum ColorOp {
    Linear(Linear),
    /// The function changes each channel. Its result is from 0 to 1.
    Curve(Arc<dyn Fn(f32) -> f32 + Send + Sync>),
    /// The function changes each channel in its own way, given its index from 0 for red. Its result is from 0 to 1.
    Curves(Arc<dyn Fn(usize, f32) -> f32 + Send + Sync>),
    /// This runs a [`ColorFunction`] on many pixels.
    Function(Arc<dyn Fn(Planes<'_>) + Send + Sync>),
    /// The function gives a straight colour for the luma, at this cost a call. Its alpha multiplies the pixel's.
    Map(Arc<dyn Fn(f32) -> Rgba + Send + Sync>, Cost),
    Opacity(f32),
}

impl ColorOp {
    /// Makes the filter `channel · gain + offset`.
    pub fn line(gain: f64, offset: f64) -> Self {
        let linear = Linear::of([[gain, 0.0, 0.0], [0.0, gain, 0.0], [0.0, 0.0, gain]]);
        Self::Linear(Linear { offsets: [offset as f32; 3], is_per_channel: true, ..linear })
    }

    /// Makes the filter that goes a `share` of the way from a colour to its product with a matrix.
    pub fn towards(matrix: [[f64; 3]; 3], share: f64) -> Self {
        let entry = |row: usize, column: usize| {
            let identity = f64::from(row == column);
            identity + (matrix[row][column] - identity) * share
        };
        Self::Linear(Linear::of([0, 1, 2].map(|row| [0, 1, 2].map(|column| entry(row, column)))))
    }

    /// Makes the filter whose `rows` each give a channel: its shares of red, green and blue, and then an offset.
    pub fn mixing(rows: [[f64; 4]; 3]) -> Self {
        let linear = Linear::of(rows.map(|[red, green, blue, _]| [red, green, blue]));
        Self::Linear(Linear { offsets: rows.map(|[.., offset]| offset as f32), ..linear })
    }

    /// Makes the filter that passes one channel, or all, through a `curve`.
    pub fn curve(channel: Channel, curve: Arc<dyn Fn(f32) -> f32 + Send + Sync>) -> Self {
        if channel == Channel::All {
            return Self::Curve(curve);
        }
        Self::Curves(Arc::new(
            move |index, value| if index == channel as usize { curve(value) } else { value },
        ))
    }

    pub fn function(function: impl ColorFunction) -> Self {
        Self::Function(Arc::new(move |[red, green, blue]| {
            vectorised!({
                // The compiler keeps a copy in registers, since it knows that the pixels do not overlap that.
                let copy = function;
                for ((r, g), b) in red.iter_mut().zip(green).zip(blue) {
                    [*r, *g, *b] = copy.at([*r, *g, *b]);
                }
            });
        }))
    }

    /// Tells whether each channel of the result depends on that channel alone.
    pub fn is_per_channel(&self) -> bool {
        matches!(self, Self::Curve(_) | Self::Curves(_) | Self::Linear(Linear { is_per_channel: true, .. }))
    }

    /// Filters one colour. Only the making of tables calls this.
    pub fn at(&self, [r, g, b, alpha]: Rgba) -> Rgba {
        let ([r, g, b], opacity) = match self {
            Self::Linear(linear) => (linear.at([r, g, b]), 1.0),
            Self::Curve(curve) if r == g && g == b => ([curve(r); 3], 1.0),
            Self::Curve(curve) => ([curve(r), curve(g), curve(b)], 1.0),
            Self::Curves(curves) => ([curves(0, r), curves(1, g), curves(2, b)], 1.0),
            Self::Function(function) => {
                let mut planes = [[r], [g], [b]];
                function(planes.each_mut().map(|plane| &mut plane[..]));
                (planes.map(|[channel]| channel), 1.0)
            }
            Self::Map(map, _) => {
                let [r, g, b, opacity] = map(luma([r, g, b]));
                ([r, g, b], opacity)
            }
            Self::Opacity(opacity) => ([r, g, b], *opacity),
        };
        [r, g, b, alpha * opacity]
    }
}

/// The function `clamp(rows · colour + offsets, low, high)`.
#[derive(Clone, Copy)]
pub(super) struct Linear {
    rows: [[f32; 3]; 3],
    offsets: [f32; 3],
    low: f32,
    high: f32,
    /// If this is set, all channels have the same gain and offset, and do not mix.
    is_per_channel: bool,
}

impl Linear {
    fn of(rows: [[f64; 3]; 3]) -> Self {
        let rows = rows.map(|row| row.map(|entry| entry as f32));
        Self { rows, offsets: [0.0; 3], low: 0.0, high: 1.0, is_per_channel: false }
    }

    #[inline(always)]
    pub fn at(&self, color: [f32; 3]) -> [f32; 3] {
        [self.channel(0, color), self.channel(1, color), self.channel(2, color)]
    }

    #[inline(always)]
    fn channel(&self, index: usize, color: [f32; 3]) -> f32 {
        min(max(dot(self.rows[index], color) + self.offsets[index], self.low), self.high)
    }

    /// Tells whether any colour passes the bounds, by more than the rounding of the coefficients.
    fn clamps(&self) -> bool {
        const SLACK: f32 = 1e-5;
        self.rows.iter().zip(self.offsets).any(|(row, offset)| {
            let lowest = offset + row.iter().map(|entry| entry.min(0.0)).sum::<f32>();
            let highest = offset + row.iter().map(|entry| entry.max(0.0)).sum::<f32>();
            lowest < self.low - SLACK || highest > self.high + SLACK
        })
    }

    /// Returns the one function that does this and then `next`, if there is one.
    pub fn then(&self, next: &Self) -> Option<Self> {
        let (low, high) = if next.is_per_channel {
            let [from, to] = [self.low, self.high].map(|bound| next.channel(0, [bound; 3]));
            (min(from, to), max(from, to))
        } else if self.clamps() {
            return None;
        } else {
            (next.low, next.high)
        };
        let column = |index: usize| self.rows.map(|row| row[index]);
        let rows = next.rows.map(|row| [0, 1, 2].map(|index| dot(row, column(index))));
        let offsets = [0, 1, 2].map(|index| dot(next.rows[index], self.offsets) + next.offsets[index]);
        let is_precise = rows.as_flattened().iter().all(|entry| entry.abs() <= MAX_COEFFICIENT);
        is_precise.then_some(Self { rows, offsets, low, high, is_per_channel: false })
    }
}

#[inline(always)]
pub(super) fn dot(a: [f32; 3], b: [f32; 3]) -> f32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}
