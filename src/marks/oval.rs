//! The oval on which a ring, a burst and a bubble are built.
//!
//! An ellipse round a line of text is far wider than the line, and has sharp ends. This oval is Fernández-Guasti's
//! squircle, which lies between an ellipse and its rectangle and needs nothing but square roots:
//!
//! ```text
//! x² + y² − k·x²·y² = 1      for x and y in units of the two radii. k is 0 for an ellipse, and 1 for a rectangle.
//! ```

use crate::geometry::{Point, Rect, Size, Vec2, direction, enclosing};

/// No radius is smaller than this many pixels, since points are divided by the radii.
const MIN_RADIUS: f64 = 1e-6;

pub(super) struct Oval {
    pub centre: Point,
    pub radii: Vec2,
    /// This is the k of the formula.
    squareness: f64,
}

impl Oval {
    /// Returns an oval that holds all the rectangles, and touches a corner of one unless it is held out by `min_radius`.
    pub fn around(held: &[Rect], squareness: f64, min_radius: f64) -> Self {
        let bounds = enclosing(held.iter().copied()).unwrap_or_default();
        let half = bounds.size().to_vec2() / 2.0;
        let (short, long) = (half.x.min(half.y), half.x.max(half.y));
        // Both radii exceed the bounds' by about the same length, so a long line gets a blunt oval.
        let margin = 0.6 * (short * (short * long).sqrt()).sqrt();
        let radii = half + Vec2::splat(margin.max(MIN_RADIUS));
        let trial = Self { centre: bounds.center(), radii, squareness };
        let corners =
            held.iter().flat_map(|&Rect { x0, y0, x1, y1 }| [(x0, y0), (x1, y0), (x1, y1), (x0, y1)]);
        let farthest = corners.map(|corner| trial.gauge(corner.into())).fold(0.0, f64::max);
        let radii = (radii * farthest).to_size().max(Size::new(min_radius, min_radius));
        Self { radii: radii.to_vec2() + Vec2::splat(MIN_RADIUS), ..trial }
    }

    /// Returns the factor by which the oval must grow to pass through a point. It is below 1 inside the oval.
    pub fn gauge(&self, point: Point) -> f64 {
        let offset = point - self.centre;
        self.unit_gauge(Vec2::new(offset.x / self.radii.x, offset.y / self.radii.y))
    }

    /// Solves the formula for the factor g at which (x / g, y / g) satisfies it, which is a quadratic in g².
    fn unit_gauge(&self, Vec2 { x, y }: Vec2) -> f64 {
        let sum = x * x + y * y;
        ((sum + (sum * sum - 4.0 * self.squareness * x * x * y * y).max(0.0).sqrt()) / 2.0).sqrt()
    }

    /// Returns a point of the oval, and the unit vector that points outwards there. The angle is in degrees
    /// clockwise from the right, before the oval is stretched to its radii.
    pub fn at(&self, degrees: f64) -> (Point, Vec2) {
        let heading = direction(degrees);
        let Vec2 { x, y } = heading / self.unit_gauge(heading);
        let slope = Vec2::new(
            x * (1.0 - self.squareness * y * y) / self.radii.x,
            y * (1.0 - self.squareness * x * x) / self.radii.y,
        );
        (self.centre + Vec2::new(x * self.radii.x, y * self.radii.y), slope.normalize())
    }

    pub fn short_radius(&self) -> f64 {
        self.radii.x.min(self.radii.y)
    }
}
