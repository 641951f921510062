//! Spreading work over rayon's threads, where there is enough work for that to pay.

use std::cell::Cell;
use std::sync::OnceLock;

use rayon::prelude::*;

use crate::budget;
use crate::platform::process_id;

/// Below this many samples, waking another thread costs more than it saves.
const MIN_SHARED_SAMPLES: usize = 200_000;

thread_local! {
    /// Whether this thread is inside a call to [`alone`].
    static ALONE: Cell<bool> = const { Cell::new(false) };
}

/// Runs `work` on this thread only. It is for callers that already keep every core busy.
pub(crate) fn alone<R>(work: impl FnOnce() -> R) -> R {
    let before = ALONE.replace(true);
    let result = work();
    ALONE.set(before);
    result
}

/// Returns whether other threads exist and may be given work.
fn may_share() -> bool {
    /// This check is a constant, so a WebAssembly module without threads leaves rayon out and is smaller.
    const HAS_THREADS: bool = !cfg!(all(target_family = "wasm", not(target_feature = "atomics")));
    /// The process that first used the pool. A forked child inherits rayon's pool without its threads, and
    /// would wait for them for ever.
    static POOL_OWNER: OnceLock<u32> = OnceLock::new();
    HAS_THREADS
        && !ALONE.get()
        && *POOL_OWNER.get_or_init(process_id) == process_id()
        && rayon::current_num_threads() > 1
}

/// Cuts `samples` into bands of `rows` rows, and calls `work(state, first_row, band)` on each. The last band
/// may be shorter.
///
/// `state` makes working memory, which is reused for several bands. It must not carry anything from one band
/// into the result of another, because the bands may run in any order.
pub(crate) fn for_bands<T: Send, S>(
    samples: &mut [T],
    row_length: usize,
    rows: usize,
    state: impl Fn() -> S + Sync + Send,
    work: impl Fn(&mut S, usize, &mut [T]) + Sync + Send,
) {
    if samples.is_empty() || budget::is_dry_run() {
        return;
    }
    let band_length = row_length * rows;
    if samples.len() >= MIN_SHARED_SAMPLES && may_share() {
        let bands = samples.par_chunks_mut(band_length).enumerate();
        // While this thread waits, rayon may give it work that is no part of its scene.
        budget::uncounted(|| {
            bands.for_each_init(state, |state, (index, band)| work(state, index * rows, band))
        });
    } else {
        let mut state = state();
        for (index, band) in samples.chunks_mut(band_length).enumerate() {
            work(&mut state, index * rows, band);
        }
    }
}

/// Calls `work(state, index, item)` on each item, as [`for_bands`] does on bands. `samples` is the number of
/// samples that all the items together stand for, which decides whether threads pay.
pub(crate) fn for_items<T: Send, S>(
    items: &mut [T],
    samples: usize,
    state: impl Fn() -> S + Sync + Send,
    work: impl Fn(&mut S, usize, &mut T) + Sync + Send,
) {
    if samples >= MIN_SHARED_SAMPLES && may_share() {
        let items = items.par_iter_mut().enumerate();
        budget::uncounted(|| items.for_each_init(state, |state, (index, item)| work(state, index, item)));
    } else {
        let mut state = state();
        items.iter_mut().enumerate().for_each(|(index, item)| work(&mut state, index, item));
    }
}
