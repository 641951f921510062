//! Spreading rows over rayon where that pays.

use std::cell::Cell;
use std::sync::OnceLock;

use rayon::prelude::*;

use crate::platform::process_id;

/// Below this many samples, waking another thread costs more than it saves.
const WORTH_SHARING: usize = 200_000;

thread_local! {
    static ALONE: Cell<bool> = const { Cell::new(false) };
}

/// Runs `work` without sharing it out, for callers that keep every core busy already.
pub(crate) fn alone<R>(work: impl FnOnce() -> R) -> R {
    let before = ALONE.replace(true);
    let result = work();
    ALONE.set(before);
    result
}

fn may_share() -> bool {
    // A forked child inherits rayon's pool without its threads, and would wait for them for ever.
    static POOL_OWNER: OnceLock<u32> = OnceLock::new();
    // Without threads, leaving rayon out makes a WebAssembly module smaller.
    !cfg!(all(target_family = "wasm", not(target_feature = "atomics")))
        && !ALONE.get()
        && *POOL_OWNER.get_or_init(process_id) == process_id()
        && rayon::current_num_threads() > 1
}

/// Calls `work(state, first_row, band)` on each band of `rows` rows. `state` is working memory: it must
/// not carry anything from one band into the result of another.
pub(crate) fn for_bands<T: Send, S>(
    samples: &mut [T],
    row_length: usize,
    rows: usize,
    state: impl Fn() -> S + Sync + Send,
    work: impl Fn(&mut S, usize, &mut [T]) + Sync + Send,
) {
    if samples.is_empty() {
        return;
    }
    let band_length = row_length * rows;
    if samples.len() >= WORTH_SHARING && may_share() {
        let bands = samples.par_chunks_mut(band_length).enumerate();
        bands.for_each_init(state, |state, (index, band)| work(state, index * rows, band));
    } else {
        let mut state = state();
        for (index, band) in samples.chunks_mut(band_length).enumerate() {
            work(&mut state, index * rows, band);
        }
    }
}

/// As `for_bands`, with `work(state, index, item)`, for items that stand for so many `samples` in all.
pub(crate) fn for_items<T: Send, S>(
    items: &mut [T],
    samples: usize,
    state: impl Fn() -> S + Sync + Send,
    work: impl Fn(&mut S, usize, &mut T) + Sync + Send,
) {
    if samples >= WORTH_SHARING && may_share() {
        items
            .par_iter_mut()
            .enumerate()
            .for_each_init(state, |state, (index, item)| work(state, index, item));
    } else {
        let mut state = state();
        items.iter_mut().enumerate().for_each(|(index, item)| work(&mut state, index, item));
    }
}
