//! Huffman codes that suit the counts of their symbols, for PNG and JPEG alike.
//!
//! Both formats store only the length of each symbol's code, and both limit that length. A code is made in three steps:
//!
//! 1. Huffman's algorithm, by the two-queue method, gives each symbol its depth in the optimal tree.
//! 2. Codes that are too long are cut to the limit L. A code of l bits takes 2^(L − l) of the 2^L patterns of L bits,
//!    and by Kraft's inequality all codes together may take at most 2^L. Cutting breaks that, so cut codes are moved,
//!    one at a time, to lie beside the longest code that is shorter than L:
//!
//!    ```text
//!    length l        a                  ·          a takes 2^(L − l) patterns before,
//!                              ──▶     ╱ ╲         and a and b take as many after,
//!    length l + 1                     a   b        so each move frees b's one pattern.
//!    length L            b
//!    ```
//!
//! 3. The lengths give the canonical codes, which a decoder derives in the same way.
//!
//! The code is optimal if no length was cut. Otherwise it is complete, but may be longer than the best limited code.

/// Gives the length in bits of each symbol's code, which is at most `max_length`. A symbol that never occurs gets 0.
/// The code is complete if two or more symbols occur.
pub(super) fn code_lengths(counts: &[u64], max_length: usize) -> Vec<u8> {
    let mut rarest_first: Vec<_> = counts.iter().copied().zip(0..).filter(|&(count, _)| count > 0).collect();
    rarest_first.sort_unstable();

    let mut codes_of_length = vec![0; max_length + 1];
    for depth in leaf_depths(rarest_first.iter().map(|&(count, _)| count).collect()) {
        codes_of_length[depth.clamp(1, max_length)] += 1;
    }
    restore_kraft_inequality(&mut codes_of_length);

    let longest_first =
        (1..=max_length).rev().flat_map(|length| std::iter::repeat_n(length, codes_of_length[length]));
    let mut lengths = vec![0; counts.len()];
    for (&(_, symbol), length) in rarest_first.iter().zip(longest_first) {
        lengths[symbol] = length as u8;
    }
    lengths
}

/// Lengthens codes until all fit, as the header's second step shows. The slice counts the codes of each length.
fn restore_kraft_inequality(codes_of_length: &mut [usize]) {
    let max_length = codes_of_length.len() - 1;
    let available = 1 << max_length;
    let taken: usize = (1..=max_length).map(|length| codes_of_length[length] << (max_length - length)).sum();
    for _ in available..taken {
        let shorter = codes_of_length[..max_length].iter().rposition(|&codes| codes > 0).unwrap_or(1);
        codes_of_length[shorter] -= 1;
        codes_of_length[shorter + 1] += 2;
        codes_of_length[max_length] -= 1;
    }
}

/// Gives the depth of each leaf in Huffman's tree. The leaves' `weights` must be in rising order.
fn leaf_depths(mut weights: Vec<u64>) -> Vec<usize> {
    // Nodes are numbered with the leaves first, and then the branches as they are made. The root is last.
    let leaves = weights.len();
    let nodes = (2 * leaves).saturating_sub(1);
    let mut parents = vec![0; nodes];

    // Branches are made in rising order too, so the lightest node is the next leaf or the next branch.
    let mut next_leaf = 0;
    let mut next_branch = leaves;
    for parent in leaves..nodes {
        let mut sum = 0;
        for _ in 0..2 {
            let has_branch = next_branch < parent;
            let child;
            if next_leaf < leaves && (!has_branch || weights[next_leaf] <= weights[next_branch]) {
                child = next_leaf;
                next_leaf += 1;
            } else {
                child = next_branch;
                next_branch += 1;
            }
            parents[child] = parent;
            sum += weights[child];
        }
        weights.push(sum);
    }

    let mut depths = vec![0; nodes];
    for node in (0..nodes.saturating_sub(1)).rev() {
        depths[node] = depths[parents[node]] + 1;
    }
    depths.truncate(leaves);
    depths
}

/// Gives each symbol's canonical code. Codes count up in the order of their lengths, and then of their symbols.
pub(super) fn canonical_codes(lengths: &[u8]) -> Vec<u16> {
    /// JPEG's limit, which is one more than deflate's.
    const MAX_LENGTH: usize = 16;
    // The first code of each length follows the last shorter one: first(l + 1) = 2 · (first(l) + count(l)).
    let mut next_code = [0u32; MAX_LENGTH + 2];
    for &length in lengths.iter().filter(|&&length| length > 0) {
        next_code[usize::from(length) + 1] += 2;
    }
    for length in 1..next_code.len() {
        next_code[length] += 2 * next_code[length - 1];
    }

    let mut codes = Vec::with_capacity(lengths.len());
    for &length in lengths {
        codes.push(next_code[usize::from(length)] as u16);
        next_code[usize::from(length)] += 1;
    }
    codes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commoner_symbols_get_shorter_codes() {
        let lengths = code_lengths(&[10, 0, 1, 1, 5], 15);
        assert_eq!(lengths, [1, 0, 3, 3, 2]);
        let codes = canonical_codes(&lengths);
        assert_eq!([0, 2, 3, 4].map(|symbol| codes[symbol]), [0b0, 0b110, 0b111, 0b10]);
        assert_eq!((code_lengths(&[0, 7], 15), code_lengths(&[0, 0], 15)), (vec![0, 1], vec![0, 0]));
    }

    #[test]
    fn a_code_that_is_cut_to_length_is_still_complete() {
        let counts: Vec<_> = (0..40).map(|power| 1 << power).collect();
        for longest in [6, 7, 15, 16] {
            let lengths = code_lengths(&counts, longest);
            assert!(lengths.is_sorted_by(|a, b| a >= b) && usize::from(lengths[0]) == longest);
            assert_eq!(lengths.iter().map(|&length| 1 << (16 - length)).sum::<u32>(), 1 << 16);
        }
    }
}
