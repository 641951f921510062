//! Chooses the places at which a text's contrast is read, and reads the picture there.
//!
//! At points round each letter's edge, the finished picture is read at three depths inside and three outside:
//!
//! ```text
//!        letter   |   surroundings
//!      x   x   x  |  x    x      x
//!                edge
//! ```
//!
//! A *quick* probe reads the pixel under each place. A *careful* one interpolates between pixels, so that its reading
//! changes smoothly as the text moves, and it undoes antialiasing, since a thin stem fills no pixel. Where the text's
//! coverage is c, the picture has the colour p = surroundings + c · step. A letter's *step* is found by least squares
//! over all its places, and the true colours at each place are then
//!
//! ```text
//! letter       = p + (1 − c) · step
//! surroundings = p − c · step
//! ```

use kurbo::Line;

use crate::budget;
use crate::cpu::simd::{max, min, unit};
use crate::display::{LayerRecord, TextInfo};
use crate::error::Result;
use crate::geometry::{Point, Region, Vec2};
use crate::mask::{Coverage, Edges, Sample, fill};
use crate::paint::luminance;
use crate::picture::add_weighted;
use crate::text::PlacedOutline;

/// At most this many of a layer's letters are read, evenly spread through the text.
const MAX_LETTERS: usize = 32;
const POINTS_PER_LETTER: usize = 12;
/// Text that may get a scrim has about this many points in all, if that is more. The detail of a photo then averages
/// out, and the scrim keeps its strength as the text moves.
const POINTS_FOR_SCRIM: usize = 768;

/// The picture is read at these distances from the edge. Each is a length in em, and its minimum in pixels.
const INSIDE: [(f64, f64); 3] = [(0.012, 0.8), (0.03, 0.8), (0.055, 0.8)];
const OUTSIDE: [(f64, f64); 3] = [(0.012, 1.2), (0.045, 1.8), (0.1, 2.5)];
/// A careful probe reads this many pixels inside the edge too, which is the middle of a thin stem.
const STEM_DEPTH: f64 = 0.4;
/// Antialiasing is undone in full where the coverage a pixel inside a letter's edge is under this.
const THIN_COVERAGE: f32 = 0.8;
/// The coverage of a letter's places counts as having at least this variance. Less would magnify the background's detail.
const MIN_VARIANCE: f32 = 0.002;
/// Round a small letter, the pixels that are read lie up to this many pixels away.
const SMALL_LETTER_REACH: f64 = 4.0;
/// The ink of at most this many other letters is allowed for there.
const MAX_NEIGHBOURS: usize = 8;

/// A point is hidden where later layers have at least this alpha, of 255.
const MIN_HIDING_ALPHA: u8 = 128;
/// The hidden points of a letter or a text are left out if at least this share of its points remain.
const MIN_SHOWN_SHARE: f64 = 0.25;

/// The places at which one text is read.
pub(super) struct Probe {
    /// Each letter that is read has its points here.
    pub letters: Vec<Vec<EdgePoint>>,
    /// If this is set, later layers hide nearly all of the text, and so the hidden points have been kept.
    pub is_hidden: bool,
    /// These are the distances outwards from the edge in pixels, first those inside and then those outside.
    distances: [[f64; 3]; 2],
}

/// A point on a letter's edge, on the canvas.
pub(super) struct EdgePoint {
    point: Point,
    /// This unit vector points out of the letter.
    outwards: Vec2,
    /// Only a careful probe has this.
    mixing: Option<Mixing>,
}

/// How the letter and its surroundings are mixed at one point.
#[derive(Clone, Copy)]
struct Mixing {
    /// This is the text's coverage at each of [`Probe::mixed_distances`], from 0 to 1.
    coverages: [f32; 4],
    /// This runs from 0, where the letter fills pixels and its colour can be read as it is, to 1.
    thinness: f32,
}

/// The channels of a colour, or of the difference between two, in levels.
type Levels = [f32; 4];

/// The range of the luminances on one side of an edge point.
#[derive(Clone, Copy)]
pub(super) struct Luminances {
    pub darkest: f32,
    pub lightest: f32,
}

impl Luminances {
    const NONE: Self = Self { darkest: 1.0, lightest: 0.0 };

    fn add(&mut self, pixel: [u8; 4]) {
        let light = luminance(pixel);
        self.darkest = min(self.darkest, light);
        self.lightest = max(self.lightest, light);
    }
}

impl Probe {
    /// Returns a region that holds all the pixels that are read for a layer.
    pub fn region(layer: &LayerRecord) -> Region {
        let (ems, pixels) = OUTSIDE[OUTSIDE.len() - 1];
        let reach = layer.text.as_ref().map_or(0.0, |text| (ems * text.size).max(pixels) + 2.0);
        layer.item.bounds.shape.inflate(reach)
    }

