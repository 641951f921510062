//! Judging from a few of its rows whether a band is smaller filtered or as it is.

const ROW_STEP: usize = 8;
const RUN: usize = 8;
const HASH_BITS: u32 = 15;

/// Whether the pixels that are like neither neighbour are few, of few colours, and hard to predict. The bounds were
/// fitted to titles in the built-in styles.
pub(super) fn is_better_unfiltered(pixels: &[[u8; 4]], width: usize) -> bool {
    let (mut seen, mut changed, mut rough, mut colors) = ([0u64; 1 << HASH_BITS >> 6], 0, 0, 0);
    let pairs = pixels
        .chunks_exact(width)
        .zip(pixels.chunks_exact(width).skip(1))
        .skip(ROW_STEP / 2)
        .step_by(ROW_STEP);
    let most = pairs.len() * width / 3;
    for (above, row) in pairs {
        let runs = above[1..].as_chunks::<RUN>().0.iter().zip(row[1..].as_chunks::<RUN>().0);
        for (start, _) in (1..).step_by(RUN).zip(runs).filter(|(_, (above, own))| above != own) {
            for x in (start..start + RUN).filter(|&x| row[x] != row[x - 1] && row[x] != above[x]) {
                let hash =
                    (u32::from_le_bytes(row[x]).wrapping_mul(0x9e37_79b9) >> (32 - HASH_BITS)) as usize;
                colors += usize::from(seen[hash / 64] >> (hash % 64) & 1 == 0);
                seen[hash / 64] |= 1 << (hash % 64);
                let step = |row: &[[u8; 4]], c: usize| i32::from(row[x][c]) - i32::from(row[x - 1][c]);
                rough += usize::from(
                    (0..4).fold(0, |most, c| step(row, c).abs_diff(step(above, c)).max(most)) > 1,
                );
                changed += 1;
            }
        }
        if changed > most {
            return false;
        }
    }
    10 * colors + changed < 13 * rough && 4 * colors < 3 * changed
}
