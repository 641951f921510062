//! A cache that threads share. When its entries' costs pass its budget, the least recently used ones go.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use crate::cpu::threads::alone;
use crate::error::Result;
use crate::platform::process_id;
use crate::sort::CompactSort;

pub(crate) struct Cache<K, V> {
    budget: usize,
    state: Mutex<State<K, V>>,
}

struct State<K, V> {
    entries: HashMap<K, Entry<V>>,
    pending: HashMap<K, Arc<Pending<V>>>,
    /// This is the sum of the entries' costs, in the unit of the budget.
    cost: usize,
    /// The clock ticks at each look-up, and dates the last use of each entry.
    clock: u64,
    /// This counts the times that entries were dropped to make room.
    evictions: u64,
}

struct Entry<V> {
    value: V,
    cost: usize,
    last_used: u64,
}

/// A value that one thread is making, and others may wait for.
struct Pending<V> {
    /// The value is `None` if making it failed.
    value: OnceLock<Option<V>>,
    /// A forked child inherits this record, but not the thread that would complete it.
    process: u32,
}

/// Releases the waiting threads however making ends, even by a panic.
struct Making<'a, K: Hash + Eq, V> {
    cache: &'a Cache<K, V>,
    key: &'a K,
    pending: Arc<Pending<V>>,
}

impl<K: Hash + Eq, V> Drop for Making<'_, K, V> {
    fn drop(&mut self) {
        lock(&self.cache.state).pending.remove(self.key);
        self.pending.value.get_or_init(|| None);
    }
}

impl<K: Hash + Eq + Clone, V: Clone> Cache<K, V> {
    pub fn new(budget: usize) -> Self {
        let state =
            State { entries: HashMap::new(), pending: HashMap::new(), cost: 0, clock: 0, evictions: 0 };
        Self { budget, state: Mutex::new(state) }
    }

    /// Returns the value under `key`, or else the one that `make` gives with its cost. Threads that want it
    /// meanwhile wait, and if `make` fails the next of them tries its own.
    ///
    /// `make` runs on this thread alone, and must not call rayon itself: the threads that would take a share
    /// of its work may be the ones that wait for it.
    pub fn get_or_make(&self, key: K, make: impl FnOnce() -> Result<(V, usize)>) -> Result<V> {
        let making = loop {
            let mut state = lock(&self.state);
            if let Some(value) = state.touch(&key) {
                return Ok(value);
            }
            let process = process_id();
            let Some(pending) = state.pending.get(&key).filter(|other| other.process == process).cloned()
            else {
                let pending = Arc::new(Pending { value: OnceLock::new(), process });
                state.pending.insert(key.clone(), pending.clone());
                break Making { cache: self, key: &key, pending };
            };
            drop(state);
            if let Some(value) = pending.value.wait() {
                return Ok(value.clone());
            }
        };
        let (value, cost) = alone(make)?;
        let value = self.insert(key.clone(), value, cost);
        making.pending.value.get_or_init(|| Some(value.clone()));
        Ok(value)
    }

    /// As [`get_or_make`](Self::get_or_make), for work that is worth sharing between cores. Nobody waits,
    /// so two threads may both make the value.
    pub fn get_or_make_in_parallel(&self, key: K, make: impl FnOnce() -> Result<(V, usize)>) -> Result<V> {
        if let Some(value) = lock(&self.state).touch(&key) {
            return Ok(value);
        }
        make().map(|(value, cost)| self.insert(key, value, cost))
    }

    pub fn get(&self, key: &K) -> Option<V> {
        lock(&self.state).touch(key)
    }

    pub fn clear(&self) {
        lock(&self.state).shrink_to(0);
    }

    /// Returns a number that changes whenever entries are dropped.
    pub fn evictions(&self) -> u64 {
        lock(&self.state).evictions
    }

    /// Stores a value and returns it. If the key has a value already, that one stays and is returned, so that
    /// every thread has the same one.
    pub fn insert(&self, key: K, value: V, cost: usize) -> V {
        let mut state = lock(&self.state);
        if let Some(value) = state.touch(&key) {
            return value;
        }
        if state.cost + cost > self.budget {
            // Freeing a quarter more than is needed keeps the sort rare.
            state.shrink_to((self.budget / 4 * 3).saturating_sub(cost));
        }
        let last_used = state.clock;
        state.cost += cost;
        state.entries.insert(key, Entry { value: value.clone(), cost, last_used });
        value
    }
}

