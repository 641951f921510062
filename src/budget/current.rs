//! Charging the budget of the scene that this thread is drawing.
//!
//! Buffers and kernels are used everywhere and cannot fail, so they find the budget here and not among their
//! arguments. Outside [`Budget::draw`] the thread has no budget, and everything is free.

use std::cell::RefCell;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::tally::{Mode, Tally};
use super::{Budget, Cost, rates};
use crate::limits::CacheKind;

thread_local! {
    static CURRENT: RefCell<Option<Budget>> = const { RefCell::new(None) };
}

/// Runs `work` with `budget` as this thread's budget.
pub(super) fn with_budget<T>(budget: Option<Budget>, work: impl FnOnce() -> T) -> T {
    /// Puts the earlier budget back, even after a panic.
    struct Restore(Option<Budget>);

    impl Drop for Restore {
        fn drop(&mut self) {
            CURRENT.set(self.0.take());
        }
    }

    let _restore = Restore(CURRENT.replace(budget));
    work()
}

/// Runs `change` on the totals of this thread's budget, or returns `None` if the thread has none.
fn with_tally<T>(change: impl FnOnce(&mut Tally) -> T) -> Option<T> {
    let changed = CURRENT.try_with(|current| Some(change(&mut current.borrow().as_ref()?.tally())));
    changed.ok().flatten()
}

/// Runs `work` free of charge and never as a dry run. It is for work that was paid for as a whole, or that is no
/// part of this thread's scene.
pub(crate) fn uncounted<T>(work: impl FnOnce() -> T) -> T {
    with_budget(None, work)
}

/// Tells whether buffers may be hollow. Once this is true, it stays true until [`Budget::draw`] starts again or returns.
pub(crate) fn is_dry_run() -> bool {
    with_tally(|tally| tally.mode == Mode::DryRun).unwrap_or(false)
}

/// Pays for a kernel that is about to start, and returns whether it may. If it may not, this is a dry run: the caller
/// must read no samples, and may return anything that has the right region.
pub(crate) fn charge(cost: Cost) -> bool {
    with_tally(|tally| tally.charge(cost)).unwrap_or(true)
}

/// Pays for a new list of edges, which a dry run makes too. The next call of [`Budget::meter`] holds that to its limit.
pub(crate) fn meter_edges(count: usize) -> Lease {
    let cost = rates::EDGE * count;
    let lease = |tally: &mut Tally| {
        tally.spent.metered_work += cost.work;
        tally.charge(Cost::memory(cost.bytes));
        Lease::counted_by(tally, cost.bytes as usize)
    };
    with_tally(lease).unwrap_or_default()
}

/// Counts a picture of so many bytes as held until the current layer is finished, and returns whether the scene must
/// pay for making it. The scene need not pay if it used the picture lately enough for `cache` to have kept it.
/// What the cache really holds plays no part, since that depends on other scenes.
pub(crate) fn is_new_picture(cache: CacheKind, key: u64, bytes: usize) -> bool {
    with_tally(|tally| tally.use_picture(cache, key, bytes)).unwrap_or(false)
}

/// Bytes that count towards the limit `memory` until this is dropped.
#[derive(Debug, Default)]
pub(crate) struct Lease {
    /// This total includes the lease's bytes. A lease that was taken outside any budget has none.
    total: Option<Arc<AtomicU64>>,
    bytes: usize,
}

impl Lease {
    /// Pays for a buffer, and also returns whether it may be allocated. If it may not, the buffer must be hollow.
    pub fn take(bytes: usize) -> (Self, bool) {
        let rate = if bytes > rates::MAX_REUSED_BYTES { rates::FRESH_BYTE } else { rates::REUSED_BYTE };
        let lease = |tally: &mut Tally| {
            let may_allocate = tally.charge(rate * bytes);
            (Self::counted_by(tally, bytes), may_allocate)
        };
        with_tally(lease).unwrap_or((Self { total: None, bytes }, true))
    }

    fn counted_by(tally: &Tally, bytes: usize) -> Self {
        let total = tally.leased_in_scope();
        total.fetch_add(bytes as u64, Ordering::Relaxed);
        Self { total: Some(total.clone()), bytes }
    }
}

/// The copy of a buffer takes as many bytes again.
impl Clone for Lease {
    fn clone(&self) -> Self {
        Self::take(self.bytes).0
    }
}

/// Leases play no part in comparing the buffers that hold them.
impl PartialEq for Lease {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        if let Some(total) = &self.total {
            total.fetch_sub(self.bytes as u64, Ordering::Relaxed);
        }
    }
}
