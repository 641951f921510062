//! Large buffers kept for the next picture, since faulting in fresh pages costs more than drawing on them.

use std::cell::RefCell;
use std::sync::{Arc, Mutex, Weak};
use std::thread::{self, ThreadId};

use crate::budget::Lease;

/// The allocator recycles smaller buffers well enough.
const SMALLEST_BYTES: usize = 32 << 10;
/// Of each type, for each thread.
const MOST_BUFFERS: usize = 24;

/// One renderer's spare buffers. A thread that finds them in use by another does without, so none ever waits.
pub(crate) struct Scratch {
    /// Of all types together.
    most_bytes: usize,
    bytes: Pool<u8>,
    words: Pool<u16>,
    floats: Pool<f32>,
}

/// Oldest first, each with the thread whose cache may still hold it.
type Pool<T> = Mutex<Vec<(ThreadId, Vec<T>)>>;

thread_local! {
    static CURRENT: RefCell<Weak<Scratch>> = const { RefCell::new(Weak::new()) };
}

impl Scratch {
    pub fn new(most_bytes: u64) -> Arc<Self> {
        let most_bytes = usize::try_from(most_bytes).unwrap_or(usize::MAX);
        Arc::new(Self {
            most_bytes,
            bytes: Mutex::default(),
            words: Mutex::default(),
            floats: Mutex::default(),
        })
    }

    /// Serves this thread from now on, so that a finished picture comes back here when it is dropped.
    pub fn make_current(self: &Arc<Self>) {
        CURRENT.set(Arc::downgrade(self));
    }

    /// There is none while the thread is ending, or once the renderer is gone.
    fn current() -> Option<Arc<Self>> {
        CURRENT.try_with(|current| current.borrow().upgrade()).ok()?
    }
}

pub(crate) trait Pooled: Copy + Default + Send + Sync + 'static {
    /// How many eighths of the spare bytes it may take.
    const EIGHTHS: usize;

    fn pool(scratch: &Scratch) -> &Pool<Self>;
}

impl Pooled for u8 {
    const EIGHTHS: usize = 4;

    fn pool(scratch: &Scratch) -> &Pool<Self> {
        &scratch.bytes
    }
}

impl Pooled for u16 {
    const EIGHTHS: usize = 1;

    fn pool(scratch: &Scratch) -> &Pool<Self> {
        &scratch.words
    }
}

impl Pooled for f32 {
    const EIGHTHS: usize = 3;

    fn pool(scratch: &Scratch) -> &Pool<Self> {
        &scratch.floats
    }
}

/// A buffer of `length` values left over from earlier work. The caller overwrites all of them.
pub(crate) fn take<T: Pooled>(length: usize) -> Vec<T> {
    if length * size_of::<T>() < SMALLEST_BYTES {
        return vec![T::default(); length];
    }
    let reused = Scratch::current().and_then(|scratch| {
        let (mut pool, thread) = (T::pool(&scratch).try_lock().ok()?, thread::current().id());
        let fitting = (0..pool.len()).filter(|&i| (length..length * 3).contains(&pool[i].1.capacity()));
        let best = fitting.min_by_key(|&i| (pool[i].0 != thread, pool[i].1.capacity()))?;
        Some(pool.remove(best).1)
    });
    let mut buffer = reused.unwrap_or_else(|| vec![T::default(); with_headroom(length)]);
    buffer.resize(length, T::default());
    buffer
}

/// As [`take`], for a buffer that counts towards the limit `memory`. In a dry run, the buffer is empty.
pub(crate) fn take_leased<T: Pooled>(length: usize) -> (Vec<T>, Lease) {
    let (lease, may_allocate) = Lease::take(with_headroom(length).saturating_mul(size_of::<T>()));
    (if may_allocate { take(length) } else { Vec::new() }, lease)
}

/// The capacity of a new buffer. Headroom lets it serve the next title, which is a little wider.
fn with_headroom(length: usize) -> usize {
    length.saturating_add((length / 4).min(1 << 20))
}

pub(crate) fn give_back<T: Pooled>(buffer: Vec<T>) {
    let bytes = |buffer: &Vec<T>| buffer.capacity() * size_of::<T>();
    if bytes(&buffer) < SMALLEST_BYTES {
        return;
    }
    let most = |scratch: &Scratch| scratch.most_bytes / 8 * T::EIGHTHS;
    let Some(scratch) = Scratch::current().filter(|scratch| bytes(&buffer) <= most(scratch)) else { return };
    let (Ok(mut pool), thread) = (T::pool(&scratch).try_lock(), thread::current().id()) else { return };
    pool.push((thread, buffer));
    let own = || (0..pool.len()).filter(|&i| pool[i].0 == thread);
    if let Some(oldest) = own().next().filter(|_| own().count() > MOST_BUFFERS) {
        pool.remove(oldest);
    }
    while pool.iter().map(|(_, buffer)| bytes(buffer)).sum::<usize>() > most(&scratch) {
        pool.remove(0);
    }
}
