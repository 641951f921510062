//! Where a pattern lies on the canvas.

use super::{Pattern, PatternFill};
use crate::deform::Inverse;
use crate::geometry::{Affine, Point, Rect, Region, Vec2, axis_scales, denoised, rotation};
use crate::paint::block::{LANES, Lanes, lanes};
use crate::paint::fill::ReferenceBox;

/// A feature counts as at least this many pixels across. One that small has long since faded into the mean colour.
const MIN_SIZE: f64 = 1e-3;

/// Takes pixels to a pattern's unit space.
pub(super) struct Placement {
    /// Pixels are counted from this one, at the box's corner. A layer that moves by whole pixels thus gets the same
    /// floats, and so does any part of it that is drawn alone.
    pub anchor: (i32, i32),
    /// This takes the canvas back to the layer, if the layer is warped or in perspective.
    inverse: Option<Inverse>,
    /// This takes the result of `inverse`, or else a point that is counted from the anchor, to unit space.
    to_unit: Affine,
    /// A feature is this many pixels across in its narrowest direction, where the layer's geometry makes it largest.
    pub feature: f32,
}

/// One coordinate of unit space, for the pixels of a block.
pub(super) struct Coordinate {
    /// This is its value at each pixel's centre.
    pub at: Lanes,
    /// It changes by this much from one pixel to the next on the right.
    pub across: Lanes,
    /// It changes by this much from one pixel to the next below.
    pub down: Lanes,
}

/// A block's pixels in unit space.
pub(super) struct Points {
    pub u: Coordinate,
    pub v: Coordinate,
}

impl Placement {
    /// Places a pattern in a box. The result is valid only in `region`.
    pub fn new(fill: &PatternFill, ReferenceBox { rect, map }: &ReferenceBox, region: Region) -> Self {
        let mut origin =
            rect.origin() + Vec2::new(fill.offset.x * rect.width(), fill.offset.y * rect.height());
        let mut size = Vec2::new(fill.size.x.max(MIN_SIZE), fill.size.y.max(MIN_SIZE));
        if fill.pattern == Pattern::Rays {
            origin += rect.size().to_vec2() / 2.0;
            size = Vec2::splat(1.0);
        }
        let to_layer = Affine::translate(origin.to_vec2())
            * rotation(fill.angle, Point::ZERO)
            * Affine::scale_non_uniform(size.x, size.y);
        let corner = denoised(map.apply(rect.origin()).to_vec2()).floor();
        let corner = Region::around(Rect::from_origin_size(corner.to_point(), (1.0, 1.0)));
        let anchor = (corner.x0, corner.y0);
        let Some(to_canvas) = map.affine() else {
            let zoom = map.distortion(*rect).zoom.to_size().max_side();
            return Self {
                anchor,
                inverse: Some(Inverse::new(map, *rect, region)),
                to_unit: to_layer.inverse(),
                feature: (size.to_size().min_side() * zoom) as f32,
            };
        };
        let from_anchor = (to_canvas * to_layer).then_translate(-corner.rect().origin().to_vec2());
        let from_anchor = from_anchor.with_translation(denoised(from_anchor.translation()));
        let feature = axis_scales(from_anchor).to_size().min_side() as f32;
        Self { anchor, inverse: None, to_unit: from_anchor.inverse(), feature }
    }

    pub fn is_warped(&self) -> bool {
        self.inverse.is_some()
    }

    /// Returns the points of a block of pixels that are `step` apart. The first is `step` times (x, y) from the anchor.
    #[inline(always)]
    pub fn centres(&self, x: i32, y: i32, step: i32) -> (Lanes, Lanes) {
        if let Some(inverse) = &self.inverse {
            return self.unwarped(inverse, x, y, step);
        }
        let start = self.to_unit * Point::new(0.5, f64::from(y * step) + 0.5);
        let [u_per_x, v_per_x, ..] = self.to_unit.as_coeffs();
        let columns = lanes(|i| ((x + i as i32) * step) as f32);
        (
            lanes(|i| start.x as f32 + u_per_x as f32 * columns[i]),
            lanes(|i| start.y as f32 + v_per_x as f32 * columns[i]),
        )
    }

    #[inline(never)]
    fn unwarped(&self, inverse: &Inverse, x: i32, y: i32, step: i32) -> (Lanes, Lanes) {
        let centre = |count: i32, anchor: i32| f64::from(count * step + anchor) + 0.5;
        let points: [Point; LANES] = std::array::from_fn(|i| {
            let pixel = Point::new(centre(x + i as i32, self.anchor.0), centre(y, self.anchor.1));
            self.to_unit * inverse.apply(pixel)
        });
        (lanes(|i| points[i].x as f32), lanes(|i| points[i].y as f32))
    }

    /// Returns the block of pixels that starts at (x, y) from the anchor.
    #[inline(always)]
    pub fn points(&self, x: i32, y: i32) -> Points {
        let (u, v) = self.centres(x, y, 1);
        let Some(inverse) = &self.inverse else {
            let [u_across, v_across, u_down, v_down, ..] = self.to_unit.as_coeffs();
            return Points {
                u: Coordinate { at: u, across: [u_across as f32; LANES], down: [u_down as f32; LANES] },
                v: Coordinate { at: v, across: [v_across as f32; LANES], down: [v_down as f32; LANES] },
            };
        };
        let (right, below) = (self.unwarped(inverse, x + 1, y, 1), self.unwarped(inverse, x, y + 1, 1));
        let coordinate = |at: Lanes, right: Lanes, below: Lanes| Coordinate {
            at,
            across: lanes(|i| right[i] - at[i]),
            down: lanes(|i| below[i] - at[i]),
        };
        Points { u: coordinate(u, right.0, below.0), v: coordinate(v, right.1, below.1) }
    }
}

impl Coordinate {
    /// Returns how much the coordinate changes over the pixel `i`, in the direction in which it changes most.
    #[inline(always)]
    pub fn span(&self, i: usize) -> f32 {
        length(self.across[i], self.down[i])
    }
}

impl Points {
    /// Returns how much a value changes over the pixel `i`, given its slopes along u and along v.
    #[inline(always)]
    pub fn span_of(&self, i: usize, per_u: f32, per_v: f32) -> f32 {
        let Self { u, v } = self;
        length(per_u * u.across[i] + per_v * v.across[i], per_u * u.down[i] + per_v * v.down[i])
    }
}

/// Returns a vector's length. Unlike `hypot`, this vectorises, and gives the same bits everywhere.
#[inline(always)]
pub(super) fn length(x: f32, y: f32) -> f32 {
    (x * x + y * y).sqrt()
}
