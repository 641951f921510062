//! A cache with a budget, shared between threads.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::error::Result;

pub(crate) struct Cache<K, V> {
    budget: usize,
    state: Mutex<State<K, V>>,
}

struct State<K, V> {
    entries: HashMap<K, Entry<V>>,
    cost: usize,
    clock: u64,
}

struct Entry<V> {
    value: V,
    cost: usize,
    last_used: u64,
}

impl<K: Hash + Eq, V: Clone> Cache<K, V> {
    pub fn new(budget: usize) -> Self {
        Self { budget, state: Mutex::new(State { entries: HashMap::new(), cost: 0, clock: 0 }) }
    }

    /// The value under `key`, or else the one that `make` gives with its cost. No lock is held meanwhile,
    /// so two threads may both make it.
    pub fn get_or_make(&self, key: K, make: impl FnOnce() -> Result<(V, usize)>) -> Result<V> {
        if let Some(value) = lock(&self.state).touch(&key) {
            return Ok(value);
        }
        let (value, cost) = make()?;
        let mut state = lock(&self.state);
        if let Some(value) = state.touch(&key) {
            return Ok(value);
        }
        if state.cost + cost > self.budget {
            // Freeing a quarter more than is needed keeps the sort rare.
            state.shrink_to((self.budget / 4 * 3).saturating_sub(cost));
        }
        let last_used = state.clock;
        state.cost += cost;
        state.entries.insert(key, Entry { value: value.clone(), cost, last_used });
        Ok(value)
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
        let mut entries: Vec<_> = self.entries.drain().collect();
        entries.sort_by_key(|(_, entry)| std::cmp::Reverse(entry.last_used));
        self.cost = 0;
        for (key, entry) in entries {
            if self.cost + entry.cost <= budget {
                self.cost += entry.cost;
                self.entries.insert(key, entry);
            }
        }
    }
}

/// Everything behind our locks stays valid if a holder panics.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use super::*;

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
}
