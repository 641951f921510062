//! Stable sorting in little code, for lists that are short or seldom sorted.
//!
//! The standard library compiles its whole sort anew for each closure, and each copy is about 3 kB of the npm package's
//! compressed module. These methods share one copy, which sorts indices. A kernel's inner loop should use the standard
//! ones.

use std::cmp::Ordering;

pub(crate) trait CompactSort<T> {
    /// Does as `sort_by`.
    fn compact_sort_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    /// Does as `sort_by_cached_key`.
    fn compact_sort_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K);
}

impl<T> CompactSort<T> for [T] {
    fn compact_sort_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        for (a, b) in swaps_that_sort(self.len(), &|a, b| compare(&self[a], &self[b])) {
            self.swap(a, b);
        }
    }

    fn compact_sort_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K) {
        let keys: Vec<K> = self.iter().map(key).collect();
        for (a, b) in swaps_that_sort(keys.len(), &|a, b| keys[a].cmp(&keys[b])) {
            self.swap(a, b);
        }
    }
}

/// Lists the swaps that sort `count` items, which `compare` takes by their indices before any swap.
#[inline(never)]
fn swaps_that_sort(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<(usize, usize)> {
    // `sources[place]` is the index of the item that belongs in that place.
    let mut sources: Vec<usize> = (0..count).collect();
    sources.sort_by(|&a, &b| compare(a, b));
    // A permutation is a set of cycles. Each is walked once, and a place that is done becomes its own source.
    let mut swaps = Vec::new();
    for start in 0..count {
        let mut place = start;
        loop {
            let source = std::mem::replace(&mut sources[place], place);
            if source == start {
                break;
            }
            swaps.push((place, source));
            place = source;
        }
    }
    swaps
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_short_list_is_sorted_as_by_the_standard_library() {
        // The digits of each number in base 4 are a list of keys, and an item's index shows that ties keep their order.
        for digits in 0..4usize.pow(6) {
            let items: Vec<_> = (0..6).map(|index| (digits >> (2 * index) & 3, index)).collect();
            let [mut want, mut by_key, mut by_order] = [items.clone(), items.clone(), items];
            want.sort_by_key(|item| item.0);
            by_key.compact_sort_by_key(|item| item.0);
            by_order.compact_sort_by(|a, b| a.0.cmp(&b.0));
            assert_eq!([&by_key, &by_order], [&want, &want]);
        }
    }
}
