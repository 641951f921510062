//! Smooths the creases of a round bevel.
//!
//! Heights that go by the distance to the edge have a crease wherever two edges are equally near: down the middle of a
//! stroke, and inwards from each corner. One wide blur would remove those, and the bevel's crisp edge with them. So
//! the heights pass through ever wider blurs, each of which is mixed in only where the edge is a few of its sigmas away:
//!
//! ```text
//!        ╱╲                 ╭╮
//!       ╱  ╲      ──▶      ╱  ╲         A crease at the depth d is blurred with a sigma of about d / 2.
//!   ___╱    ╲___       ___╱    ╲___
//! ```

use crate::cpu::simd::{max, unit};
use crate::geometry::Region;
use crate::mask::{Blur, Field};

/// The widest blur has a sigma of this share of the slope's width. Each of the others has half that of the next.
const MAX_SIGMA_PER_WIDTH: f64 = 0.25;
/// No sigma is larger than this many pixels. That leaves no crease to see, and bounds how far the heights are read.
const MAX_SIGMA: f64 = 64.0;
/// A blur with a sigma of this many pixels is left out, since every bevel is blurred by about as much already. One of
/// twice that sigma is mixed in fully.
const MIN_SIGMA: f64 = 1.5;
/// A blur is mixed in fully where the edge is this many of its sigmas away.
const FULL_DEPTH: f64 = 2.5;

/// The blurs for a slope of this width in pixels. A width of 0 has none.
#[derive(Clone, Copy)]
pub(super) struct CreaseSmoothing(pub f64);

impl CreaseSmoothing {
    /// Lists the blurs, the widest first.
    fn blurs(self) -> impl Iterator<Item = Blur> {
        let sigmas = std::iter::successors(Some(MAX_SIGMA.min(self.0 * MAX_SIGMA_PER_WIDTH)), |sigma| {
            Some(sigma / 2.0)
        });
        sigmas.take_while(|&sigma| sigma > MIN_SIGMA).map(|sigma| Blur::new(2.0 * sigma).magnified())
    }

    /// Returns how many pixels away the heights still affect the result.
    pub fn radius(self) -> f64 {
        self.blurs().map(|blur| blur.radius().ceil()).sum()
    }

    /// Returns how many pixels farther the foot of the slope shows, which is three sigmas of all the blurs together.
    pub fn spread(self) -> f64 {
        3.0 * self.blurs().map(|blur| blur.sigma * blur.sigma).sum::<f64>().sqrt()
    }

    /// Returns the smoothed heights in `want`. The `heights` are those of the round profile, from −1 to 1, and must
    /// cover `want` and [`Self::radius`] round it.
    pub fn apply(self, mut heights: Field, want: Region) -> Field {
        let mut margin = self.radius();
        for blur in Vec::from_iter(self.blurs()).into_iter().rev() {
            margin -= blur.radius().ceil();
            let region = want.inflate(margin);
            let strength = (blur.sigma / MIN_SIGMA - 1.0).min(1.0) as f32;
            let per_width = (self.0 / (FULL_DEPTH * blur.sigma)) as f32;
            heights =
                heights.zip(&blur.apply_to_field(&heights, region), region, move |sharp, blurred: f32| {
                    // The profile's inverse gives the depth, as a share of the slope's width.
                    let share = unit(per_width * (1.0 - max(1.0 - blurred.abs(), 0.0).sqrt()));
                    sharp + (blurred - sharp) * strength * share * share * (3.0 - 2.0 * share)
                });
        }
        heights
    }
}
