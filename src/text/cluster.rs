//! The unit in which shaped text is measured and moved.

use std::ops::Range;
use std::sync::Arc;

use icu_properties::props::Script;

use crate::font::Face;
use crate::geometry::{Rect, Vec2};

pub(super) const SOFT_HYPHEN: char = '\u{ad}';

/// Glyphs that move together. Lengths are in the layer's em, from the cluster's left end on the baseline.
#[derive(Clone)]
pub(super) struct Cluster {
    pub bytes: Range<usize>,
    pub style: usize,
    pub script: Script,
    pub level: u8,
    /// Picks the hyphen or ellipsis that may follow it.
    pub context: usize,
    pub face: Arc<Face>,
    pub glyphs: Vec<(u32, Vec2)>,
    pub advance: f64,
    pub ink: Option<Rect>,
    /// A space that vanishes at a wrap.
    pub blank: bool,
    /// Letter spacing follows it. That would tear joined scripts apart.
    pub spaced: bool,
    /// Its script ties letters together, so on a curve it bends and does not turn as a whole.
    pub joined: bool,
}
