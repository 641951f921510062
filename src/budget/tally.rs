//! The running totals of one scene, and the refusal that reports them.

use std::collections::HashSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::Cost;
use crate::error::Error;
use crate::limits::{CacheKind, Limit, Limits};

/// A scene remembers at most this many pictures of each cache, so that looking through them stays quick.
const MAX_RECENT_PICTURES: usize = 256;
/// A refusal suggests a limit of this many times what was counted.
const SUGGESTED_MARGIN: f64 = 1.1;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mode {
    /// Pixels are drawn, until the scene passes a limit, its work on pixels passes `max_work` nanoseconds, or a
    /// single step asks for more than `max_bytes`.
    Drawing { max_work: f64, max_bytes: f64 },
    /// Charges are counted, and nothing is drawn.
    DryRun,
}

impl Mode {
    /// In this mode, only passing a limit stops the drawing.
    pub const CHECKED: Self = Self::Drawing { max_work: f64::INFINITY, max_bytes: f64::INFINITY };
}

/// What a scene has been charged so far.
#[derive(Clone, Default)]
pub(super) struct Spent {
    /// These nanoseconds went to steps that a dry run takes too.
    pub metered_work: f64,
    /// These nanoseconds went to steps that a dry run skips.
    pub drawing_work: f64,
    /// At most this many bytes were held at once.
    peak_bytes: f64,
    /// The scene has paid for these pictures, and their caches have room for them. The latest is last.
    recent_pictures: Vec<RecentPicture>,
}

impl Spent {
    pub fn work(&self) -> f64 {
        self.metered_work + self.drawing_work
    }
}

#[derive(Clone, Copy)]
struct RecentPicture {
    cache: CacheKind,
    key: u64,
    bytes: usize,
}

/// What one stretch of drawing was charged.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Usage {
    pub(super) metered_work: f64,
    /// This is the stretch's work on pixels, with the most bytes that it held at once beyond those that were held at its start.
    pub(super) drawing: Cost,
}

/// The memory that one layer, or another stretch of drawing, holds.
#[derive(Default)]
struct Scope {
    /// This is the total of the scope's leases and pictures. A lease that outlives the scope then changes a total that nobody reads.
    bytes: Arc<AtomicU64>,
    /// The scope holds the pictures that have these keys.
    pictures: HashSet<u64>,
}

pub(super) struct Tally {
    pub mode: Mode,
    pub spent: Spent,
    /// This is set if a dry run was stopped before its end, so that the scene needs more than was counted.
    pub has_given_up: bool,
    limits: Limits,
    /// These scopes are open, with the innermost last. There is always at least one.
    scopes: Vec<Scope>,
    /// A cache keeps its latest picture even if that is too large for it. These are the bytes of such pictures that no
    /// scope holds any more.
    lingering_bytes: f64,
    /// This is the limit that the scene passed first, with the refusal that names the layer at which it did.
    culprit: Option<(Limit, Error)>,
}

impl Tally {
    pub fn new(limits: &Limits) -> Self {
        Self {
            mode: Mode::CHECKED,
            spent: Spent::default(),
            has_given_up: false,
            limits: *limits,
            scopes: vec![Scope::default()],
            lingering_bytes: 0.0,
            culprit: None,
        }
    }

    /// Adds a step's cost, and returns whether the step may be taken.
    pub fn charge(&mut self, cost: Cost) -> bool {
        self.spent.drawing_work += cost.work;
        self.spent.peak_bytes = self.spent.peak_bytes.max(self.held_bytes() + cost.bytes);
        if let Mode::Drawing { max_work, max_bytes } = self.mode
            && (self.spent.drawing_work > max_work || cost.bytes > max_bytes || !self.is_within_limits())
        {
            self.mode = Mode::DryRun;
        }
        self.mode != Mode::DryRun
    }

    pub fn is_within_limits(&self) -> bool {
        self.passed_limit().is_none()
    }

    fn passed_limit(&self) -> Option<Limit> {
        if self.spent.peak_bytes > self.limits.drawing_bytes() {
            Some(self.limits.memory)
        } else if self.spent.work() > self.limits.work.max as f64 {
            Some(self.limits.work)
        } else {
            None
        }
    }

    fn held_bytes(&self) -> f64 {
        let in_scopes: u64 = self.scopes.iter().map(|scope| scope.bytes.load(Ordering::Relaxed)).sum();
        in_scopes as f64 + self.lingering_bytes
    }

