//! Turns a row into a scanline: either as it is, or as its differences from Paeth's prediction.
//!
//! Paeth's predictor guesses each byte from the same channel of three neighbours, and picks the neighbour that is
//! nearest to p = left + above − corner. Ties go to left, and then to above.
//!
//! ```text
//! corner  above        |p − left|   = |above − corner|
//! left    (own)        |p − above|  = |left − corner|
//!                      |p − corner| = |(above − corner) + (left − corner)|
//! ```
//!
//! The third distance can need nine bits. But if the corner does not lie between the other two, that distance is the
//! sum of the first two, and the corner cannot win. If it does, the distance is their difference. So all is exact in
//! bytes, 32 at a time.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x32};

// PNG gives its filters these numbers.
const NO_FILTER: u8 = 0;
const PAETH_FILTER: u8 = 4;

/// One vector holds this many bytes, which are eight RGBA pixels.
const VECTOR: usize = 32;
/// [`write`] may store this many bytes past the end of a scanline.
pub(super) const OVERRUN: usize = VECTOR;

#[inline(always)]
fn abs_diff<S: Simd>(a: u8x32<S>, b: u8x32<S>) -> u8x32<S> {
    a.max(b) - a.min(b)
}

/// Picks the neighbour that is nearest to left + above − corner.
#[inline(always)]
fn paeth<S: Simd>(left: u8x32<S>, above: u8x32<S>, corner: u8x32<S>) -> u8x32<S> {
    let from_left = abs_diff(above, corner);
    let from_above = abs_diff(left, corner);
    let nearer = from_left.simd_le(from_above).select(left, above);
    let corner_is_outside = corner.simd_le(left.min(above)) | corner.simd_ge(left.max(above));
    let corner_is_farther = from_left.min(from_above).simd_le(abs_diff(from_left, from_above));
    (corner_is_outside | corner_is_farther).select(nearer, corner)
}

/// Loads the bytes from `start` on, and the bytes one pixel to their left. Bytes outside the row are zero.
#[inline(always)]
fn load_with_left<S: Simd>(simd: S, row: &[u8], start: usize) -> [u8x32<S>; 2] {
    let mut padded;
    let both = match row.get(start.wrapping_sub(4)..).and_then(<[u8]>::first_chunk::<{ VECTOR + 4 }>) {
        Some(both) => both,
        None => {
            padded = [0; VECTOR + 4];
            let on_row = &row[start.saturating_sub(4).min(row.len())..row.len().min(start + VECTOR)];
            padded[4 - start.min(4)..][..on_row.len()].copy_from_slice(on_row);
            &padded
        }
    };
    [u8x32::from_slice(simd, &both[4..]), u8x32::from_slice(simd, &both[..VECTOR])]
}

/// Writes the scanline of an RGBA `row`, keeping the first `channels` channels of each pixel. The row is filtered
/// only if the row `above` is given. Above the picture's top row lies an empty one.
#[inline(always)]
pub(super) fn write<S: Simd>(
    simd: S,
    row: &[u8],
    above: Option<&[u8]>,
    channels: usize,
    scanline: &mut [u8],
) {
    /// This order moves the alphas of four pixels behind their colours.
    const COLORS_FIRST: [u8; 16] = [0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14, 3, 7, 11, 15];
    scanline[0] = if above.is_some() { PAETH_FILTER } else { NO_FILTER };
    // Where left equals corner the prediction is the byte above, so a repeated row is all zeros.
    if above == Some(row) {
        scanline[1..][..row.len() / 4 * channels].fill(0);
        return;
    }
    for start in (0..row.len()).step_by(VECTOR) {
        let out = &mut scanline[1 + start / 4 * channels..][..VECTOR];
        let residuals = match (above, row[start..].first_chunk()) {
            (Some(above), _) => {
                let [own, left] = load_with_left(simd, row, start);
                let [above, corner] = load_with_left(simd, above, start);
                own - paeth(left, above, corner)
            }
            (None, Some(own)) => u8x32::load_array(simd, *own),
            (None, None) => load_with_left(simd, row, start)[0],
        };
        if channels == 4 {
            residuals.store_slice(out);
        } else {
            // Four pixels are stored whole, and the next four overwrite their alphas.
            let (first, second) = residuals.split();
            let order = u8x16::load_array(simd, COLORS_FIRST);
            first.swizzle_dyn_within_blocks(order).store_slice(&mut out[..16]);
            second.swizzle_dyn_within_blocks(order).store_slice(&mut out[12..28]);
        }
    }
}
