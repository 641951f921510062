//! Where a layer's points go.

use std::sync::Arc;

use super::homography::Homography;
use super::patch::Patch;
use crate::budget::Budget;
use crate::error::Result;
use crate::geometry::{Affine, Point, Rect, Vec2, axis_scales, enclosing};
use crate::mask::{FLATNESS, Outline};

/// A rectangle is sampled in this many steps each way.
const STEPS: usize = 12;
/// An edge is halved at most this many times.
const DEEPEST: u32 = 12;
/// An edge longer than this on the canvas is halved before it is judged straight, for it may bend both ways.
const LONG_EDGE: f64 = 24.0;

#[derive(Clone)]
pub(crate) enum Map {
    Affine(Affine),
    /// In the order in which they act.
    Steps(Arc<[Step]>),
}

#[derive(Clone)]
pub(crate) enum Step {
    Projective(Homography),
    Warp(Arc<Patch>),
}

/// What a map does to the surroundings of the points in a rectangle.
#[derive(Clone, Copy)]
pub(crate) struct Distortion {
    /// The most that it enlarges each axis.
    pub zoom: Vec2,
    /// Whether anywhere keeps its sense of rotation, and whether anywhere is mirrored. With both it folds over.
    keeps: bool,
    mirrors: bool,
}

impl Distortion {
    /// Whether it leaves no area.
    pub fn flattens(self) -> bool {
        !self.keeps && !self.mirrors
    }
}

impl Map {
    /// This, and then `outer`.
    pub fn then(&self, outer: &Self) -> Self {
        if let (Self::Affine(inner), Self::Affine(outer)) = (self, outer) {
            return Self::Affine(*outer * *inner);
        }
        let mut steps = self.steps();
        for step in outer.steps() {
            match (steps.last_mut(), step) {
                (Some(Step::Projective(inner)), Step::Projective(outer)) => *inner = outer * *inner,
                (_, step) => steps.push(step),
            }
        }
        Self::Steps(steps.into())
    }

    fn steps(&self) -> Vec<Step> {
        match self {
            Self::Affine(affine) => vec![Step::Projective((*affine).into())],
            Self::Steps(steps) => steps.to_vec(),
        }
    }

    pub fn affine(&self) -> Option<Affine> {
        if let Self::Affine(affine) = self { Some(*affine) } else { None }
    }

    /// `None` if it has a warp in it.
    pub(super) fn projective(&self) -> Option<Homography> {
        match self {
            Self::Affine(affine) => Some((*affine).into()),
            Self::Steps(steps) => {
                if let [Step::Projective(only)] = steps[..] {
                    Some(only)
                } else {
                    None
                }
            }
        }
    }

    /// What it costs to map one point.
    pub fn work(&self) -> f64 {
        if let Self::Steps(steps) = self { 20.0 * steps.len() as f64 } else { 2.0 }
    }

    pub fn apply(&self, point: Point) -> Point {
        match self {
            Self::Affine(affine) => *affine * point,
            Self::Steps(steps) => steps.iter().fold(point, |point, step| step.apply(point)),
        }
    }

    /// Whether all of a rectangle stays in front of the camera.
    pub fn sees(&self, rect: Rect) -> bool {
        let Self::Steps(steps) = self else { return true };
        let follow = |point: Point, step: &Step| match step {
            Step::Projective(homography) if !homography.sees(point) => None,
            _ => Some(step.apply(point)),
        };
        samples(rect, STEPS).all(|point| steps.iter().try_fold(point, follow).is_some())
    }

    /// About where a rectangle goes. Between its samples, a warp may reach a little farther.
    pub fn bounds(&self, rect: Rect) -> Rect {
        let mapped = || {
            samples(rect, STEPS).map(|point| self.apply(point)).map(|point| Rect::from_points(point, point))
        };
        self.affine()
            .map_or_else(|| enclosing(mapped()).unwrap_or(rect), |affine| affine.transform_rect_bbox(rect))
    }

    pub fn distortion(&self, rect: Rect) -> Distortion {
        let at = |point: Point| {
            self.affine().unwrap_or_else(|| self.tangent(point, rect.size().max_side().max(1.0) * 1e-4))
        };
        let mut all = Distortion { zoom: Vec2::ZERO, keeps: false, mirrors: false };
        for tangent in samples(rect, if self.affine().is_some() { 0 } else { STEPS }).map(at) {
            let (zoom, area) = (axis_scales(tangent), tangent.determinant());
            all.zoom = Vec2::new(all.zoom.x.max(zoom.x), all.zoom.y.max(zoom.y));
            // Less than this is rounding.
            let least = 1e-7 * zoom.hypot2().max(1e-6);
            (all.keeps, all.mirrors) = (all.keeps || area > least, all.mirrors || area < -least);
        }
        all
    }

