//! What a shadow covers beside its shape.

use fearless_simd::prelude::*;
use fearless_simd::u8x32;

use super::plane::{Coverage, Sample};
use crate::cpu::simd::{each_bit, level};

/// How much `swept` covers of the part of each pixel that `shape` leaves. A shadow painted through this
/// cannot peep out along the edge that faces the light.
pub(crate) fn beyond(mut swept: Coverage, shape: &Coverage) -> Coverage {
    const RUN: usize = 32;
    let (region, both) = (swept.region(), swept.region().intersect(shape.region()));
    let share = |swept: u8, shape: u8| match shape {
        255 => 255,
        _ => u8::from_float((swept.float() - shape.float()) * 255.0 / (255.0 - shape.float())),
    };
    swept.update_rows(
        || (),
        |(), y, row| {
            if !both.rows().contains(&y) {
                return;
            }
            let (runs, rest) = row[(both.x0 - region.x0) as usize..][..both.width()].as_chunks_mut::<RUN>();
            let (shapes, last) = shape.samples_from(both.x0, y)[..both.width()].as_chunks::<RUN>();
            fearless_simd::dispatch!(level(), simd => for (run, levels) in runs.iter_mut().zip(shapes) {
                let (shape, full) = (u8x32::load_array(simd, *levels), u8x32::splat(simd, 255));
                let swept = shape.simd_eq(full).select(full, u8x32::load_array(simd, *run));
                swept.store_slice(run);
                // Away from the shape, and deep in the shadow, nothing changes.
                for x in each_bit((shape.simd_ne(0) & swept.simd_ne(full)).to_bitmask()) {
                    run[x] = share(run[x], levels[x]);
                }
            });
            let covered = rest.iter_mut().zip(last).filter(|(_, shape)| **shape > 0);
            covered.for_each(|(swept, &shape)| *swept = share(*swept, shape));
        },
    );
    swept
}
