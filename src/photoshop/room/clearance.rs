//! How far a text's lines could reach to either side, at each height round its old words.
//!
//! Line space is cut into thin *bands* along the lines. Each band keeps only the nearest obstacle on either side of
//! the old words' middle, which is all that a rectangle round those words can meet.
//!
//! ```text
//!        |-----------------|          ##
//!    ### |-----------------------| #######
//!    ####|--- OLD WORDS -------| ##########
//!    ### |-----------------------| #######
//!      =======================================      a band that is blocked above or below the words ends the search
//! ```

use std::ops::Range;

use super::old_words::OldWords;
use crate::geometry::{Affine, Point, Rect};

/// A band is this many em high, unless that would be under a pixel and a half, or make more than so many bands.
const BAND_IN_EM: f64 = 1.0 / 12.0;
const MIN_BAND: f64 = 1.5;
const MAX_BANDS: f64 = 240.0;
/// The old ink's top and bottom are often only the tips of a few letters, which the bounds of a neighbouring line may
/// overlap. A rectangle need not be clear for this many em of each.
const TIPS_IN_EM: f64 = 0.15;

/// What stops a line.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Obstacle {
    /// Nothing does, as far as the search looks.
    None,
    /// The side of the canvas, or of a mask.
    Border,
    Edge,
    Words,
}

/// The clear stretch of one band, or the stretch that several bands have in common.
#[derive(Clone, Copy)]
pub(super) struct Gap {
    pub start: f64,
    pub end: f64,
    /// What lies before the start, and after the end.
    pub obstacles: [Obstacle; 2],
}

pub(super) struct Clearance<'a> {
    old: &'a OldWords,
    window: Rect,
    band_height: f64,
    bands: Vec<Gap>,
    /// The bands that the bodies of the old letters lie in. There is at least one.
    core: Range<usize>,
}

impl Gap {
    fn intersect(mut self, other: Self) -> Self {
        if other.start > self.start {
            self.start = other.start;
            self.obstacles[0] = other.obstacles[0];
        }
        if other.end < self.end {
            self.end = other.end;
            self.obstacles[1] = other.obstacles[1];
        }
        self
    }
}

impl<'a> Clearance<'a> {
    /// Starts with all of `window` clear.
    pub fn new(old: &'a OldWords, window: Rect) -> Self {
        let band_height = (BAND_IN_EM * old.em).max(MIN_BAND).max(window.height() / MAX_BANDS);
        let count = (window.height() / band_height) as usize + 1;
        let band_of = |y: f64| (((y - window.y0) / band_height) as usize).min(count - 1);
        let tips = (TIPS_IN_EM * old.em).min(old.ink.height() / 4.0);
        let clear = Gap { start: window.x0, end: window.x1, obstacles: [Obstacle::None; 2] };
        let core = band_of(old.ink.y0 + tips)..band_of(old.ink.y1 - tips) + 1;
        Self { old, window, band_height, bands: vec![clear; count], core }
    }

    /// Adds one point of an obstacle. What lay among the old letters does not count, since they touched it.
    pub fn add(&mut self, point: Point, obstacle: Obstacle) {
        if !self.window.contains(point) {
            return;
        }
        let ink = self.old.ink;
        let index = ((point.y - self.window.y0) / self.band_height) as usize;
        if self.core.contains(&index) && ink.x0 < point.x && point.x < ink.x1 {
            return;
        }
        let band = &mut self.bands[index];
        if point.x < ink.center().x {
            if point.x > band.start {
                band.start = point.x;
                band.obstacles[0] = obstacle;
            }
        } else if point.x < band.end {
            band.end = point.x;
            band.obstacles[1] = obstacle;
        }
    }

    /// Adds the sides of a rectangle that `to_canvas` takes to the canvas. Returns how many points that took.
    pub fn add_outline(&mut self, rect: Rect, to_canvas: Affine, obstacle: Obstacle) -> usize {
        const MAX_POINTS_PER_SIDE: f64 = 4096.0;
        let map = self.old.from_canvas * to_canvas;
        // Only the part in the window matters. Any new sides that this cut makes lie outside the window.
        let near = map.inverse().transform_rect_bbox(self.window.inflate(1.0, 1.0));
        if !rect.overlaps(near) {
            return 1;
        }
        let Rect { x0, y0, x1, y1 } = rect.intersect(near);
        let corners =
            [(x0, y0), (x1, y0), (x1, y1), (x0, y1), (x0, y0)].map(|corner| map * Point::from(corner));
        let mut total = 0;
        for side in corners.windows(2) {
            let count =
                (2.0 * side[0].distance(side[1]) / self.band_height).min(MAX_POINTS_PER_SIDE) as usize + 1;
            for step in 0..count {
                self.add(side[0].lerp(side[1], step as f64 / count as f64), obstacle);
            }
            total += count;
        }
        total
    }

    /// Keeps the text within these `bounds` of the canvas. Where the old words left them, it goes no further.
    pub fn add_bounds(&mut self, bounds: Rect) {
        self.add_outline(bounds, Affine::IDENTITY, Obstacle::Border);
        let ink = self.old.ink;
        let middle = ink.center();
        let beyond_sides = [
            (ink.x0, middle.y),
            (ink.x1, middle.y),
            (middle.x, ink.y0 - self.band_height),
            (middle.x, ink.y1 + self.band_height),
        ];
        for point in beyond_sides.map(Point::from) {
            if !bounds.contains(self.old.to_canvas * point) {
                self.add(point, Obstacle::Border);
            }
        }
    }

    /// Returns the clear stretch that the old lines themselves lie in.
    pub fn along_lines(&self) -> Gap {
        let core = &self.bands[self.core.clone()];
        core.iter().copied().fold(core[0], Gap::intersect)
    }

    /// Lists each height that a clear rectangle round the old words can reach up to, nearest first, with the stretch
    /// that is clear all the way there. The list is never empty.
    pub fn upwards(&self) -> Vec<(f64, Gap)> {
        self.outwards(self.core.start, (0..self.core.start).rev().collect(), 0.0)
    }

    /// Lists the same for the depths that it can reach down to.
    pub fn downwards(&self) -> Vec<(f64, Gap)> {
        self.outwards(self.core.end - 1, (self.core.end..self.bands.len()).collect(), 1.0)
    }

    /// `far_side` is 0 for a band's top, and 1 for its bottom.
    fn outwards(&self, last_of_core: usize, indices: Vec<usize>, far_side: f64) -> Vec<(f64, Gap)> {
        let y_of = |index: usize| self.window.y0 + (index as f64 + far_side) * self.band_height;
        let mut gap = self.along_lines();
        let mut steps = vec![(y_of(last_of_core), gap)];
        for index in indices {
            gap = gap.intersect(self.bands[index]);
            if gap.start > self.old.ink.x0 || gap.end < self.old.ink.x1 {
                break;
            }
            steps.push((y_of(index), gap));
        }
        steps
    }
}