    /// What it does to small steps from `point`, with that point's own image as the translation.
    pub(super) fn tangent(&self, point: Point, step: f64) -> Affine {
        let image = self.apply(point);
        let [across, down] = [(step, 0.0), (0.0, step)].map(|by| (self.apply(point + by) - image) / step);
        Affine::new([across.x, across.y, down.x, down.y, image.x, image.y])
    }

    /// The contours as they land, with edges divided where they bend. They may overlap and run either way.
    pub fn contours(&self, outline: &Outline, zoom: Vec2, budget: &Budget) -> Result<Outline> {
        if self.projective().is_some() {
            budget.meter(outline.point_count() as f64 * self.work(), WARPING)?;
            return Ok(outline.map(|point| self.apply(point)));
        }
        let mut contours = Vec::with_capacity(outline.contours.len());
        for contour in outline.contours.iter().filter(|contour| !contour.is_empty()) {
            let mut points = Vec::with_capacity(contour.len() * 2);
            let mapped = |&[x, y]: &[f64; 2]| (Point::new(x, y), self.apply(Point::new(x, y)));
            let mut from = mapped(&contour[contour.len() - 1]);
            for chunk in contour.chunks(64) {
                let before = points.len();
                for to in chunk.iter().map(mapped) {
                    let run = to.0 - from.0;
                    let is_long = (run.x * zoom.x).abs() + (run.y * zoom.y).abs() > LONG_EDGE;
                    self.divide(
                        std::mem::replace(&mut from, to),
                        to,
                        if is_long { 0 } else { 2 },
                        &mut points,
                    );
                }
                budget.meter((points.len() - before) as f64 * 3.0 * self.work(), WARPING)?;
            }
            contours.push(points);
        }
        Ok(Outline { contours })
    }

    /// An outline that does not overlap itself, as it lands. It lies where `distortion` was measured.
    pub fn outline(&self, outline: &Outline, distortion: Distortion, budget: &Budget) -> Result<Outline> {
        let mapped = self.contours(outline, distortion.zoom, budget)?;
        match distortion {
            Distortion { mirrors: false, .. } => Ok(mapped),
            Distortion { keeps: false, .. } => Ok(mapped.reversed()),
            _ => mapped.united_within(budget),
        }
    }

    pub fn rectangle(&self, rect: Rect, budget: &Budget) -> Result<Outline> {
        self.outline(&Outline::rectangle(rect), self.distortion(rect), budget)
    }

    /// Adds the points after `from`, up to `to`. Each is a point and its image. Depths under 2 are always divided.
    fn divide(&self, from: (Point, Point), to: (Point, Point), depth: u32, points: &mut Vec<[f64; 2]>) {
        let middle = from.0.midpoint(to.0);
        let (image, chord) = (self.apply(middle), to.1 - from.1);
        let strays = chord.cross(image - from.1).powi(2) > (2.0 * FLATNESS).powi(2) * chord.hypot2();
        if depth < 2 || (strays && depth < DEEPEST) {
            self.divide(from, (middle, image), depth + 1, points);
            self.divide((middle, image), to, depth + 1, points);
        } else {
            points.push([to.1.x, to.1.y]);
        }
    }
}

const WARPING: &str = "warping outlines";

impl Step {
    #[inline]
    fn apply(&self, point: Point) -> Point {
        match self {
            Self::Projective(homography) => homography.apply(point),
            Self::Warp(patch) => patch.apply(point),
        }
    }
}

/// An even grid of points over a rectangle, sides included.
pub(super) fn samples(rect: Rect, steps: usize) -> impl Iterator<Item = Point> {
    let part = move |step: usize| step as f64 / steps.max(1) as f64;
    (0..=steps).flat_map(move |row| {
        (0..=steps).map(move |column| {
            rect.origin() + Vec2::new(rect.width() * part(column), rect.height() * part(row))
        })
    })
}

impl Default for Map {
    fn default() -> Self {
        Affine::IDENTITY.into()
    }
}

impl From<Affine> for Map {
    fn from(affine: Affine) -> Self {
        Self::Affine(affine)
    }
}

impl From<Homography> for Map {
    fn from(homography: Homography) -> Self {
        Self::Steps([Step::Projective(homography)].into())
    }
}

impl From<Patch> for Map {
    fn from(patch: Patch) -> Self {
        Self::Steps([Step::Warp(patch.into())].into())
    }
}
