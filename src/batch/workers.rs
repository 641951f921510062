//! Running rows side by side, and taking their results in order.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::{Condvar, Mutex, PoisonError};

use crate::cache::lock;
use crate::cpu::threads::alone;
use crate::error::{Error, ErrorKind, Result};

/// Calls `make` for each index below `count` on `jobs` threads, and `take` on the results in order.
///
/// No index is started more than `max_ahead` places past the results taken, which bounds memory. Once `take`
/// breaks, no more indices are started, but `take` still gets the results of those that had been.
pub(super) fn in_order<T: Send>(
    count: usize,
    jobs: usize,
    max_ahead: usize,
    make: impl Fn(usize) -> T + Sync,
    take: impl FnMut(T) -> ControlFlow<()> + Send,
) -> Result<()> {
    let state = State { started: 0, taken: 0, end: count, waiting: BTreeMap::new(), take };
    let queue = Queue { state: Mutex::new(state), progress: Condvar::new(), max_ahead };
    let work = || {
        let _guard = StopOnPanic(&queue);
        while let Some(index) = queue.start_next() {
            // The rows fill the cores, so a row does not split its own work among threads.
            queue.hand_in(index, alone(|| make(index)));
        }
    };
    let threads = jobs.min(count);
    if threads <= 1 {
        work();
        return Ok(());
    }
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    let pool =
        pool.map_err(|cause| Error::new(ErrorKind::Io, format!("cannot start {jobs} threads: {cause}")))?;
    pool.broadcast(|_| work());
    Ok(())
}

/// The queue from which the workers get their indices, and to which they bring their results.
struct Queue<T, Take> {
    state: Mutex<State<T, Take>>,
    /// This wakes the workers that wait because they are too far ahead.
    progress: Condvar,
    max_ahead: usize,
}

struct State<T, Take> {
    /// Every index below this one has been given to a worker.
    started: usize,
    /// The result of every index below this one has been given to `take`.
    taken: usize,
    /// No index from this one on is to be started.
    end: usize,
    /// These results wait for the result of a lower index.
    waiting: BTreeMap<usize, T>,
    take: Take,
}

impl<T, Take: FnMut(T) -> ControlFlow<()>> Queue<T, Take> {
    /// Waits until the next index may be started, and returns it if there is one.
    fn start_next(&self) -> Option<usize> {
        let must_wait = |state: &mut State<T, Take>| {
            state.started < state.end && state.started >= state.taken + self.max_ahead
        };
        let state = self.progress.wait_while(lock(&self.state), must_wait);
        let mut state = state.unwrap_or_else(PoisonError::into_inner);
        if state.started >= state.end {
            return None;
        }
        state.started += 1;
        Some(state.started - 1)
    }

    /// Stores a result, and gives `take` every result whose turn has come.
    fn hand_in(&self, index: usize, result: T) {
        let state = &mut *lock(&self.state);
        state.waiting.insert(index, result);
        while let Some(result) = state.waiting.remove(&state.taken) {
            // If `take` panics, `taken` stays at a result that is gone, so `take` is never called again.
            if (state.take)(result).is_break() {
                state.end = state.started;
            }
            state.taken += 1;
        }
        self.progress.notify_all();
    }
}

/// Stops the other workers if this one panics, since they would wait for its result for ever.
struct StopOnPanic<'a, T, Take>(&'a Queue<T, Take>);

impl<T, Take> Drop for StopOnPanic<'_, T, Take> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            lock(&self.0.state).end = 0;
            self.0.progress.notify_all();
        }
    }
}
