//! Judges from a few of its rows whether a band compresses better with Paeth's filter or without one.
//!
//! Only *changed* pixels matter, which equal neither the pixel to their left nor the one above, since the rest are
//! nearly free either way. A filter wins if changed pixels follow smoothly from their neighbours, as in a photo or a
//! blur. No filter wins if they are hard to predict but have few colours, as on the antialiased edges of flat letters.

/// One row in this many is sampled.
const ROW_STEP: usize = 8;
/// This many pixels are compared with the row above at once, and skipped together if they equal it.
const GROUP: usize = 8;
/// Colours are counted roughly, with one bit for each hash of this many bits.
const HASH_BITS: u32 = 15;

/// Whether the changed pixels are few, of few colours, and hard to predict. The bounds were fitted to titles in the
/// built-in styles.
pub(super) fn is_better_unfiltered(pixels: &[[u8; 4]], width: usize) -> bool {
    let mut seen_colors = [0u64; (1 << HASH_BITS) / 64];
    let mut colors = 0;
    let mut changed = 0;
    let mut unpredictable = 0;

    let rows = || pixels.chunks_exact(width);
    let sampled = rows().zip(rows().skip(1)).skip(ROW_STEP / 2).step_by(ROW_STEP);
    let max_changed = sampled.len() * width / 3;
    for (above, row) in sampled {
        let groups = above[1..].as_chunks::<GROUP>().0.iter().zip(row[1..].as_chunks::<GROUP>().0);
        for (start, _) in (1..).step_by(GROUP).zip(groups).filter(|(_, (above, own))| above != own) {
            for x in (start..start + GROUP).filter(|&x| row[x] != row[x - 1] && row[x] != above[x]) {
                let hash =
                    (u32::from_le_bytes(row[x]).wrapping_mul(0x9e37_79b9) >> (32 - HASH_BITS)) as usize;
                let is_new_color = seen_colors[hash / 64] >> (hash % 64) & 1 == 0;
                seen_colors[hash / 64] |= 1 << (hash % 64);
                colors += usize::from(is_new_color);
                unpredictable += usize::from(prediction_error(above, row, x) > 1);
                changed += 1;
            }
        }
        if changed > max_changed {
            return false;
        }
    }
    10 * colors + changed < 13 * unpredictable && 4 * colors < 3 * changed
}

/// Gives the levels by which left + above − corner misses the pixel at `x`, in its worst channel.
#[inline(always)]
fn prediction_error(above: &[[u8; 4]], row: &[[u8; 4]], x: usize) -> u32 {
    let step = |row: &[[u8; 4]], channel: usize| i32::from(row[x][channel]) - i32::from(row[x - 1][channel]);
    (0..4).fold(0, |worst, channel| step(row, channel).abs_diff(step(above, channel)).max(worst))
}
