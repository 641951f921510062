//! Huffman codes that suit the counts of their symbols, for PNG and JPEG alike.

/// The length of each symbol's code, at most `longest` bits, or 0 if it never occurs. The code is complete
/// if two or more do.
pub(super) fn code_lengths(counts: &[u64], longest: usize) -> Vec<u8> {
    let mut rarest_first: Vec<_> = counts.iter().copied().zip(0..).filter(|&(count, _)| count > 0).collect();
    rarest_first.sort_unstable();
    let mut per_length = vec![0; longest + 1];
    for depth in depths(rarest_first.iter().map(|&(count, _)| count).collect()) {
        per_length[depth.clamp(1, longest)] += 1;
    }
    // Codes that were cut short claim too much room. Each step pairs one of them with a shorter code.
    let claimed: usize = (1..=longest).map(|length| per_length[length] << (longest - length)).sum();
    for _ in 1 << longest..claimed {
        let shorter = per_length[..longest].iter().rposition(|&codes| codes > 0).unwrap_or(1);
        per_length[shorter] -= 1;
        per_length[shorter + 1] += 2;
        per_length[longest] -= 1;
    }
    let longest_first = (1..=longest).rev().flat_map(|bits| std::iter::repeat_n(bits, per_length[bits]));
    let mut lengths = vec![0; counts.len()];
    for (&(_, symbol), length) in rarest_first.iter().zip(longest_first) {
        lengths[symbol] = length as u8;
    }
    lengths
}

/// The depth of each leaf in Huffman's tree, for weights in rising order.
fn depths(mut weights: Vec<u64>) -> Vec<usize> {
    let leaves = weights.len();
    let mut parents = vec![0; (2 * leaves).saturating_sub(1)];
    // Branches are made in rising order too, so the lightest node heads one of two queues.
    let (mut leaf, mut branch) = (0, leaves);
    for parent in leaves..parents.len() {
        let mut sum = 0;
        for _ in 0..2 {
            let takes_leaf = leaf < leaves && (branch == parent || weights[leaf] <= weights[branch]);
            let next = if takes_leaf { &mut leaf } else { &mut branch };
            (parents[*next], sum) = (parent, sum + weights[*next]);
            *next += 1;
        }
        weights.push(sum);
    }
    let mut depths = vec![0; parents.len()];
    for node in (0..parents.len().saturating_sub(1)).rev() {
        depths[node] = depths[parents[node]] + 1;
    }
    depths.truncate(leaves);
    depths
}

/// The codes that both formats derive from the lengths: counting up by length, and then by symbol.
pub(super) fn canonical_codes(lengths: &[u8]) -> Vec<u16> {
    let mut next = [0u32; 18];
    for &length in lengths.iter().filter(|&&length| length > 0) {
        next[usize::from(length) + 1] += 2;
    }
    for length in 1..next.len() {
        next[length] += 2 * next[length - 1];
    }
    let take = |&length: &u8| {
        next[usize::from(length)] += 1;
        (next[usize::from(length)] - 1) as u16
    };
    lengths.iter().map(take).collect()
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
