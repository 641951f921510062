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

/// The line that a gradient runs along. It passes through the middle of the box, and ends on the box's sides.
#[derive(Clone, Debug)]
pub(super) struct Chord {
    pub shape: GradientShape,
    /// The line's direction, in degrees clockwise from the right.
    pub angle: f64,
    /// The line's length is multiplied by this.
    pub scale: f64,
    /// The line is moved by these shares of the box's width and height.
    pub offset: Vec2,
    /// The box is first grown by this length on all sides.
    pub outset: Dimension,
    /// A scene's pixel is this many of the canvas's pixels wide. The line's ends lie on whole pixels of the scene.
    pub pixel: f64,
}

impl Chord {
    /// Gives the transform from a box's coordinates to those in which the colours run from the origin to (1, 0), and
    /// the length of that line in pixels.
    pub fn to_unit(&self, size: Size, em: f64) -> (Affine, f64) {
        let outset = Vec2::splat(self.outset.at(em));
        let (start, end) = self.ends((size.to_vec2() + 2.0 * outset) / self.pixel);
        let in_scene = if start == end { direction(self.angle) } else { end - start };
        let run = in_scene * self.pixel;
        // Photoshop takes a pixel's colour from its top left corner.
        let origin = (start + Vec2::splat(0.5)) * self.pixel - outset;
        (Affine::new([run.x, run.y, -run.y, run.x, origin.x, origin.y]).inverse(), run.hypot())
    }

    /// Gives the points at which the colours start and end, in a box of this `size`. All is in the scene's pixels, and
    /// is rounded at the steps at which Photoshop rounds.
    fn ends(&self, size: Vec2) -> (Vec2, Vec2) {
        /// A rounded offset or scale may fall this far short of the whole pixel that it means.
        const SLACK: f64 = 0.01;
        let floor = |point: Vec2| (point + Vec2::splat(SLACK)).floor();
        let way = direction(self.angle);
        let middle_to_side = way * (size.x / way.x.abs()).min(size.y / way.y.abs()) / 2.0;
        let shift = floor(Vec2::new(self.offset.x * size.x, self.offset.y * size.y));

        // A linear gradient spans the whole chord, and the other shapes start from its middle.
        let is_linear = self.shape == GradientShape::Linear;
        let middle = floor(size / 2.0);
        let start = if is_linear { floor(size / 2.0 - middle_to_side) } else { middle };
        let end = floor(size / 2.0 + middle_to_side);
        if self.scale == 1.0 {
            return (start + shift, end + shift);
        }

        let share_past_middle = if is_linear { 0.5 } else { 1.0 };
        let reach = (end - start) * self.scale * share_past_middle;
        let towards_zero = |length: f64| (length + SLACK.copysign(length)).trunc();
        let reach = Vec2::new(towards_zero(reach.x), towards_zero(reach.y));
        let middle = middle + shift;
        let start = if is_linear { middle - reach } else { middle };
        (start, middle + reach)
    }
}
