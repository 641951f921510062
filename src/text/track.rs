//! The course that lines follow: straight, or round a circle.

use crate::geometry::{Affine, Point, Vec2};
use crate::mask::Outline;

/// Takes lines that were laid out straight to where they are drawn.
#[derive(Clone, Copy, Default)]
pub(super) struct Track {
    /// Lines are circles about this point.
    centre: Option<Point>,
    /// Applied last.
    transform: Affine,
}

impl Track {
    /// Circles on which a line of `width`, at the height `spine`, turns through `degrees`.
    pub fn arc(degrees: f64, width: f64, spine: f64) -> Self {
        let centre = Point::new(width / 2.0, width / degrees.to_radians() + spine);
        Self { centre: Some(centre), ..Self::default() }
    }

    /// The same a quarter turn clockwise, which makes columns of lines.
    pub fn turned(self) -> Self {
        Self { transform: Affine::new([0.0, 1.0, -1.0, 0.0, 0.0, 0.0]) * self.transform, ..self }
    }

    pub fn is_straight(&self) -> bool {
        self.centre.is_none()
    }

    pub fn shift(&mut self, by: Vec2) {
        self.transform = self.transform.then_translate(by);
    }

    /// Where a point would be drawn if the track were straight.
    pub fn unbent(&self, point: Point) -> Point {
        self.transform * point
    }

    /// Moves the surroundings of the point at `x` on a row's spine rigidly to where they are drawn.
    pub fn rigid(&self, x: f64, spine: f64) -> Affine {
        let Some(centre) = self.centre else { return self.transform };
        self.transform
            * Affine::rotate_about((x - centre.x) / (centre.y - spine), centre)
            * Affine::translate((centre.x - x, 0.0))
    }

    /// Bends a shape with its row. It strays from the true curve by at most `tolerance`.
    pub fn bend(&self, straight: &Outline, spine: f64, tolerance: f64) -> Outline {
        const MOST_PARTS: f64 = 512.0;
        let Some(centre) = self.centre else { return straight.transformed(self.transform) };
        let bend_edge = |(&[x0, y0], &[x1, y1]): (&[f64; 2], &[f64; 2])| {
            let turn = ((x1 - x0) / (centre.y - spine)).abs();
            let radius = (centre.y - y0).abs().max((centre.y - y1).abs());
            // An edge bows as part of a circle does, and a slanted one also as a spiral does.
            let bow = turn * (turn * radius / 8.0 + (y1 - y0).abs() / 4.0);
            let parts = (bow / tolerance).sqrt().ceil().clamp(1.0, MOST_PARTS);
            (0..parts as usize).map(move |part| {
                let point = Point::new(x0, y0).lerp(Point::new(x1, y1), part as f64 / parts);
                let Point { x, y } = self.rigid(point.x, spine) * point;
                [x, y]
            })
        };
        let bend_contour = |contour: &Vec<[f64; 2]>| {
            contour.iter().zip(contour.iter().cycle().skip(1)).flat_map(bend_edge).collect()
        };
        Outline { contours: straight.contours.iter().map(bend_contour).collect() }
    }
}
