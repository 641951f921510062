//! Finds the size of text with `shrink`, which keeps its own size until its ink would leave its room.

use super::frame::{Frame, FrameContent};
use crate::effect::EffectSpecs;
use crate::error::{Error, ErrorKind, Result};
use crate::geometry::Rect;
use crate::text::Overflow;
use crate::warning::{Warning, WarningKind};

/// Ink may leave its room by this many of the scene's pixels, as stand-in fonts make it do.
pub(super) const SLACK: f64 = 1.0;
/// Sizes that differ by less than this factor look alike.
const PRECISION: f64 = 1.003;
/// Text keeps at least this share of its size when it makes room for its strokes.
const MIN_SHARE_FOR_STROKES: f64 = 0.85;

/// The search for one text's size.
pub(super) struct Shrinking {
    /// The sizes are in pixels to the em.
    pub min_size: f64,
    pub max_size: f64,
    /// The ink must stay in this rectangle of the parent's coordinates, and in the text's own box as well.
    pub room: Option<Rect>,
    pub effects: Vec<EffectSpecs>,
    pub overflow: Overflow,
    pub scale: f64,
}

impl Shrinking {
    /// Returns the frame that `at_size` makes at the largest size that fits.
    pub fn largest<'a>(&self, at_size: impl Fn(f64) -> Result<Frame<'a>>) -> Result<Frame<'a>> {
        let fitting = |size, slack| match at_size(size) {
            Err(error) if error.kind() == ErrorKind::Overflow => Ok(None),
            frame => frame.map(|frame| Some(frame).filter(|frame| self.fits(frame, slack))),
        };
        let slack = SLACK * self.scale;
        if let Some(frame) = fitting(self.max_size, slack)? {
            return Ok(frame);
        }
        let Some(frame) = bisect(self.min_size, self.max_size, |size| fitting(size, slack))? else {
            return at_size(self.min_size).and_then(|frame| self.with_warning(frame));
        };
        if self.room.is_none() {
            return Ok(frame);
        }
        // Text that must shrink anyway goes a little further, if that keeps its strokes from being cut.
        let min_size = self.min_size.max(frame.em() * MIN_SHARE_FOR_STROKES);
        let with_strokes = |size| fitting(size, -slack - EffectSpecs::outset(&self.effects, size).stroke);
        Ok(bisect(min_size, frame.em(), with_strokes)?.unwrap_or(frame))
    }

    /// The ink may leave the room by `slack` pixels. If `slack` is negative, the ink must stay that far within.
    fn fits(&self, frame: &Frame<'_>, slack: f64) -> bool {
        let FrameContent::Text(_, layout) = &frame.content else { return true };
        if !layout.stays_in_box(SLACK * self.scale) {
            return false;
        }
        let Some(room) = self.room else { return true };
        let room = room.inflate(slack, slack);
        let map = frame.map();
        layout.letter_boxes().into_iter().all(|ink| room.contains_rect(map.bounds(ink)))
    }

    /// Takes the frame at the smallest size, and warns or fails as `overflow` asks if even that does not fit.
    fn with_warning<'a>(&self, mut frame: Frame<'a>) -> Result<Frame<'a>> {
        if self.fits(&frame, SLACK * self.scale) || frame.overflows() {
            return Ok(frame);
        }
        let message =
            format!("the text does not fit even at size {:.1}. Shorten it, or lower min_size", self.min_size);
        match self.overflow {
            Overflow::Error => return Err(Error::new(ErrorKind::Overflow, message)),
            Overflow::Ellipsis if self.room.is_none() => {}
            _ => frame.warnings.push(Warning::new(WarningKind::Overflow, message)),
        }
        Ok(frame)
    }
}

/// Adds a warning if the text has kept less than `min_share` of its `full_size`, and has no worse one.
pub(super) fn warn_if_small(mut frame: Frame<'_>, full_size: f64, min_share: f64) -> Frame<'_> {
    let share = frame.em() / full_size;
    if share < min_share && !frame.overflows() {
        let percent = (share * 100.0).floor();
        let message = format!("the text shrank to {percent}% of its size. Shorten it, or give it more room");
        frame.warnings.push(Warning::new(WarningKind::SmallText, message));
    }
    frame
}

/// Finds the largest size between `low` and `high` at which `fitting` gives anything, and returns what it gives.
pub(super) fn bisect<T>(
    mut low: f64,
    mut high: f64,
    fitting: impl Fn(f64) -> Result<Option<T>>,
) -> Result<Option<T>> {
    let mut best = None;
    while high > low * PRECISION {
        let size = (low * high).sqrt();
        match fitting(size)? {
            Some(found) => {
                low = size;
                best = Some(found);
            }
            None => high = size,
        }
    }
    Ok(best)
}
