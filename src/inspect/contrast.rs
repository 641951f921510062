//! How well text stands out from what really lies round it.
//!
//! At points round each letter's edge, the finished picture is read a little inside and a little outside.
//! The best WCAG ratio across the edge is that point's contrast, so a stroke or a shadow counts. A letter
//! takes a middle value of its points, and the layer takes that of its weaker letters.

use kurbo::Line;

use crate::cpu::simd::{max, min};
use crate::display::LayerRecord;
use crate::error::Result;
use crate::geometry::{Point, Region, Vec2};
use crate::mask::Edges;
use crate::paint::{Rgba, luminance};
use crate::picture::Patch;
use crate::text::PlacedOutline;

const LETTERS: usize = 32;
const POINTS: usize = 12;
/// How far from the edge the picture is read: so many em, but at least so many pixels.
const INSIDE: [(f64, f64); 3] = [(0.012, 0.8), (0.03, 0.8), (0.055, 0.8)];
const OUTSIDE: [(f64, f64); 3] = [(0.012, 1.2), (0.045, 1.8), (0.1, 2.5)];

/// Below this, a title cannot be read at a glance.
pub(super) const READABLE: f64 = 2.0;

pub(super) struct Contrast {
    pub ratio: f64,
    /// The mean luminance of the letters, and of their surroundings.
    letters: f32,
    surroundings: f32,
}

fn ratio(a: f32, b: f32) -> f32 {
    (max(a, b) + 0.05) / (min(a, b) + 0.05)
}

fn percentile(values: &mut [f32], part: f32) -> Option<f32> {
    // Positive floats sort as their bits do.
    values.sort_unstable_by_key(|value| value.to_bits());
    values.get((values.len() as f32 * part) as usize).copied()
}

/// For a spread of the letters, points evenly round each one's edge, with the unit vector that points out of
/// it there.
fn edge_samples(outlines: &[PlacedOutline]) -> Result<Vec<Vec<(Point, Vec2)>>> {
    let letters: Vec<_> = outlines.iter().filter(|placed| placed.is_letter).collect();
    let sample = |letter: &&PlacedOutline| {
        let outline = letter.source()?;
        let length = |line: Line| (line.p1.x - line.p0.x).abs() + (line.p1.y - line.p0.y).abs();
        let mut perimeter = 0.0;
        outline.for_each_line(|line| perimeter += length(line));
        let step = perimeter / POINTS as f64;
        let (mut samples, mut ahead) = (Vec::with_capacity(POINTS), step / 2.0);
        let side = letter.transform.determinant().signum();
        outline.for_each_line(|line| {
            while ahead < length(line) {
                let drawn = letter.transform * line;
                let out = Edges::normal(drawn);
                samples.push((
                    drawn.p0.lerp(drawn.p1, ahead / length(line)),
                    out * (side / out.hypot2().sqrt()),
                ));
                ahead += step;
            }
            ahead -= length(line);
        });
        Ok(samples)
    };
    letters.iter().step_by(letters.len().div_ceil(LETTERS).max(1)).map(sample).collect()
}

impl Contrast {
    /// Around all the pixels that are read for an item.
    pub fn region(layer: &LayerRecord) -> Region {
        let (ems, pixels) = OUTSIDE[OUTSIDE.len() - 1];
        layer
            .item
            .bounds
            .shape
            .inflate(layer.text.as_ref().map_or(0.0, |text| (ems * text.size).max(pixels) + 1.0))
    }

    /// `None` if the layer has no letters, or if what is round most is see-through or off the canvas.
    pub fn of(layer: &LayerRecord, picture: &Patch) -> Result<Option<Self>> {
        Self::read(layer, picture, |pixel| (pixel[3] >= 250).then_some(pixel))
    }

    /// As it would be with white behind the picture.
    pub fn on_white(layer: &LayerRecord, picture: &Patch) -> Result<Option<Self>> {
        Self::read(layer, picture, |pixel| Some(pixel.map(|level| level.saturating_add(!pixel[3]))))
    }

    fn read(
        layer: &LayerRecord,
        picture: &Patch,
        seen: impl Fn([u8; 4]) -> Option<[u8; 4]>,
    ) -> Result<Option<Self>> {
        if !layer.item.bounds.shape.overlaps(picture.region) {
            return Ok(None);
        }
        let Some(text) = &layer.text else { return Ok(None) };
        // Relief is read from its lit and shaded edges alone, and plain letters need most of theirs.
        let enough = if layer.item.stylings().all(|styling| styling.effects.is_empty()) { 0.4 } else { 0.7 };
        let (mut letters, mut sums) = (Vec::new(), [0.0; 3]);
        let sampled = edge_samples(&text.outlines)?;
        let depth = |(ems, pixels): (f64, f64)| (ems * text.size).max(pixels);
        let depths = [INSIDE.map(|inside| -depth(inside)), OUTSIDE.map(depth)];
        let (pixel_under, mut contrasts) = (picture.pixel_under(), Vec::with_capacity(POINTS));
        for samples in &sampled {
            contrasts.clear();
            for &(point, out) in samples {
                // No step here branches on a pixel, so that the waits for memory overlap.
                let (mut ranges, mut is_seen) = ([(1f32, 0f32); 2], true);
                for ((darkest, lightest), depths) in ranges.iter_mut().zip(depths) {
                    for depth in depths {
                        let pixel = pixel_under(point + out * depth).and_then(&seen);
                        let light = luminance(pixel.unwrap_or_default());
                        (*darkest, *lightest) = (min(*darkest, light), max(*lightest, light));
                        is_seen &= pixel.is_some();
                    }
                }
                if is_seen {
                    let [inside, outside] = ranges;
                    sums = [sums[0] + inside.0 + inside.1, sums[1] + outside.0 + outside.1, sums[2] + 2.0];
                    contrasts.push(max(ratio(inside.0, outside.1), ratio(inside.1, outside.0)));
                }
            }
            if contrasts.len() * 4 >= samples.len() * 3 {
                letters.extend(percentile(&mut contrasts, enough));
            }
        }
        if letters.len() * 2 < sampled.len() {
            return Ok(None);
        }
        Ok(percentile(&mut letters, 0.12).map(|contrast| Self {
            ratio: contrast.into(),
            letters: sums[0] / sums[2],
            surroundings: sums[1] / sums[2],
        }))
    }

    /// Black or white: whichever takes the surroundings further the way they lean, if that can be enough.
    pub fn scrim_color(&self, wanted: f64) -> Rgba {
        let (on_black, on_white) = (ratio(self.letters, 0.0), ratio(self.letters, 1.0));
        let white = if f64::from(on_black.min(on_white)) >= wanted {
            self.surroundings > self.letters
        } else {
            on_white > on_black
        };
        if white { [1.0; 4] } else { [0.0, 0.0, 0.0, 1.0] }
    }
}
