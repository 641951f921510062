//! A long shadow that softens with distance, as the shadow of a broad light does.
//!
//! A point that lies the share u = t / length along the shadow should be blurred by u · blur. A blur whose radius
//! varies is costly, so this interpolates in a stack of blurs: the shadow is blurred at a few fixed radii, and each
//! pixel mixes the two whose radii lie on either side of its own.
//!
//! ```text
//! u          0     0.1      0.25        0.45           0.7               1
//! caster ████├──────┼────────┼───────────┼──────────────┼────────────────┤
//! blur     none    10%      25%         45%            70%             100%
//! ```
//!
//! Two planes are drawn sharp: S, the coverage of the swept caster, and F = S · u. With G the Gaussian of one step,
//!
//! ```text
//! strength = G(S) − fade · G(F)        u ≈ G(F) / G(S)
//! ```
//!
//! The first holds because a blur is linear. The second is a normalised convolution, the mean of u nearby. It gives a
//! value of u also beside the sharp shadow, where the soft one spills over and t has no meaning.
//!
//! The steps go from the widest blur to none. Each refines u wherever it reaches, and replaces the strength wherever
//! u is below the step before. Each works on a plane that is halved as often as its blur allows.

use crate::cpu::simd::{max, unit, vectorised};
use crate::geometry::{Affine, Point, Region};
use crate::mask::{Blur, Coverage, Edges, Field, Sample, Sweep, doubled, fill, multiply};

/// These are the shares of the full blur that are worked out, from the widest.
const STEPS: [f32; 6] = [1.0, 0.7, 0.45, 0.25, 0.1, 0.0];
/// A blur of over twice this many pixels starts from a smaller drawing, so that its margins stay small.
const MAX_FULL_SIZE_BLUR: f64 = 128.0;
/// The widest step gives the only estimate of u so far, so a hundredth of a level of coverage earns it full trust.
const FIRST_TRUST_PER_LEVEL: f32 = 100.0;
/// A narrower step knows u better, and is trusted in full wherever it has 64 levels of coverage.
const TRUST_PER_LEVEL: f32 = 1.0 / 64.0;
/// This many levels keep the division by G(S) finite.
const MIN_COVERAGE: f32 = 1e-3;

/// Returns the shadow's strength in `want`. Every grid is laid out from `anchor`, a whole pixel that moves with the
/// layer, so that a crop has the same pixels as that part of the whole.
pub(super) fn penumbra(
    edges: &Edges,
    sweep: Sweep,
    anchor: Point,
    fade: f64,
    blur: f64,
    want: Region,
) -> Coverage {
    let to_origin = -anchor.to_vec2();
    let edges = edges.transformed(Affine::translate(to_origin));
    from_origin(&edges, sweep, fade as f32, blur, want.shift(to_origin)).relabelled(want)
}

fn from_origin(edges: &Edges, sweep: Sweep, fade: f32, full_blur: f64, want: Region) -> Coverage {
    let blur_of = |step: f32| Blur::new(full_blur * f64::from(step));
    let widest = blur_of(STEPS[0]);
    let mut sharp = SharpShadow::draw(edges, sweep, widest, want);
    let mut stack = BlurStack::start(&sharp, widest, fade, want);
    for pair in STEPS.windows(2) {
        let (wider, step) = (pair[0], pair[1]);
        let blur = blur_of(step);
        if SharpShadow::halvings_for(blur) != sharp.halvings {
            sharp = SharpShadow::draw(edges, sweep, blur, want);
        }
        stack = stack.narrowed(&sharp, blur, wider, step);
    }
    stack.strength.map(want, u8::from_float)
}

/// The planes S and F, in levels.
struct SharpShadow {
    swept: Coverage,
    far: Coverage,
    /// They are drawn at a size that is halved this many times.
    halvings: u32,
}

