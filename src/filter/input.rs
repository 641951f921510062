//! The pixels that a kernel reads, and what lies beyond their sides.

use super::color_pass::packed;
use crate::geometry::{Region, Vec2};
use crate::paint::PaintContext;
use crate::picture::{Canvas, Patch, mirrored_index};

/// What lies beyond the sides of the pixels that are filtered.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Edge {
    /// Nothing does, and the result may spread there, as it does round text.
    Open,
    /// The same, but the sides are a picture layer's, at which the squares of a mosaic stop.
    Framed,
    /// The pixels go on in mirror image, so that an opaque background stays opaque.
    Mirrored,
}

pub(super) struct Input<'a> {
    /// These hold all that lies within the kernel's radius of the wanted pixels. So a side that the kernel can reach
    /// is a true side, and has the `edge`.
    pub pixels: Patch,
    pub edge: Edge,
    /// Its box is the layer's frame.
    pub paints: PaintContext<'a>,
    /// This is the layer's corner on the canvas, in whole pixels. The kernel's coordinates count from there.
    pub corner: Vec2,
}

/// An offset, as whole pixels and the fractions that remain.
#[derive(Clone, Copy)]
struct Shift {
    columns: i32,
    rows: i32,
    across: f32,
    down: f32,
}

impl Shift {
    fn new(offset: Vec2) -> Self {
        let whole = offset.floor();
        let rest = offset - whole;
        Self { columns: whole.x as i32, rows: whole.y as i32, across: rest.x as f32, down: rest.y as f32 }
    }
}

impl Input<'_> {
    /// Tells whether every pixel is known to be opaque, also beyond the sides.
    pub fn is_opaque(&self) -> bool {
        self.edge == Edge::Mirrored && self.pixels.picture.known_opaque()
    }

    /// Returns any pixel, also beyond the sides.
    #[inline]
    fn pixel(&self, x: i32, y: i32) -> [u8; 4] {
        let region = self.pixels.region;
        let (column, row) = (x - region.x0, y - region.y0);
        if (column as usize) < region.width() && (row as usize) < region.height() {
            self.pixels.picture.row(row as usize)[column as usize]
        } else if self.edge == Edge::Mirrored {
            self.pixels.picture.row(mirrored_index(row, region.height()))
                [mirrored_index(column, region.width())]
        } else {
            [0; 4]
        }
    }

    /// Returns the premultiplied levels that land on the pixel (x, y) when the input is moved `by` some pixels. They
    /// are interpolated bilinearly.
    pub fn moved(&self, x: i32, y: i32, by: Vec2) -> [f32; 4] {
        self.shifted(x, y, Shift::new(-by))
    }

    /// Writes the pixels that land on `out`, a run that starts at (x, y), when the input is moved `by` some pixels.
    pub fn move_run(&self, x: i32, y: i32, by: Vec2, out: &mut [[u8; 4]]) {
        let shift = Shift::new(-by);
        let is_whole = shift.across == 0.0 && shift.down == 0.0;
        for (x, out) in (x..).zip(out) {
            *out = if is_whole {
                self.pixel(x + shift.columns, y + shift.rows)
            } else {
                packed(self.shifted(x, y, shift))
            };
        }
    }

    /// Returns the levels that lie at a `Shift` from the pixel (x, y).
    #[inline]
    fn shifted(&self, x: i32, y: i32, Shift { columns, rows, across, down }: Shift) -> [f32; 4] {
        let (x, y) = (x + columns, y + rows);
        let mix = |from: [f32; 4], to: [f32; 4], share: f32| -> [f32; 4] {
            std::array::from_fn(|channel| from[channel] + (to[channel] - from[channel]) * share)
        };
        let along = |y: i32| {
            let left = self.pixel(x, y).map(f32::from);
            if across == 0.0 { left } else { mix(left, self.pixel(x + 1, y).map(f32::from), across) }
        };
        if down == 0.0 { along(y) } else { mix(along(y), along(y + 1), down) }
    }

    /// Makes the pixels of `want`, which lies within the input's own, by calling `write(y, input, output)` on each row.
    /// The result counts as opaque if the input does and `keeps_alpha` is set.
    pub fn map_rows(&self, want: Region, keeps_alpha: bool, write: &RowWriter<'_>) -> Patch {
        let skipped = (want.x0 - self.pixels.region.x0) as usize;
        let is_opaque = keeps_alpha && self.pixels.picture.known_opaque();
        let write_row =
            |y: i32, out: &mut [[u8; 4]]| write(y, &self.pixels.row(y)[skipped..][..out.len()], out);
        Canvas::from_rows(want, is_opaque, write_row).finish()
    }
}

type RowWriter<'a> = dyn Fn(i32, &[[u8; 4]], &mut [[u8; 4]]) + Sync + 'a;

/// Moves a region's sides outwards by so many pixels across and down. An empty region stays empty.
pub(super) fn grown(region: Region, by: Vec2) -> Region {
    if region.is_empty() { region } else { Region::around(region.rect().inflate(by.x, by.y)) }
}
