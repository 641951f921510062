//! `shrink`: text that keeps its size until its ink would leave its room.

use super::frame::{Frame, FrameContent};
use crate::error::{Error, ErrorKind, Result};
use crate::geometry::Rect;
use crate::text::Overflow;
use crate::warning::{Warning, WarningKind};

/// Ink may leave its room by this many of the scene's pixels, as stand-in fonts make it do.
const SLACK: f64 = 1.0;
/// Each halves the range of sizes, which ends a fraction of a percent wide.
const STEPS: usize = 9;

pub(super) struct Shrinking {
    pub least: f64,
    pub most: f64,
    /// In the parent's coordinates. The text's own box counts as well.
    pub room: Option<Rect>,
    pub overflow: Overflow,
    pub scale: f64,
}

impl Shrinking {
    /// The frame that `at_size` makes at the largest size that fits.
    pub fn largest<'a>(&self, at_size: impl Fn(f64) -> Result<Frame<'a>>) -> Result<Frame<'a>> {
        let fitting = |size| match at_size(size) {
            Err(error) if error.kind() == ErrorKind::Overflow => Ok(None),
            frame => frame.map(|frame| Some(frame).filter(|frame| self.fits(frame))),
        };
        if let Some(frame) = fitting(self.most)? {
            return Ok(frame);
        }
        let (mut low, mut high, mut best) = (self.least, self.most, None);
        for _ in 0..STEPS {
            let size = (low * high).sqrt();
            match fitting(size)? {
                Some(frame) => (low, best) = (size, Some(frame)),
                None => high = size,
            }
        }
        best.map_or_else(|| at_size(self.least).and_then(|frame| self.with_warning(frame)), Ok)
    }

    fn fits(&self, frame: &Frame<'_>) -> bool {
        let FrameContent::Text(_, layout) = &frame.content else { return true };
        let (slack, map) = (SLACK * self.scale, frame.map());
        let holds = |room: Rect| {
            layout
                .letter_boxes()
                .into_iter()
                .all(|ink| room.inflate(slack, slack).contains_rect(map.bounds(ink)))
        };
        layout.stays_in_box(slack) && self.room.is_none_or(holds)
    }

    fn with_warning<'a>(&self, mut frame: Frame<'a>) -> Result<Frame<'a>> {
        if self.fits(&frame) || frame.warnings.iter().any(|warning| warning.kind() == WarningKind::Overflow) {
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
