//! Measures how well text stands out from what really lies round it.
//!
//! At points round each letter's edge, the finished picture is read at three depths inside and three outside:
//!
//! ```text
//!        letter   |   surroundings
//!      x   x   x  |  x    x      x
//!                edge
//! ```
//!
//! A point's contrast is the best WCAG ratio, (lighter + 0.05) / (darker + 0.05), between a luminance inside and one
//! outside, so a stroke or a shadow counts. A letter takes a middle value of its points' contrasts, and the layer
//! takes the contrast of its weaker letters.

use kurbo::Line;

use crate::cpu::simd::{max, min};
use crate::display::LayerRecord;
use crate::error::Result;
use crate::geometry::{Point, Region, Vec2};
use crate::mask::Edges;
use crate::paint::{Rgba, luminance};
use crate::picture::Patch;
use crate::text::PlacedOutline;

/// At most this many of a layer's letters are read, evenly spread through the text.
const MAX_LETTERS: usize = 32;
const POINTS_PER_LETTER: usize = 12;

/// The picture is read at these distances from the edge. Each is a length in em, and its minimum in pixels.
const INSIDE: [(f64, f64); 3] = [(0.012, 0.8), (0.03, 0.8), (0.055, 0.8)];
const OUTSIDE: [(f64, f64); 3] = [(0.012, 1.2), (0.045, 1.8), (0.1, 2.5)];

/// A letter takes this quantile of its points' contrasts. A plain letter needs contrast along most of its edge, but
/// one with effects may be in relief, which is read from its lit and shaded edges alone.
const PLAIN_LETTER_QUANTILE: f32 = 0.4;
const STYLED_LETTER_QUANTILE: f32 = 0.7;
/// A layer takes this quantile of its letters' contrasts, so that a few weak letters count and a single one does not.
const LAYER_QUANTILE: f32 = 0.12;

/// A pixel with less alpha than this, of 255, depends on what the picture will be laid over, and is not read.
const MIN_ALPHA: u8 = 250;

/// Below this WCAG ratio, a title cannot be read at a glance.
pub(super) const MIN_READABLE_RATIO: f64 = 2.0;

/// The contrast of one text layer.
pub(super) struct Contrast {
    /// This is the WCAG ratio, from 1 to 21.
    pub ratio: f64,
    /// These are the mean luminances of the letters and of their surroundings, from 0 to 1.
    letters: f32,
    surroundings: f32,
}

/// A point on a letter's edge, on the canvas.
struct EdgePoint {
    point: Point,
    /// This unit vector points out of the letter.
    outwards: Vec2,
}

/// The range of the luminances on one side of an edge point.
#[derive(Clone, Copy)]
struct Luminances {
    darkest: f32,
    lightest: f32,
}

fn wcag_ratio(a: f32, b: f32) -> f32 {
    (max(a, b) + 0.05) / (min(a, b) + 0.05)
}

/// Returns the value that has the given share of the positive `values` below it.
fn quantile(values: &mut [f32], share: f32) -> Option<f32> {
    // Positive floats sort as their bits do.
    values.sort_unstable_by_key(|value| value.to_bits());
    values.get((values.len() as f32 * share) as usize).copied()
}

/// Returns points that are evenly spaced round a letter's edge.
fn edge_points(letter: &PlacedOutline) -> Result<Vec<EdgePoint>> {
    let outline = letter.source()?;
    // The Manhattan length spaces the points well enough, and needs no square root.
    let length = |line: Line| (line.p1.x - line.p0.x).abs() + (line.p1.y - line.p0.y).abs();
    let mut perimeter = 0.0;
    outline.for_each_line(|line| perimeter += length(line));
    let spacing = perimeter / POINTS_PER_LETTER as f64;
    // A mirroring transform turns the edges' normals inwards.
    let side = letter.transform.determinant().signum();
    let mut points = Vec::with_capacity(POINTS_PER_LETTER);
    let mut to_next_point = spacing / 2.0;
    outline.for_each_line(|line| {
        while to_next_point < length(line) {
            let drawn = letter.transform * line;
            let normal = Edges::normal(drawn);
            points.push(EdgePoint {
                point: drawn.p0.lerp(drawn.p1, to_next_point / length(line)),
                outwards: normal * (side / normal.hypot2().sqrt()),
            });
            to_next_point += spacing;
        }
        to_next_point -= length(line);
    });
    Ok(points)
}

