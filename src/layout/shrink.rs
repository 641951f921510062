//! `shrink`: text that keeps its size until its ink would leave its room.

use super::frame::{Frame, FrameContent};
use crate::effect::EffectSpecs;
use crate::error::{Error, ErrorKind, Result};
use crate::geometry::Rect;
use crate::text::Overflow;
use crate::warning::{Warning, WarningKind};

/// Ink may leave its room by this many of the scene's pixels, as stand-in fonts make it do.
const SLACK: f64 = 1.0;
/// Sizes that differ by less than this factor look alike.
const PRECISION: f64 = 1.003;
/// The share of its size that text keeps when it makes room for its strokes.
const LEAST_FOR_STROKES: f64 = 0.85;

pub(super) struct Shrinking {
    pub least: f64,
    pub most: f64,
    /// In the parent's coordinates. The text's own box counts as well.
    pub room: Option<Rect>,
    pub effects: Vec<EffectSpecs>,
    pub overflow: Overflow,
    pub scale: f64,
}

impl Shrinking {
    /// The frame that `at_size` makes at the largest size that fits.
    pub fn largest<'a>(&self, at_size: impl Fn(f64) -> Result<Frame<'a>>) -> Result<Frame<'a>> {
        let fitting = |size, slack| match at_size(size) {
            Err(error) if error.kind() == ErrorKind::Overflow => Ok(None),
            frame => frame.map(|frame| Some(frame).filter(|frame| self.fits(frame, slack))),
        };
        let slack = SLACK * self.scale;
        if let Some(frame) = fitting(self.most, slack)? {
            return Ok(frame);
        }
        let Some(frame) = bisect(self.least, self.most, |size| fitting(size, slack))? else {
            return at_size(self.least).and_then(|frame| self.with_warning(frame));
        };
        if self.room.is_none() {
            return Ok(frame);
        }
        // Text that must shrink anyway goes a little further, if that keeps its strokes from being cut.
        let least = self.least.max(frame.em() * LEAST_FOR_STROKES);
        let with_strokes = |size| fitting(size, -slack - EffectSpecs::outset(&self.effects, size).stroke);
        Ok(bisect(least, frame.em(), with_strokes)?.unwrap_or(frame))
    }

    /// `slack` is how far the ink may leave the room.
    fn fits(&self, frame: &Frame<'_>, slack: f64) -> bool {
        let FrameContent::Text(_, layout) = &frame.content else { return true };
        let map = frame.map();
        let holds = |room: Rect| {
            layout
                .letter_boxes()
                .into_iter()
                .all(|ink| room.inflate(slack, slack).contains_rect(map.bounds(ink)))
        };
        layout.stays_in_box(SLACK * self.scale) && self.room.is_none_or(holds)
    }

    fn with_warning<'a>(&self, mut frame: Frame<'a>) -> Result<Frame<'a>> {
        if self.fits(&frame, SLACK * self.scale)
            || frame.warnings.iter().any(|warning| warning.kind() == WarningKind::Overflow)
        {
            return Ok(frame);
        }
        let message =
            format!("the text does not fit even at size {:.1}. Shorten it, or lower min_size", self.least);
        match self.overflow {
            Overflow::Error => return Err(Error::new(ErrorKind::Overflow, message)),
            Overflow::Ellipsis if self.room.is_none() => {}
            _ => frame.warnings.push(Warning::new(WarningKind::Overflow, message)),
        }
        Ok(frame)
    }
}

/// What `fitting` gives at the largest size between these at which it gives anything.
fn bisect<T>(mut low: f64, mut high: f64, fitting: impl Fn(f64) -> Result<Option<T>>) -> Result<Option<T>> {
    let mut best = None;
    while high > low * PRECISION {
        let size = (low * high).sqrt();
        match fitting(size)? {
            Some(found) => (low, best) = (size, Some(found)),
            None => high = size,
        }
    }
    Ok(best)
}