impl<K: Hash + Eq, V: Clone> State<K, V> {
    fn touch(&mut self, key: &K) -> Option<V> {
        self.clock += 1;
        let entry = self.entries.get_mut(key)?;
        entry.last_used = self.clock;
        Some(entry.value.clone())
    }

    fn shrink_to(&mut self, budget: usize) {
        self.evictions += 1;
        let entries: Vec<_> = self.entries.drain().collect();
        let uses: Vec<_> = entries.iter().map(|(_, entry)| (entry.last_used, entry.cost)).collect();
        let kept = entries.into_iter().zip(latest_within(budget, &uses));
        self.entries.extend(kept.filter_map(|(entry, is_kept)| is_kept.then_some(entry)));
        self.cost = self.entries.values().map(|entry| entry.cost).sum();
    }
}

/// Tells whether to keep each entry, given its last use and its cost. This is not generic, since a sort
/// for each type of cache would add to the size of a WebAssembly module.
fn latest_within(mut budget: usize, uses: &[(u64, usize)]) -> Vec<bool> {
    let mut kept = vec![false; uses.len()];
    let mut order = Vec::from_iter(0..uses.len());
    order.compact_sort_by_key(|&index| std::cmp::Reverse(uses[index].0));
    for index in order {
        if let Some(left) = budget.checked_sub(uses[index].1) {
            budget = left;
            kept[index] = true;
        }
    }
    kept
}

/// Locks a mutex even if a holder has panicked, since everything behind our locks stays valid through a
/// panic.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};

    use rayon::prelude::*;

    use super::*;
    use crate::cpu::threads::for_bands;
    use crate::error::{Error, catch_panic};

    #[test]
    fn keeps_what_is_used_and_stays_in_budget() {
        let cache = Cache::new(100);
        let mut made = 0;
        for other in 1..50 {
            cache.get_or_make(0, || Ok((made += 1, 10))).unwrap();
            cache.get_or_make(other, || Ok(((), 10))).unwrap();
            assert!(lock(&cache.state).cost <= 100);
        }
        assert_eq!(made, 1);
    }

    /// Returns what eight threads get for one key. The first to make the value ends as `first` does, once all
    /// the others wait.
    fn contended(first: impl Fn() -> Result<usize> + Sync) -> Vec<Option<usize>> {
        let cache = Cache::new(100);
        let attempts = AtomicUsize::new(0);
        let make = || match attempts.fetch_add(1, Ordering::Relaxed) {
            0 => {
                while Arc::strong_count(&lock(&cache.state).pending[&()]) < 1 + 8 {
                    std::thread::yield_now();
                }
                first().map(|value| (value, 1))
            }
            attempt => Ok((attempt, 1)),
        };
        let mut values: Vec<_> = std::thread::scope(|scope| {
            let threads = [(); 8].map(|()| scope.spawn(|| catch_panic(|| cache.get_or_make((), make)).ok()));
            threads.map(|thread| thread.join().unwrap()).into()
        });
        values.sort_unstable();
        values
    }

    #[test]
    fn one_thread_makes_a_value_for_all() {
        assert_eq!(contended(|| Ok(0)), [Some(0); 8]);
    }

    #[test]
    fn a_failure_or_a_panic_costs_only_its_own_thread() {
        let expected = [&[None][..], &[Some(1); 7]].concat();
        assert_eq!(contended(|| Err(Error::invalid("no"))), expected);
        assert_eq!(contended(|| panic!("no")), expected);
    }

    #[test]
    fn a_forked_child_does_not_wait_for_its_parents_thread() {
        let cache = Cache::new(100);
        let inherited = Pending { value: OnceLock::new(), process: std::process::id() + 1 };
        lock(&cache.state).pending.insert((), Arc::new(inherited));
        assert_eq!(cache.get_or_make((), || Ok((7, 1))).unwrap(), 7);
    }

    #[test]
    fn work_stealing_cannot_make_a_thread_wait_for_itself() {
        let cache = Cache::new(100);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(4).build().unwrap();
        let make = || {
            let mut threads = vec![None; 300_000];
            for_bands(&mut threads, 100, 1, || (), |(), _, band| band.fill(rayon::current_thread_index()));
            Ok((threads.iter().all(|&thread| thread == rayon::current_thread_index()), 1))
        };
        assert!(pool.install(|| (0..400).into_par_iter().all(|i| cache.get_or_make(i % 40, make).unwrap())));
    }
}