impl SharpShadow {
    fn halvings_for(blur: Blur) -> u32 {
        (blur.sigma * 2.0 / MAX_FULL_SIZE_BLUR).max(1.0).log2() as u32
    }

    /// Draws all that `blur`, or any narrower blur, needs for the pixels in `want`.
    fn draw(edges: &Edges, sweep: Sweep, blur: Blur, want: Region) -> Self {
        let halvings = Self::halvings_for(blur);
        let scale = 0.5f64.powi(halvings as i32);
        let edges = edges.scaled(scale);
        let sweep = Sweep { length: sweep.length * scale, ..sweep };
        let region = blur.needs(want).scale(scale);

        let swept = fill(&sweep.outline(&edges, region), region);
        // Within the caster u is 0. Behind it, a shadow that fades out entirely has the strength 1 − u.
        let behind = swept.zip(&fill(&edges, region), region, u8::saturating_sub);
        let along =
            sweep.fade(&edges, region, Point::ZERO, 1.0, |_| 1.0).map(region, |strength| 255 - strength);
        Self { swept, far: multiply(&behind, &along), halvings }
    }

    /// Returns G(S) and G(F), halved as often as `blur` allows.
    fn blurred(&self, blur: Blur, want: Region) -> [Field; 2] {
        [&self.swept, &self.far].map(|plane| blur.coarse::<u16, _, _>(plane, self.halvings, want))
    }
}

/// The result of the steps so far.
struct BlurStack {
    /// This is the shadow's strength, in levels.
    strength: Field,
    /// This is the estimate of u, from 0 to 1.
    along: Field,
    /// Both planes cover `want` at a size that is halved this many times.
    halvings: u32,
    want: Region,
    fade: f32,
}

impl BlurStack {
    /// Starts with the widest blur everywhere.
    fn start(sharp: &SharpShadow, blur: Blur, fade: f32, want: Region) -> Self {
        let [swept, far] = sharp.blurred(blur, want);
        let region = swept.region();
        Self {
            strength: swept.zip(&far, region, move |swept, far| swept - far * fade),
            along: swept.zip(&far, region, |swept, far| refined(1.0, swept, far, FIRST_TRUST_PER_LEVEL)),
            halvings: blur.halvings(),
            want,
            fade,
        }
    }

    /// Mixes in the blur of `step`: none of it where u is `wider` or more, and all of it where u is `step` or less.
    fn narrowed(self, sharp: &SharpShadow, blur: Blur, wider: f32, step: f32) -> Self {
        let Self { want, fade, .. } = self;
        let halvings = blur.halvings();
        let [swept, far] = sharp.blurred(blur, want);
        let blurred_row = |y: i32| swept.row(y).iter().zip(far.row(y));
        let mut strength = doubled(self.strength, self.halvings, halvings, want);
        let mut along = doubled(self.along, self.halvings, halvings, want);

        let refine_row = |(): &mut (), y: i32, row: &mut [f32]| {
            vectorised!(for (along, (&swept, &far)) in row.iter_mut().zip(blurred_row(y)) {
                *along = refined(*along, swept, far, TRUST_PER_LEVEL);
            });
        };
        along.update_rows(|| (), refine_row);

        let per_share = 1.0 / (wider - step);
        let mix_row = |(): &mut (), y: i32, row: &mut [f32]| {
            let pixels = row.iter_mut().zip(blurred_row(y)).zip(along.row(y));
            vectorised!(pixels.for_each(move |((level, (swept, far)), along)| {
                *level += (swept - far * fade - *level) * unit((wider - along) * per_share);
            }));
        };
        strength.update_rows(|| (), mix_row);
        Self { strength, along, halvings, want, fade }
    }
}

/// Moves an estimate of u towards G(F) / G(S), the more so the more coverage G(S) has.
#[inline(always)]
fn refined(along: f32, swept: f32, far: f32, trust_per_level: f32) -> f32 {
    along + (far / max(swept, MIN_COVERAGE) - along) * unit(swept * trust_per_level)
}
