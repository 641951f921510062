//! What a renderer keeps from one scene for the next, and each part's share of its memory.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::frames::SpentFrames;
use super::jpeg_tiles::JpegTiles;
use crate::display::RecordMemo;
use crate::font::Library;
use crate::layout::LayoutMemo;
use crate::limits::{CacheKind, Limits};
use crate::memo::Memo;
use crate::paint::PaintSource;
use crate::render::PaintMemo;

/// Each cache has so many 32nds of the memory for content. At the default limit, that is room for the
/// background of a 4K picture and two such frames.
const FRAMES_SHARE: usize = 10;
const PREFIXES_SHARE: usize = 8;
const PAINTS_SHARE: usize = 6;
const JPEG_SHARE: usize = 6;
const LAYOUTS_SHARE: usize = 1;
const RECORDS_SHARE: usize = 1;

/// The caches that go by content. None of them changes a single byte of any picture.
pub(super) struct Caches {
    pub layouts: LayoutMemo,
    pub records: RecordMemo,
    pub paints: PaintMemo,
    /// A prefix is the background with the lowest few items drawn on it.
    pub prefixes: Memo<PaintSource>,
    pub frames: SpentFrames,
    pub jpeg_tiles: Arc<JpegTiles>,
    /// This is how often the font library had dropped faces when a scene last started.
    font_evictions: AtomicU64,
}

impl Caches {
    pub fn new(limits: &Limits) -> Self {
        let bytes = |share: usize| limits.cache_bytes(CacheKind::Content) / 32 * share;
        Self {
            layouts: Memo::new(bytes(LAYOUTS_SHARE)),
            records: Memo::new(bytes(RECORDS_SHARE)),
            paints: Memo::new(bytes(PAINTS_SHARE)),
            prefixes: Memo::new(bytes(PREFIXES_SHARE)),
            frames: SpentFrames::new(bytes(FRAMES_SHARE)),
            jpeg_tiles: Arc::new(JpegTiles::new(bytes(JPEG_SHARE))),
            font_evictions: AtomicU64::new(0),
        }
    }

    /// Drops the laid-out text if the library has dropped any face. Such text holds its fonts, and would
    /// otherwise keep them in memory past the library's own budget.
    pub fn release_evicted_fonts(&self, library: &Library) {
        let evictions = library.face_evictions();
        if self.font_evictions.swap(evictions, Ordering::Relaxed) != evictions {
            self.layouts.clear();
            self.records.clear();
        }
    }
}
