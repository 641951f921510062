//! Running rows side by side, and taking their results in order.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Condvar, Mutex, PoisonError};

use crate::cache::lock;
use crate::cpu::threads::alone;
use crate::error::{Error, ErrorKind, Result};

struct Queue<T, F> {
    /// The first index that `take` has not had.
    next: usize,
    waiting: BTreeMap<usize, T>,
    take: F,
    failure: Option<Error>,
    stopped: bool,
}

/// Stops the other workers if this one panics, for they would wait for its row for ever.
struct StopOnPanic<'a, T, F>(&'a Mutex<Queue<T, F>>, &'a Condvar);

impl<T, F> Drop for StopOnPanic<'_, T, F> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            lock(self.0).stopped = true;
            self.1.notify_all();
        }
    }
}

/// Calls `make` for each index on `jobs` threads, and `take` on the results in order. No result is made
/// more than `lead` places ahead of those taken, which bounds memory. `take` may stop them all.
pub(super) fn in_order<T: Send>(
    count: usize,
    jobs: usize,
    lead: usize,
    make: impl Fn(usize) -> T + Sync,
    take: impl FnMut(T) -> Result<ControlFlow<()>> + Send,
) -> Result<()> {
    let queue = Mutex::new(Queue { next: 0, waiting: BTreeMap::new(), take, failure: None, stopped: false });
    let (claimed, moved) = (AtomicUsize::new(0), Condvar::new());
    let work = || {
        let _guard = StopOnPanic(&queue, &moved);
        loop {
            let index = claimed.fetch_add(1, Ordering::Relaxed);
            let too_far_ahead = |queue: &mut Queue<T, _>| !queue.stopped && index >= queue.next + lead;
            if index >= count
                || moved
                    .wait_while(lock(&queue), too_far_ahead)
                    .unwrap_or_else(PoisonError::into_inner)
                    .stopped
            {
                return;
            }
            let result = alone(|| make(index));
            let queue = &mut *lock(&queue);
            queue.waiting.insert(index, result);
            while let Some(result) = queue.waiting.remove(&queue.next).filter(|_| !queue.stopped) {
                queue.next += 1;
                let taken = (queue.take)(result);
                queue.stopped = !matches!(taken, Ok(ControlFlow::Continue(())));
                queue.failure = taken.err();
            }
            moved.notify_all();
        }
    };
    if jobs.min(count) > 1 {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs.min(count)).build();
        pool.map_err(|cause| Error::new(ErrorKind::Io, format!("cannot start {jobs} threads: {cause}")))?
            .broadcast(|_| work());
    } else {
        work();
    }
    queue.into_inner().unwrap_or_else(PoisonError::into_inner).failure.map_or(Ok(()), Err)
}
