//! Keeps large buffers for the next picture, since faulting in fresh pages costs more than drawing on them.

use std::cell::RefCell;
use std::sync::{Arc, Mutex, Weak};
use std::thread::{self, ThreadId};

use crate::budget::Lease;

/// A buffer of fewer bytes is not kept, because the allocator recycles those well enough.
const MIN_KEPT_BYTES: usize = 32 << 10;
/// Each thread keeps at most this many buffers of each type, so that the search for one stays short.
const MAX_BUFFERS_PER_THREAD: usize = 24;
/// A spare buffer serves a request only if it is less than this many times too large.
const MAX_OVERSIZE: usize = 3;
/// A new buffer gets a quarter more values than were asked for, but at most this many more.
const MAX_HEADROOM: usize = 1 << 20;

/// One renderer's spare buffers. A thread that finds a pool in use by another does without it, so none ever waits.
pub(crate) struct Scratch {
    /// The pools together keep at most this many bytes.
    max_bytes: usize,
    bytes: Pool<u8>,
    words: Pool<u16>,
    floats: Pool<f32>,
}

/// The oldest buffer is first. Each comes with the thread that used it last, whose core may still have it cached.
type Pool<T> = Mutex<Vec<(ThreadId, Vec<T>)>>;

thread_local! {
    /// These are the spare buffers of the renderer that drew last on this thread.
    static CURRENT: RefCell<Weak<Scratch>> = const { RefCell::new(Weak::new()) };
}

impl Scratch {
    pub fn new(max_bytes: u64) -> Arc<Self> {
        let max_bytes = usize::try_from(max_bytes).unwrap_or(usize::MAX);
        Arc::new(Self {
            max_bytes,
            bytes: Mutex::default(),
            words: Mutex::default(),
            floats: Mutex::default(),
        })
    }

    /// Makes these buffers serve this thread from now on, so that a finished picture comes back here when it is dropped.
    pub fn make_current(self: &Arc<Self>) {
        CURRENT.set(Arc::downgrade(self));
    }

    /// Returns this thread's spare buffers. It has none while it is ending, or once their renderer is gone.
    fn current() -> Option<Arc<Self>> {
        CURRENT.try_with(|current| current.borrow().upgrade()).ok()?
    }
}

/// A type of sample that has a pool of its own.
pub(crate) trait Pooled: Copy + Default + Send + Sync + 'static {
    /// The type's pool may keep this many eighths of the spare bytes.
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

/// Returns a buffer of `length` values, which may be left over from earlier work. The caller must overwrite them all.
pub(crate) fn take<T: Pooled>(length: usize) -> Vec<T> {
    if length * size_of::<T>() < MIN_KEPT_BYTES {
        return vec![T::default(); length];
    }
    let mut buffer = take_spare(length).unwrap_or_else(|| vec![T::default(); with_headroom(length)]);
    buffer.resize(length, T::default());
    buffer
}

/// Does as [`take`], for a buffer that counts towards the limit `memory`. In a dry run, the buffer is empty.
pub(crate) fn take_leased<T: Pooled>(length: usize) -> (Vec<T>, Lease) {
    let (lease, may_allocate) = Lease::take(with_headroom(length).saturating_mul(size_of::<T>()));
    (if may_allocate { take(length) } else { Vec::new() }, lease)
}

/// Takes the smallest spare buffer that fits, and prefers those that this thread has used.
fn take_spare<T: Pooled>(length: usize) -> Option<Vec<T>> {
    let scratch = Scratch::current()?;
    let mut pool = T::pool(&scratch).try_lock().ok()?;
    let thread = thread::current().id();
    let fitting =
        (0..pool.len()).filter(|&i| (length..length * MAX_OVERSIZE).contains(&pool[i].1.capacity()));
    let best = fitting.min_by_key(|&i| (pool[i].0 != thread, pool[i].1.capacity()))?;
    Some(pool.remove(best).1)
}

/// Returns the capacity of a new buffer. Headroom lets the buffer serve the next title, which is a little wider.
fn with_headroom(length: usize) -> usize {
    length.saturating_add((length / 4).min(MAX_HEADROOM))
}

/// Keeps a buffer for later if it is worth keeping, and drops the oldest ones to make room.
pub(crate) fn give_back<T: Pooled>(buffer: Vec<T>) {
    let bytes_of = |buffer: &Vec<T>| buffer.capacity() * size_of::<T>();
    if bytes_of(&buffer) < MIN_KEPT_BYTES {
        return;
    }
    let Some(scratch) = Scratch::current() else { return };
    let max_bytes = scratch.max_bytes / 8 * T::EIGHTHS;
    if bytes_of(&buffer) > max_bytes {
        return;
    }
    let Ok(mut pool) = T::pool(&scratch).try_lock() else { return };
    let thread = thread::current().id();
    pool.push((thread, buffer));
    if pool.iter().filter(|(user, _)| *user == thread).count() > MAX_BUFFERS_PER_THREAD
        && let Some(oldest) = pool.iter().position(|(user, _)| *user == thread)
    {
        pool.remove(oldest);
    }
    while pool.iter().map(|(_, buffer)| bytes_of(buffer)).sum::<usize>() > max_bytes {
        pool.remove(0);
    }
}
