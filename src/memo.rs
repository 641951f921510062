//! Caching by content: results are kept under a hash of all that they were made from.
//!
//! Nothing predicts what will stay the same. A result is found again only if its inputs hash alike, so a
//! kept result cannot be stale. Each step of drawing chains the key of its input into the key of its output:
//!
//! ```text
//! a layer's values and files ─▶ Node ─▶ Frame ─▶ Item ─▶ paint operations
//!                                 key      key     key └─▶ the pixels of all the items up to this one
//! ```

use std::collections::HashSet;
use std::hash::{BuildHasher, Hash, Hasher, RandomState};
use std::sync::{LazyLock, Mutex};

use crate::budget::{self, Budget, Usage};
use crate::cache::{Cache, lock};
use crate::error::Result;

/// A memo remembers having seen at least this many keys, which is a few scenes with the most layers allowed.
const SEEN_KEYS: usize = 4096;

/// A 128-bit hash that stands for its input.
///
/// It is SipHash with a secret that is drawn anew in each process. Two inputs therefore share a key with a
/// chance of 2⁻¹²⁸, even if a stranger chose them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct ContentKey([u64; 2]);

impl ContentKey {
    pub fn of(content: impl Hash) -> Self {
        static SECRET: LazyLock<RandomState> = LazyLock::new(RandomState::new);
        let mut hasher = SECRET.build_hasher();
        content.hash(&mut hasher);
        let low = hasher.finish();
        // The hasher's state has 256 bits, so one more byte of input draws another 64 from it.
        hasher.write_u8(0xff);
        Self([low, hasher.finish()])
    }

    /// Returns the key of this content together with more.
    pub fn with(self, more: impl Hash) -> Self {
        Self::of((self, more))
    }
}

/// Makes numbers hashable. Equal bits mean equal results, which is all that a cache needs.
pub(crate) fn bits<const N: usize>(numbers: [f64; N]) -> [u64; N] {
    numbers.map(f64::to_bits)
}

/// Results of one kind, within a budget of bytes. The least recently used go first.
///
/// A result is admitted only when its key is seen for the second time. The title that differs in every
/// picture thus never displaces the logo that is in all of them.
pub(crate) struct Memo<V> {
    /// Each result comes with what making it was charged.
    values: Cache<ContentKey, (V, Usage)>,
    max_bytes: usize,
    /// The newer set takes the older one's place when it is full, which forgets the oldest keys.
    seen: Mutex<[HashSet<ContentKey>; 2]>,
}

impl<V: Clone> Memo<V> {
    pub fn new(max_bytes: usize) -> Self {
        Self { values: Cache::new(max_bytes), max_bytes, seen: Mutex::default() }
    }

    /// Returns the result under `key`, or else makes it. `make` is told whether its result is to be kept, and
    /// `bytes` says how much memory a result holds.
    pub fn get_or_make(
        &self,
        key: ContentKey,
        budget: &Budget,
        make: impl FnOnce(bool) -> Result<V>,
        bytes: impl FnOnce(&V) -> usize,
    ) -> Result<V> {
        if let Some(value) = self.get(key, budget)? {
            return Ok(value);
        }
        if self.note(key) { self.make_and_keep(key, budget, || make(true), bytes) } else { make(false) }
    }

    /// Returns a kept result. The scene is charged as if it had made that result, so that whether a scene is
    /// within its limits does not depend on the scenes before it.
    pub fn get(&self, key: ContentKey, budget: &Budget) -> Result<Option<V>> {
        let Some((value, usage)) = self.values.get(&key) else { return Ok(None) };
        budget.repeat(usage)?;
        Ok(Some(value))
    }

    pub fn has(&self, key: ContentKey) -> bool {
        self.values.get(&key).is_some()
    }

    /// Notes that `key` has been seen, and tells whether it had been seen before.
    pub fn note(&self, key: ContentKey) -> bool {
        if budget::is_dry_run() {
            return false;
        }
        let [newer, older] = &mut *lock(&self.seen);
        if newer.len() >= SEEN_KEYS {
            std::mem::swap(newer, older);
            newer.clear();
        }
        !newer.insert(key) || older.contains(&key)
    }

    /// Tells whether a result of this size could be kept.
    pub fn has_room_for(&self, bytes: usize) -> bool {
        bytes <= self.max_bytes
    }

    /// Makes a result and keeps it, unless it is larger than the whole memo, or a dry run has left it hollow.
    pub fn make_and_keep(
        &self,
        key: ContentKey,
        budget: &Budget,
        make: impl FnOnce() -> Result<V>,
        bytes: impl FnOnce(&V) -> usize,
    ) -> Result<V> {
        let (value, usage) = budget.record(make)?;
        let bytes = bytes(&value);
        if self.has_room_for(bytes) && !budget::is_dry_run() {
            self.values.insert(key, (value.clone(), usage), bytes);
        }
        Ok(value)
    }

    pub fn clear(&self) {
        self.values.clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::limits::Limits;

    /// Asks for `content`, whose result takes `bytes`, and tells whether it had to be made.
    fn is_made(memo: &Memo<()>, content: usize, bytes: usize) -> bool {
        let mut is_made = false;
        let make = |_| {
            is_made = true;
            Ok(())
        };
        memo.get_or_make(ContentKey::of(content), &Budget::new(Limits::new()), make, |()| bytes).unwrap();
        is_made
    }

    #[test]
    fn a_result_is_kept_from_its_second_sighting() {
        let memo = Memo::new(100);
        assert_eq!([(); 4].map(|()| is_made(&memo, 0, 10)), [true, true, false, false]);
    }

    #[test]
    fn results_that_are_seen_once_displace_nothing() {
        let memo = Memo::new(100);
        assert!(is_made(&memo, 0, 100) && is_made(&memo, 0, 100));
        assert!((1..3 * SEEN_KEYS).all(|other| is_made(&memo, other, 100)));
        assert!(!is_made(&memo, 0, 100));
        assert!(lock(&memo.seen).iter().all(|keys| keys.len() <= SEEN_KEYS));
    }

    #[test]
    fn a_kept_result_is_charged_as_if_it_were_made() {
        let memo = Memo::new(100);
        for _ in 0..3 {
            let budget = Budget::new(Limits::new().work(4000));
            let make = |_| budget.meter(600.0, "making it");
            memo.get_or_make(ContentKey::of(0), &budget, make, |()| 1).unwrap();
            assert!(budget.meter(600.0, "the rest").is_err());
        }
    }

    #[test]
    fn a_result_over_the_budget_is_never_kept() {
        let memo = Memo::new(100);
        assert_eq!([(); 3].map(|()| is_made(&memo, 0, 101)), [true; 3]);
    }
}