    /// Returns the total that a new lease is added to.
    pub fn leased_in_scope(&self) -> &Arc<AtomicU64> {
        &self.scopes[self.scopes.len() - 1].bytes
    }

    pub fn open_scope(&mut self) {
        self.scopes.push(Scope::default());
    }

    pub fn close_scope(&mut self) {
        if self.scopes.pop().is_some_and(|scope| !scope.pictures.is_empty()) {
            self.count_lingering_pictures();
        }
    }

    /// Starts to measure a stretch of drawing, and returns what `finish_recording` needs.
    pub fn start_recording(&mut self) -> Usage {
        let held = self.held_bytes();
        let earlier_peak = std::mem::replace(&mut self.spent.peak_bytes, held);
        let drawing = Cost::time(self.spent.drawing_work).with_bytes(earlier_peak);
        Usage { metered_work: self.spent.metered_work, drawing }
    }

    /// Returns what has been charged since `start_recording` returned `start`.
    pub fn finish_recording(&mut self, start: Usage) -> Usage {
        let own_peak = (self.spent.peak_bytes - self.held_bytes()).max(0.0);
        self.spent.peak_bytes = self.spent.peak_bytes.max(start.drawing.bytes);
        Usage {
            metered_work: self.spent.metered_work - start.metered_work,
            drawing: Cost::time(self.spent.drawing_work - start.drawing.work).with_bytes(own_peak),
        }
    }

    /// Holds a picture in the innermost scope, and returns whether the scene has to pay for making it.
    pub fn use_picture(&mut self, cache: CacheKind, key: u64, bytes: usize) -> bool {
        if !self.holds_picture(key) {
            let innermost = self.scopes.len() - 1;
            self.scopes[innermost].pictures.insert(key);
            self.scopes[innermost].bytes.fetch_add(bytes as u64, Ordering::Relaxed);
        }
        let recent = &mut self.spent.recent_pictures;
        let is_new = recent.iter().all(|picture| picture.key != key);
        recent.retain(|picture| picture.key != key);

        // As in the cache itself, the oldest pictures make room, and the latest one stays whatever its size.
        let others = recent.iter().filter(|picture| picture.cache == cache);
        let mut total = bytes as u64 + others.clone().map(|picture| picture.bytes as u64).sum::<u64>();
        let mut count = 1 + others.count();
        let room = self.limits.cache_bytes(cache) as u64;
        recent.retain(|picture| {
            let is_evicted = picture.cache == cache && (total > room || count > MAX_RECENT_PICTURES);
            if is_evicted {
                total -= picture.bytes as u64;
                count -= 1;
            }
            !is_evicted
        });
        recent.push(RecentPicture { cache, key, bytes });
        self.count_lingering_pictures();
        is_new
    }

    fn holds_picture(&self, key: u64) -> bool {
        self.scopes.iter().any(|scope| scope.pictures.contains(&key))
    }

    fn count_lingering_pictures(&mut self) {
        let lingers = |picture: &&RecentPicture| {
            picture.bytes > self.limits.cache_bytes(picture.cache) && !self.holds_picture(picture.key)
        };
        self.lingering_bytes =
            self.spent.recent_pictures.iter().filter(lingers).map(|picture| picture.bytes as f64).sum();
    }

    /// Notes that the layer which `blame` names took the scene past a limit, unless a layer inside it did.
    pub fn note_culprit(&mut self, blame: impl Fn(Error) -> Error) {
        if let (None, Some(limit)) = (&self.culprit, self.passed_limit()) {
            self.culprit = Some((limit, blame(limit.refusal("with this layer, the scene"))));
        }
    }

    /// Returns the error for a scene that is past a limit, which says what all of the scene needs.
    pub fn refusal(&mut self) -> Option<Error> {
        let passed = self.passed_limit()?;
        let (limit, error) = self.culprit.take().unwrap_or_else(|| (passed, passed.refusal("the scene")));
        let memory = Limits::memory_for_drawing(self.spent.peak_bytes);
        let work = self.spent.work();
        let needs = format!(
            ". In all, it needs {} {} of memory and {} of work",
            if self.has_given_up { "at least" } else { "about" },
            self.limits.memory.describe(memory),
            self.limits.work.describe(work),
        );
        // The suggestion leaves room for the outlines that are traced from pixels, which a dry run cannot count.
        let enough = SUGGESTED_MARGIN * if limit == self.limits.memory { memory } else { work };
        Some(error.adding(&needs).lacking(limit.missing((!self.has_given_up).then_some(enough))))
    }
}
