//! The map that takes a layer's points to the canvas, and what it does to rectangles and outlines.
//!
//! A projective map keeps edges straight, so only their ends are mapped. A warp bends them, so each edge is
//! halved until the image of its middle lies within twice [`FLATNESS`] of the chord between the images of its
//! ends.

use std::sync::Arc;

use kurbo::{Line, ParamCurve as _};

use super::homography::Homography;
use super::mesh::Mesh;
use super::patch::Patch;
use super::sheet::{Sheet, without_specks};
use crate::budget::{Budget, rates};
use crate::error::Result;
use crate::geometry::{Affine, Point, Rect, Vec2, axis_scales, enclosing};
use crate::mask::{FLATNESS, Outline};

/// A rectangle is sampled in this many steps each way.
const SAMPLE_STEPS: usize = 12;
/// Halving an edge stops at this depth of recursion.
const MAX_DEPTH: u32 = 12;
/// An edge that is longer than this many pixels on the canvas may bend both ways, and so pass through its own
/// chord's middle.
const LONG_EDGE: f64 = 24.0;
/// Such an edge is always halved this many times before it is judged to be straight.
const FORCED_DEPTH: u32 = 2;
/// Under a mesh, each side of a rectangle is first cut into this many edges.
const SIDE_PIECES: u32 = 32;
const WARPING: &str = "warping outlines";

/// A map from one plane to another.
#[derive(Clone)]
pub(crate) enum Map {
    Affine(Affine),
    /// The steps are listed in the order in which they act.
    Steps(Arc<[Step]>),
}

/// One part of a map that is not affine.
#[derive(Clone)]
pub(crate) enum Step {
    Projective(Homography),
    Warp(Arc<Patch>),
    Mesh(Arc<Mesh>),
}

/// What a map does to the surroundings of the points in a rectangle.
#[derive(Clone, Copy)]
pub(crate) struct Distortion {
    /// The largest factor by which the map enlarges each axis.
    pub zoom: Vec2,
    /// Whether the map keeps the sense of rotation anywhere.
    keeps_sense: bool,
    /// Whether the map mirrors anywhere. A map that also keeps the sense elsewhere folds over.
    mirrors: bool,
}

impl Distortion {
    /// Returns whether the map squashes the rectangle to a line or a point.
    pub fn flattens(self) -> bool {
        !self.keeps_sense && !self.mirrors
    }
}

/// A point of a layer, and where it lands.
#[derive(Clone, Copy)]
struct Mapped {
    point: Point,
    image: Point,
}

impl Map {
    /// Returns the map that applies this one and then `outer`. Neighbouring projective steps are merged.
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

    /// Returns the map as one homography, or `None` if it has a warp in it.
    pub(super) fn projective(&self) -> Option<Homography> {
        match self {
            Self::Affine(affine) => Some((*affine).into()),
            Self::Steps(steps) => match steps[..] {
                [Step::Projective(only)] => Some(only),
                _ => None,
            },
        }
    }

    pub(super) fn has_mesh(&self) -> bool {
        matches!(self, Self::Steps(steps) if steps.iter().any(|step| matches!(step, Step::Mesh(_))))
    }

    /// Returns the work of mapping one point, in about nanoseconds.
    pub fn work(&self) -> f64 {
        if let Self::Steps(steps) = self {
            rates::MAP_STEP_POINT.work * steps.len() as f64
        } else {
            rates::AFFINE_POINT.work
        }
    }

    pub fn apply(&self, point: Point) -> Point {
        match self {
            Self::Affine(affine) => *affine * point,
            Self::Steps(steps) => steps.iter().fold(point, |point, step| step.apply(point)),
        }
    }

    /// Returns whether all of a rectangle stays in front of the camera.
    pub fn sees(&self, rect: Rect) -> bool {
        let Self::Steps(steps) = self else { return true };
        let follow = |point: Point, step: &Step| match step {
            Step::Projective(homography) if !homography.sees(point) => None,
            _ => Some(step.apply(point)),
        };
        samples(rect, SAMPLE_STEPS).all(|point| steps.iter().try_fold(point, follow).is_some())
    }

    /// Returns the bounds of a rectangle's image. They come from samples, and a warp may reach a little
    /// farther between those.
    pub fn bounds(&self, rect: Rect) -> Rect {
        if let Some(affine) = self.affine() {
            return affine.transform_rect_bbox(rect);
        }
        let images = samples(rect, SAMPLE_STEPS).map(|point| self.apply(point));
        enclosing(images.map(|image| Rect::from_points(image, image))).unwrap_or(rect)
    }

    /// Returns how many pixels at most a rectangle's points land from where they would if they moved with its centre.
    pub fn drift(&self, rect: Rect) -> f64 {
        let shift = |point: Point| self.apply(point) - point;
        let of_centre = shift(rect.center());
        samples(rect, SAMPLE_STEPS).map(|point| (shift(point) - of_centre).hypot()).fold(0.0, f64::max)
    }