impl EdgePoint {
    /// Reads the picture inside and outside the edge, at distances outwards in pixels. There is no result if
    /// `pixel_at` cannot give one of the pixels.
    #[inline]
    fn read(
        &self,
        distances: [[f64; 3]; 2],
        pixel_at: impl Fn(Point) -> Option<[u8; 4]>,
    ) -> Option<[Luminances; 2]> {
        let mut sides = [Luminances { darkest: 1.0, lightest: 0.0 }; 2];
        let mut is_readable = true;
        // No step here branches on a pixel, so that the waits for memory overlap.
        for (side, distances) in sides.iter_mut().zip(distances) {
            for distance in distances {
                let pixel = pixel_at(self.point + self.outwards * distance);
                let light = luminance(pixel.unwrap_or_default());
                side.darkest = min(side.darkest, light);
                side.lightest = max(side.lightest, light);
                is_readable &= pixel.is_some();
            }
        }
        is_readable.then_some(sides)
    }
}

impl Contrast {
    /// Returns a region that holds all the pixels that are read for a layer.
    pub fn region(layer: &LayerRecord) -> Region {
        let (ems, pixels) = OUTSIDE[OUTSIDE.len() - 1];
        let reach = layer.text.as_ref().map_or(0.0, |text| (ems * text.size).max(pixels) + 1.0);
        layer.item.bounds.shape.inflate(reach)
    }

    /// A layer has no contrast if it has no letters, or if most of them lie on transparency or off the canvas.
    pub fn of(layer: &LayerRecord, picture: &Patch) -> Result<Option<Self>> {
        Self::read(layer, picture, |pixel| (pixel[3] >= MIN_ALPHA).then_some(pixel))
    }

    /// Measures the contrast that the layer would have with white behind the picture.
    pub fn on_white(layer: &LayerRecord, picture: &Patch) -> Result<Option<Self>> {
        Self::read(layer, picture, |pixel| Some(pixel.map(|level| level.saturating_add(255 - pixel[3]))))
    }

    /// `as_seen` turns a premultiplied pixel into the colour that a viewer sees, if that colour is known.
    fn read(
        layer: &LayerRecord,
        picture: &Patch,
        as_seen: impl Fn([u8; 4]) -> Option<[u8; 4]>,
    ) -> Result<Option<Self>> {
        if !layer.item.bounds.shape.overlaps(picture.region) {
            return Ok(None);
        }
        let Some(text) = &layer.text else { return Ok(None) };
        let is_plain = layer.item.stylings().all(|styling| styling.effects.is_empty());
        let letter_quantile = if is_plain { PLAIN_LETTER_QUANTILE } else { STYLED_LETTER_QUANTILE };
        let in_pixels = |(ems, pixels): (f64, f64)| (ems * text.size).max(pixels);
        let distances = [INSIDE.map(|distance| -in_pixels(distance)), OUTSIDE.map(in_pixels)];
        let pixel_under = picture.pixel_under();

        let letters: Vec<_> = text.outlines.iter().filter(|placed| placed.is_letter).collect();
        let sampled = letters.iter().step_by(letters.len().div_ceil(MAX_LETTERS).max(1));
        let sampled_count = sampled.len();
        let mut of_letters = Vec::new();
        let mut of_points = Vec::with_capacity(POINTS_PER_LETTER);
        let mut inside_sum = 0.0;
        let mut outside_sum = 0.0;
        let mut terms = 0.0;
        for letter in sampled {
            let points = edge_points(letter)?;
            of_points.clear();
            for point in &points {
                let sides = point.read(distances, |point| pixel_under(point).and_then(&as_seen));
                let Some([inside, outside]) = sides else { continue };
                inside_sum = inside_sum + inside.darkest + inside.lightest;
                outside_sum = outside_sum + outside.darkest + outside.lightest;
                terms += 2.0;
                let dark_on_light = wcag_ratio(inside.darkest, outside.lightest);
                let light_on_dark = wcag_ratio(inside.lightest, outside.darkest);
                of_points.push(max(dark_on_light, light_on_dark));
            }
            // A letter counts if three quarters of its points could be read, and a layer if half of its letters count.
            if of_points.len() * 4 >= points.len() * 3 {
                of_letters.extend(quantile(&mut of_points, letter_quantile));
            }
        }
        if of_letters.len() * 2 < sampled_count {
            return Ok(None);
        }
        Ok(quantile(&mut of_letters, LAYER_QUANTILE).map(|ratio| Self {
            ratio: ratio.into(),
            letters: inside_sum / terms,
            surroundings: outside_sum / terms,
        }))
    }

    /// Chooses black or white for a scrim. If both can reach the `wanted` ratio, light surroundings get lighter and
    /// dark ones darker. Otherwise the colour that stands out more from the letters is chosen.
    pub fn scrim_color(&self, wanted: f64) -> Rgba {
        let on_black = wcag_ratio(self.letters, 0.0);
        let on_white = wcag_ratio(self.letters, 1.0);
        let both_suffice = f64::from(on_black.min(on_white)) >= wanted;
        let is_white = if both_suffice { self.surroundings > self.letters } else { on_white > on_black };
        if is_white { [1.0; 4] } else { [0.0, 0.0, 0.0, 1.0] }
    }
}
