//! The coverage of a shadow beside the shape that casts it.
//!
//! A swept shape includes the shape itself, so along the edge that faces the light both cover the same part
//! of a pixel. If the two were composited as independent coverages, a fringe of shadow would show there. This
//! kernel gives the shadow's share of only the part of the pixel that the shape leaves free:
//!
//! ```text
//! beyond = (swept − shape) / (1 − shape)
//! ```
//!
//! The compositor multiplies that share by 1 − shape again, which gives the exact area.

use fearless_simd::prelude::*;
use fearless_simd::u8x32;

use super::plane::{Coverage, Sample};
use crate::cpu::simd::{each_bit, level};

/// Returns how much `swept` covers of the part of each pixel that `shape` leaves. A pixel that the shape
/// covers wholly counts as wholly in shadow.
pub(crate) fn beyond(mut swept: Coverage, shape: &Coverage) -> Coverage {
    let region = swept.region();
    let shared = region.intersect(shape.region());
    swept.update_rows(
        || (),
        |(), y, row| {
            if shared.rows().contains(&y) {
                let swept_row = &mut row[(shared.x0 - region.x0) as usize..][..shared.width()];
                convert_row(swept_row, &shape.samples_from(shared.x0, y)[..shared.width()]);
            }
        },
    );
    swept
}

#[inline(always)]
fn convert_row(swept: &mut [u8], shape: &[u8]) {
    const LANES: usize = 32;
    let (swept_runs, swept_rest) = swept.as_chunks_mut::<LANES>();
    let (shape_runs, shape_rest) = shape.as_chunks::<LANES>();
    fearless_simd::dispatch!(level(), simd => for (swept_run, shape_run) in swept_runs.iter_mut().zip(shape_runs) {
        let full = u8x32::splat(simd, 255);
        let shape = u8x32::load_array(simd, *shape_run);
        let swept = shape.simd_eq(full).select(full, u8x32::load_array(simd, *swept_run));
        swept.store_slice(swept_run);
        // Away from the shape and deep in the shadow the formula changes nothing, so few pixels need a division.
        for x in each_bit((shape.simd_ne(0) & swept.simd_ne(full)).to_bitmask()) {
            swept_run[x] = share_beyond(swept_run[x], shape_run[x]);
        }
    });
    for (swept, &shape) in swept_rest.iter_mut().zip(shape_rest) {
        if shape > 0 {
            *swept = share_beyond(*swept, shape);
        }
    }
}

#[inline(always)]
fn share_beyond(swept: u8, shape: u8) -> u8 {
    if shape == 255 {
        return 255;
    }
    u8::from_float((swept.float() - shape.float()) * 255.0 / (255.0 - shape.float()))
}