    /// Measures how the map stretches and mirrors a rectangle, from its Jacobian at a grid of points.
    pub fn distortion(&self, rect: Rect) -> Distortion {
        let affine = self.affine();
        let steps = if affine.is_some() { 0 } else { SAMPLE_STEPS };
        let small_step = rect.size().max_side().max(1.0) * 1e-4;
        let mut all = Distortion { zoom: Vec2::ZERO, keeps_sense: false, mirrors: false };
        for point in samples(rect, steps) {
            let tangent = affine.unwrap_or_else(|| self.tangent(point, small_step));
            let zoom = axis_scales(tangent);
            all.zoom = Vec2::new(all.zoom.x.max(zoom.x), all.zoom.y.max(zoom.y));
            // A determinant that is nearer to zero than this is only rounding.
            let noise = 1e-7 * zoom.hypot2().max(1e-6);
            all.keeps_sense |= tangent.determinant() > noise;
            all.mirrors |= tangent.determinant() < -noise;
        }
        all
    }

    /// Returns the affine map that takes a small offset from `point` to where that offset point lands. Its
    /// matrix is the Jacobian, by finite differences of length `step`.
    pub(super) fn tangent(&self, point: Point, step: f64) -> Affine {
        let image = self.apply(point);
        let [across, down] = [(step, 0.0), (0.0, step)].map(|by| (self.apply(point + by) - image) / step);
        Affine::new([across.x, across.y, down.x, down.y, image.x, image.y])
    }

    /// Maps an outline, and divides its edges where they bend. The new contours may overlap and run either
    /// way. `zoom` is that of the map's [`Distortion`] where the outline lies.
    pub fn contours(&self, outline: &Outline, zoom: Vec2, budget: &Budget) -> Result<Outline> {
        if self.projective().is_some() {
            budget.meter(outline.point_count() as f64 * self.work(), WARPING)?;
            return Ok(outline.map(|point| self.apply(point)));
        }
        let mut contours = Vec::with_capacity(outline.contours.len());
        for contour in outline.contours.iter().filter(|contour| !contour.is_empty()) {
            let mut points = Vec::with_capacity(contour.len() * 2);
            let mapped = |&[x, y]: &[f64; 2]| self.mapped(Point::new(x, y));
            let mut from = mapped(&contour[contour.len() - 1]);
            // The work is paid for a few edges at a time.
            for chunk in contour.chunks(64) {
                let before = points.len();
                for to in chunk.iter().map(mapped) {
                    let edge = to.point - from.point;
                    let is_long = (edge.x * zoom.x).abs() + (edge.y * zoom.y).abs() > LONG_EDGE;
                    let depth = if is_long { 0 } else { FORCED_DEPTH };
                    self.divide(from, to, depth, &mut points);
                    from = to;
                }
                budget.meter(
                    (points.len() - before) as f64 * rates::EVALUATIONS_PER_WARPED_POINT * self.work(),
                    WARPING,
                )?;
            }
            contours.push(points);
        }
        let mapped = Outline { contours };
        Ok(if self.has_mesh() { without_specks(&mapped) } else { mapped })
    }

    /// Maps an outline that does not overlap itself, and returns another such outline in the standard
    /// winding. `distortion` must have been measured where the outline lies.
    pub fn outline(&self, outline: &Outline, distortion: Distortion, budget: &Budget) -> Result<Outline> {
        let mapped = self.contours(outline, distortion.zoom, budget)?;
        match distortion {
            Distortion { mirrors: false, .. } => Ok(mapped),
            Distortion { keeps_sense: false, .. } => Ok(mapped.reversed()),
            _ => mapped.united_within(budget),
        }
    }

    /// Returns the outline of a rectangle's image.
    pub fn rectangle(&self, rect: Rect, budget: &Budget) -> Result<Outline> {
        let mut border = Outline::rectangle(rect);
        let distortion = self.distortion(rect);
        if !self.has_mesh() {
            return self.outline(&border, distortion, budget);
        }
        // A side may bend once for each piece of the mesh, which halving alone would miss.
        let pieces = |side: Line| {
            (0..SIDE_PIECES).map(move |piece| side.eval(f64::from(piece) / f64::from(SIDE_PIECES)))
        };
        border.contours = vec![border.lines().flat_map(pieces).map(|point| [point.x, point.y]).collect()];
        let sheet = Sheet::new(self, rect);
        budget.meter(sheet.cost(self), WARPING)?;
        sheet.outline(&self.contours(&border, distortion.zoom, budget)?, budget)
    }

    fn mapped(&self, point: Point) -> Mapped {
        Mapped { point, image: self.apply(point) }
    }

    /// Appends the points that follow the image of an edge, without its start and with its end.
    fn divide(&self, from: Mapped, to: Mapped, depth: u32, points: &mut Vec<[f64; 2]>) {
        let middle = self.mapped(from.point.midpoint(to.point));
        let chord = to.image - from.image;
        let strays =
            chord.cross(middle.image - from.image).powi(2) > (2.0 * FLATNESS).powi(2) * chord.hypot2();
        if depth < FORCED_DEPTH || (strays && depth < MAX_DEPTH) {
            self.divide(from, middle, depth + 1, points);
            self.divide(middle, to, depth + 1, points);
        } else {
            points.push([to.image.x, to.image.y]);
        }
    }
}

impl Step {
    #[inline]
    fn apply(&self, point: Point) -> Point {
        match self {
            Self::Projective(homography) => homography.apply(point),
            Self::Warp(patch) => patch.apply(point),
            Self::Mesh(mesh) => mesh.apply(point),
        }
    }
}

/// Iterates over an even grid of points on a rectangle, with `steps` steps each way and the sides included.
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

impl From<Mesh> for Map {
    fn from(mesh: Mesh) -> Self {
        Self::Steps([Step::Mesh(mesh.into())].into())
    }
}
