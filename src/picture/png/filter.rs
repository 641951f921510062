//! Each row as it is, or as its differences from Paeth's prediction.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x32};

const NONE: u8 = 0;
const PAETH: u8 = 4;
const RUN: usize = 32;
/// How far `write` may store past the end of a line.
pub(super) const OVERRUN: usize = RUN;

#[inline(always)]
fn gap<S: Simd>(a: u8x32<S>, b: u8x32<S>) -> u8x32<S> {
    a.max(b) - a.min(b)
}

/// Of the three neighbours, the one that is nearest to left + above − corner.
#[inline(always)]
fn predicted<S: Simd>(left: u8x32<S>, above: u8x32<S>, corner: u8x32<S>) -> u8x32<S> {
    let (from_left, from_above) = (gap(above, corner), gap(left, corner));
    let nearer = from_left.simd_le(from_above).select(left, above);
    // Only a corner that lies between the two can be nearest.
    let is_outside = corner.simd_le(left.min(above)) | corner.simd_ge(left.max(above));
    let is_farther = from_left.min(from_above).simd_le(gap(from_left, from_above));
    (is_outside | is_farther).select(nearer, corner)
}

/// A run from `start`, and the run a pixel to its left. Both are zero outside the row.
#[inline(always)]
fn runs<S: Simd>(simd: S, row: &[u8], start: usize) -> [u8x32<S>; 2] {
    let mut padded;
    let both = match row.get(start.wrapping_sub(4)..).and_then(<[u8]>::first_chunk::<{ RUN + 4 }>) {
        Some(both) => both,
        None => {
            padded = [0; RUN + 4];
            let on_row = &row[start.saturating_sub(4).min(row.len())..row.len().min(start + RUN)];
            padded[4 - start.min(4)..][..on_row.len()].copy_from_slice(on_row);
            &padded
        }
    };
    [u8x32::from_slice(simd, &both[4..]), u8x32::from_slice(simd, &both[..RUN])]
}

/// Writes the filter's number, and the first `channels` of each RGBA pixel. It is filtered if it is given
/// the row `above`, which for the top row is empty.
#[inline(always)]
pub(super) fn write<S: Simd>(simd: S, row: &[u8], above: Option<&[u8]>, channels: usize, line: &mut [u8]) {
    const COLORS_FIRST: [u8; 16] = [0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14, 3, 7, 11, 15];
    line[0] = if above.is_some() { PAETH } else { NONE };
    if above == Some(row) {
        return line[1..][..row.len() / 4 * channels].fill(0);
    }
    for start in (0..row.len()).step_by(RUN) {
        let out = &mut line[1 + start / 4 * channels..][..RUN];
        let residues = match (above, row[start..].first_chunk()) {
            (Some(above), _) => {
                let ([own, left], [above, corner]) = (runs(simd, row, start), runs(simd, above, start));
                own - predicted(left, above, corner)
            }
            (None, Some(own)) => u8x32::load_array(simd, *own),
            (None, None) => runs(simd, row, start)[0],
        };
        if channels == 4 {
            residues.store_slice(out);
        } else {
            // Four pixels are stored whole, and the next four overwrite their alphas.
            let ((first, second), order) = (residues.split(), u8x16::load_array(simd, COLORS_FIRST));
            first.swizzle_dyn_within_blocks(order).store_slice(&mut out[..16]);
            second.swizzle_dyn_within_blocks(order).store_slice(&mut out[12..28]);
        }
    }
}
