//! Layers side by side, lined up by their frames or their baselines.

use super::frame::Frame;
use crate::text::Valign;

/// How far a row's layers reach above and below the line that they share.
#[derive(Clone, Copy)]
pub(super) struct RowMetrics {
    valign: Valign,
    above: f64,
    below: f64,
}

impl RowMetrics {
    pub fn of(frames: &[Frame<'_>], valign: Valign) -> Self {
        let reach = |frame: &Frame<'_>| {
            let (extent, line) = (frame.extent()?, line(frame, valign)?);
            Some((line - extent.y0, extent.y1 - line))
        };
        let farthest = frames.iter().filter_map(reach).reduce(|a, b| (a.0.max(b.0), a.1.max(b.1)));
        let (above, below) = farthest.unwrap_or_default();
        Self { valign, above, below }
    }

    pub fn height(self) -> f64 {
        self.above + self.below
    }

    /// How far down to move one of the layers, for the row's top to be at 0.
    pub fn drop(self, frame: &Frame<'_>) -> f64 {
        line(frame, self.valign).map_or(0.0, |line| self.above - line)
    }
}

/// The height by which a layer is lined up. One with no text stands on the baseline.
fn line(frame: &Frame<'_>, valign: Valign) -> Option<f64> {
    let rect = frame.placed_rect().or_else(|| frame.extent())?;
    Some(match valign {
        Valign::Baseline => frame.first_baseline().map_or(rect.y1, |point| point.y),
        _ => rect.y0 + rect.height() * valign.share(),
    })
}
