//! Large buffers kept for the next picture, since faulting in fresh pages costs more than drawing on them.

use std::cell::RefCell;
use std::thread::LocalKey;

/// The allocator recycles smaller buffers well enough.
const SMALLEST_BYTES: usize = 32 << 10;
const MOST_BUFFERS: usize = 24;
const MOST_BYTES: usize = 56 << 20;

pub(crate) trait Pooled: Copy + Default + Send + Sync + 'static {
    const POOL: &'static LocalKey<RefCell<Vec<Vec<Self>>>>;
}

thread_local! {
    static BYTES: RefCell<Vec<Vec<u8>>> = const { RefCell::new(Vec::new()) };
    static FLOATS: RefCell<Vec<Vec<f32>>> = const { RefCell::new(Vec::new()) };
}

impl Pooled for u8 {
    const POOL: &'static LocalKey<RefCell<Vec<Vec<Self>>>> = &BYTES;
}

impl Pooled for f32 {
    const POOL: &'static LocalKey<RefCell<Vec<Vec<Self>>>> = &FLOATS;
}

/// A buffer of `length` values left over from earlier work. The caller overwrites all of them.
pub(crate) fn take<T: Pooled>(length: usize) -> Vec<T> {
    if length * size_of::<T>() < SMALLEST_BYTES {
        return vec![T::default(); length];
    }
    let reused = T::POOL.with_borrow_mut(|pool| {
        let fitting = (0..pool.len()).filter(|&i| (length..length * 3).contains(&pool[i].capacity()));
        fitting.min_by_key(|&i| pool[i].capacity()).map(|i| pool.remove(i))
    });
    // Headroom lets the buffer serve the next title, which is a little wider.
    let mut buffer = reused.unwrap_or_else(|| vec![T::default(); length + (length / 4).min(1 << 20)]);
    buffer.resize(length, T::default());
    buffer
}

pub(crate) fn give_back<T: Pooled>(buffer: Vec<T>) {
    let bytes = |buffer: &Vec<T>| buffer.capacity() * size_of::<T>();
    if (SMALLEST_BYTES..=MOST_BYTES).contains(&bytes(&buffer)) {
        // The pool is gone if the thread is ending, and then the buffer is simply freed.
        let _ = T::POOL.try_with(|pool| {
            let mut pool = pool.borrow_mut();
            pool.push(buffer);
            while pool.len() > MOST_BUFFERS || pool.iter().map(bytes).sum::<usize>() > MOST_BYTES {
                pool.remove(0);
            }
        });
    }
}
