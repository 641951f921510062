//! Gradients that are placed as Photoshop places them: along the chord through the middle of their box.

use crate::geometry::{Affine, Size, Vec2, direction};
use crate::keys::{Dimension, keywords};

keywords! {
    /// How a gradient's colours are laid out.
    GradientShape, "gradient shape" {
        /// From one side to the other.
        Linear = "linear",
        /// From the middle to both sides.
        Reflected = "reflected",
        /// From the middle outwards, in circles.
        Radial = "radial",
        /// From the middle outwards, in squares with a corner at the angle.
        Diamond = "diamond",
        /// Clockwise round the middle: Photoshop's Angle.
        Conic = "conic",
    }
}

#[derive(Clone, Debug)]
pub(super) struct Chord {
    pub shape: GradientShape,
    pub angle: f64,
    pub scale: f64,
    /// In widths and heights of the box.
    pub offset: Vec2,
    pub outset: Dimension,
    /// Canvas pixels to a scene pixel. The ends lie on whole ones.
    pub pixel: f64,
}

impl Chord {
    /// From a box's coordinates to ones in which the colours run from the origin to (1, 0), and that length in pixels.
    pub fn to_unit(&self, size: Size, em: f64) -> (Affine, f64) {
        let outset = Vec2::splat(self.outset.at(em));
        let (start, end) = self.ends((size.to_vec2() + 2.0 * outset) / self.pixel);
        let run = if start == end { direction(self.angle) } else { end - start } * self.pixel;
        // Photoshop takes a pixel's colour from its top left corner.
        let origin = (start + Vec2::splat(0.5)) * self.pixel - outset;
        (Affine::new([run.x, run.y, -run.y, run.x, origin.x, origin.y]).inverse(), run.hypot())
    }

    fn ends(&self, size: Vec2) -> (Vec2, Vec2) {
        // What a rounded offset or scale may fall short of a whole pixel.
        const SLACK: f64 = 0.01;
        let floor = |point: Vec2| (point + Vec2::splat(SLACK)).floor();
        let (way, is_linear) = (direction(self.angle), self.shape == GradientShape::Linear);
        let half = way * (size.x / way.x.abs()).min(size.y / way.y.abs()) / 2.0;
        let shift = floor(Vec2::new(self.offset.x * size.x, self.offset.y * size.y));
        let middle = floor(size / 2.0);
        let (start, end) =
            (if is_linear { floor(size / 2.0 - half) } else { middle }, floor(size / 2.0 + half));
        if self.scale == 1.0 {
            return (start + shift, end + shift);
        }
        let reach = (end - start) * self.scale * if is_linear { 0.5 } else { 1.0 };
        let [x, y] = [reach.x, reach.y].map(|part| (part + SLACK.copysign(part)).trunc());
        let (middle, reach) = (middle + shift, Vec2::new(x, y));
        (if is_linear { middle - reach } else { middle }, middle + reach)
    }
}