    pub fn quick(text: &TextInfo) -> Result<Self> {
        let letters = sampled_letters(text).map(|letter| edge_points(letter, POINTS_PER_LETTER));
        Ok(Self { letters: letters.collect::<Result<_>>()?, is_hidden: false, distances: distances(text) })
    }

    /// `cover` is the alpha of the layers that lie over the text, and `canvas` holds all that will be read.
    pub fn careful(text: &TextInfo, cover: &Coverage, canvas: Region) -> Result<Self> {
        let mut probe = Self { letters: Vec::new(), is_hidden: false, distances: distances(text) };
        let in_all = if text.min_contrast > Some(1.0) { POINTS_FOR_SCRIM } else { 0 };
        let count = POINTS_PER_LETTER.max(in_all / sampled_letters(text).len().max(1));
        for letter in sampled_letters(text) {
            let coverage = coverage_round(letter, text, canvas)?;
            // The planes of a dry run have no samples to read.
            if budget::is_dry_run() {
                probe.letters.clear();
                return Ok(probe);
            }
            let mut points = edge_points(letter, count)?;
            for point in &mut points {
                point.mixing = Some(point.mixing_in(&coverage, probe.mixed_distances()));
            }
            probe.letters.push(points);
        }
        probe.leave_out_hidden(cover);
        Ok(probe)
    }

    pub fn leave_out_hidden(&mut self, cover: &Coverage) {
        let shows = |edge: &EdgePoint| {
            cover.get(edge.point.x.floor() as i32, edge.point.y.floor() as i32) < MIN_HIDING_ALPHA
        };
        let enough_show = |letters: &[Vec<EdgePoint>]| {
            let points = || letters.iter().flatten();
            points().filter(|edge| shows(edge)).count() as f64 >= MIN_SHOWN_SHARE * points().count() as f64
        };
        self.is_hidden = !enough_show(&self.letters);
        if !self.is_hidden {
            self.letters.retain(|points| enough_show(std::slice::from_ref(points)));
            self.letters.iter_mut().for_each(|points| points.retain(shows));
        }
    }

    /// Returns the distances at which antialiasing is undone: the middle of a thin stem, and the places outside.
    fn mixed_distances(&self) -> [f64; 4] {
        let [near, middle, far] = self.distances[1];
        [-STEM_DEPTH, near, middle, far]
    }

    /// Returns the step of the letter that has these points, which is the slope of colour against coverage.
    pub fn step(&self, points: &[EdgePoint], pixel_at: impl Fn(Point) -> Option<[u8; 4]>) -> Levels {
        let mut samples = Vec::new();
        for edge in points {
            let Some(mixing) = edge.mixing else { continue };
            for (distance, coverage) in self.mixed_distances().into_iter().zip(mixing.coverages) {
                samples.extend(interpolated(edge.at(distance), &pixel_at).map(|color| (coverage, color)));
            }
        }
        let count = samples.len().max(1) as f32;
        let mean = samples.iter().map(|(coverage, _)| coverage).sum::<f32>() / count;
        let mut variance = 0.0;
        let mut covariance = [0.0; 4];
        for (coverage, color) in samples {
            let deviation = coverage - mean;
            variance += deviation * deviation / count;
            add_weighted(&mut covariance, color, deviation / count);
        }
        covariance.map(|channel| channel / max(variance, MIN_VARIANCE))
    }

    /// Reads the picture inside and outside the edge at one point of a letter that has this `step`. There is no result
    /// if `pixel_at` cannot give one of the pixels.
    #[inline]
    pub fn read(
        &self,
        edge: &EdgePoint,
        step: Levels,
        pixel_at: impl Fn(Point) -> Option<[u8; 4]>,
    ) -> Option<[Luminances; 2]> {
        if let Some(mixing) = edge.mixing {
            return self.read_carefully(edge, mixing, step, pixel_at);
        }
        let mut sides = [Luminances::NONE; 2];
        let mut is_readable = true;
        // No step here branches on a pixel, so that the waits for memory overlap.
        for (side, distances) in sides.iter_mut().zip(self.distances) {
            for distance in distances {
                let pixel = pixel_at(edge.at(distance));
                side.add(pixel.unwrap_or_default());
                is_readable &= pixel.is_some();
            }
        }
        is_readable.then_some(sides)
    }

    fn read_carefully(
        &self,
        edge: &EdgePoint,
        Mixing { coverages: [in_stem, beside @ ..], thinness }: Mixing,
        step: Levels,
        pixel_at: impl Fn(Point) -> Option<[u8; 4]>,
    ) -> Option<[Luminances; 2]> {
        let color_at = |distance: f64, steps: f32| {
            let mut color = interpolated(edge.at(distance), &pixel_at)?;
            add_weighted(&mut color, step, steps * thinness);
            Some(color.map(|level| u8::from_float(level.clamp(0.0, 255.0))))
        };
        let [mut inside, mut outside] = [Luminances::NONE; 2];
        for distance in self.distances[0] {
            inside.add(color_at(distance, 0.0)?);
        }
        inside.add(color_at(-STEM_DEPTH, 1.0 - in_stem)?);
        for (distance, coverage) in self.distances[1].into_iter().zip(beside) {
            outside.add(color_at(distance, -coverage)?);
        }
        Some([inside, outside])
    }
}

