//! Displacement by a paint: `result(p) = input(p − amount · share(p))`, interpolated bilinearly.
//!
//! The share runs from −1 where the paint's luma is 0, through 0 at the level 128, to 1 at 255. It fades to 0 with the
//! paint's alpha.

use super::color_pass::levels;
use super::declare::{Kernel, Step, filter};
use super::input::{Edge, Input};
use crate::budget::{self, rates};
use crate::error::{Error, Result};
use crate::geometry::{Region, Vec2};
use crate::keys::Offset;
use crate::paint::{Fill, luma};
use crate::picture::{Canvas, Patch};

/// This level moves nothing.
const MID_GRAY: f32 = 128.0;

filter! {
    /// Moves each pixel by the brightness of a paint, for ripples and rough edges.
    "displace" {
        /// The paint, which spans the layer. Mid grey moves nothing.
        by(): Fill,
        /// How far white moves a pixel, across and down. Black moves it by the opposite.
        amount(): Offset = "10 10",
    }
}

impl Params {
    fn step(self) -> Result<Step> {
        let by = self
            .by
            .ok_or_else(|| Error::invalid("displace needs \"by\", the paint that moves the pixels"))?;
        Ok(Step::unless(self.amount == Vec2::ZERO, Displacement { by, amount: self.amount }))
    }
}

struct Displacement {
    by: Fill,
    amount: Vec2,
}

impl Kernel for Displacement {
    fn radius(&self) -> Vec2 {
        Vec2::new(self.amount.x.abs(), self.amount.y.abs())
    }

    fn spread(&self, _: Edge) -> Vec2 {
        self.radius()
    }

    fn spans_frame(&self) -> bool {
        true
    }

    fn apply(&self, input: &Input<'_>, want: Region) -> Result<Patch> {
        let on_canvas = want.shift(input.corner);
        let paint = input.paints.source(&self.by, on_canvas)?.to_canvas(on_canvas).finish();
        let paint = Patch { region: want, ..paint };
        budget::charge(rates::DISPLACED_PIXEL * want.area());
        let write_row = |y: i32, out: &mut [[u8; 4]]| {
            // Neighbours under one colour of the paint move together, as all of a row does under level stripes.
            let mut start = 0;
            for run in paint.row(y).chunk_by(|a, b| a == b) {
                let [r, g, b, alpha] = levels(run[0]);
                let above_gray = luma([r, g, b]) - MID_GRAY * alpha / 255.0;
                let share = above_gray / if above_gray > 0.0 { 255.0 - MID_GRAY } else { MID_GRAY };
                let by = self.amount * f64::from(share.clamp(-1.0, 1.0));
                input.move_run(want.x0 + start as i32, y, by, &mut out[start..][..run.len()]);
                start += run.len();
            }
        };
        Ok(Canvas::from_rows(want, input.is_opaque(), write_row).finish())
    }
}