impl EdgePoint {
    /// Returns the place that lies this many pixels outside the edge.
    fn at(&self, distance: f64) -> Point {
        self.point + self.outwards * distance
    }

    /// `letter` is the coverage of this point's letter and of its neighbours.
    fn mixing_in(&self, letter: &Coverage, distances: [f64; 4]) -> Mixing {
        let coverage_at = |distance: f64| -> f32 {
            let level = |centre: Point| letter.get(centre.x.floor() as i32, centre.y.floor() as i32).float();
            neighbours(self.at(distance))
                .into_iter()
                .map(|(centre, weight)| level(centre) / 255.0 * weight)
                .sum()
        };
        let thinness = unit((1.0 - coverage_at(-distances[1])) / (1.0 - THIN_COVERAGE));
        Mixing { coverages: distances.map(coverage_at), thinness }
    }
}

/// Interpolates the picture's colour at a point, if `pixel_at` can give the four pixels round it.
fn interpolated(point: Point, pixel_at: impl Fn(Point) -> Option<[u8; 4]>) -> Option<Levels> {
    let mut color = [0.0; 4];
    for (centre, weight) in neighbours(point) {
        add_weighted(&mut color, pixel_at(centre)?.map(f32::from), weight);
    }
    Some(color)
}

/// Returns the text's coverage on and just round one of its letters, as far as that lies in `canvas`.
fn coverage_round(letter: &PlacedOutline, text: &TextInfo, canvas: Region) -> Result<Coverage> {
    let region = Region::around(letter.bounds).inflate(SMALL_LETTER_REACH).intersect(canvas);
    let is_near =
        |other: &&PlacedOutline| !std::ptr::eq(*other, letter) && other.bounds.overlaps(region.rect());
    let mut coverage = fill(&letter.outline()?.edges(), region);
    for other in text.outlines.iter().filter(is_near).take(MAX_NEIGHBOURS) {
        coverage = coverage.zip(&fill(&other.outline()?.edges(), region), region, u8::saturating_add);
    }
    Ok(coverage)
}

/// Returns the centres of the four pixels round a point, each with its bilinear weight.
fn neighbours(point: Point) -> [(Point, f32); 4] {
    let half = Vec2::new(0.5, 0.5);
    let first = (point - half).floor() + half;
    let (across, down) = ((point.x - first.x) as f32, (point.y - first.y) as f32);
    [
        (first, (1.0 - across) * (1.0 - down)),
        (first + (1.0, 0.0), across * (1.0 - down)),
        (first + (0.0, 1.0), (1.0 - across) * down),
        (first + (1.0, 1.0), across * down),
    ]
}

fn distances(text: &TextInfo) -> [[f64; 3]; 2] {
    let in_pixels = |(ems, pixels): (f64, f64)| (ems * text.size).max(pixels);
    [INSIDE.map(|distance| -in_pixels(distance)), OUTSIDE.map(in_pixels)]
}

fn sampled_letters(text: &TextInfo) -> impl ExactSizeIterator<Item = &PlacedOutline> {
    let letters: Vec<_> = text.outlines.iter().filter(|placed| placed.is_letter).collect();
    let step = letters.len().div_ceil(MAX_LETTERS).max(1);
    letters.into_iter().step_by(step)
}

/// Returns `count` points that are evenly spaced round a letter's edge.
fn edge_points(letter: &PlacedOutline, count: usize) -> Result<Vec<EdgePoint>> {
    let outline = letter.source()?;
    // The Manhattan length spaces the points well enough, and needs no square root.
    let length = |line: Line| (line.p1.x - line.p0.x).abs() + (line.p1.y - line.p0.y).abs();
    let mut perimeter = 0.0;
    outline.for_each_line(|line| perimeter += length(line));
    let spacing = perimeter / count as f64;
    // A mirroring transform turns the edges' normals inwards.
    let side = letter.transform.determinant().signum();
    let mut points = Vec::with_capacity(count);
    let mut to_next_point = spacing / 2.0;
    outline.for_each_line(|line| {
        while to_next_point < length(line) {
            let drawn = letter.transform * line;
            let normal = Edges::normal(drawn);
            points.push(EdgePoint {
                point: drawn.p0.lerp(drawn.p1, to_next_point / length(line)),
                outwards: normal * (side / normal.hypot2().sqrt()),
                mixing: None,
            });
            to_next_point += spacing;
        }
        to_next_point -= length(line);
    });
    Ok(points)
}
