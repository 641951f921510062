//! The outlines of underlines and strikes.

use kurbo::{BezPath, Shape as _};

use super::contours::trace;
use super::wobble::Wobble;
use crate::geometry::{Point, Rect, direction};
use crate::keys::keywords;

/// A wave or a dash repeats no more often than once in this many em, however thin the rule is.
const MIN_PERIOD: f64 = 0.12;
/// One rule has at most this many waves or dashes. A longer rule has longer ones.
const MAX_PERIODS: f64 = 2000.0;

keywords! {
    /// How an underline or a strike is drawn.
    RuleStyle, "style of rule" {
        Solid = "solid",
        /// Two lines, a width apart.
        Double = "double",
        Dashed = "dashed",
        Wavy = "wavy",
        /// One stroke of a brush, which swells and tapers.
        Brush = "brush",
    }
}

impl RuleStyle {
    /// Returns the width that suits this style, as a multiple of the font's own.
    pub(crate) fn usual_width(self) -> f64 {
        match self {
            Self::Solid | Self::Dashed => 1.0,
            Self::Double => 0.6,
            Self::Wavy => 0.7,
            Self::Brush => 1.7,
        }
    }

    /// Returns the height of the band that a rule takes, as a multiple of its width.
    pub(crate) fn height(self) -> f64 {
        match self {
            Self::Solid | Self::Dashed => 1.0,
            Self::Double => 3.0,
            Self::Wavy => 2.7,
            Self::Brush => 1.6,
        }
    }

    /// Returns the outline of a rule that lies within `band`. `em` is the size of its text, in pixels.
    pub(crate) fn outline(self, band: Rect, em: f64) -> BezPath {
        let width = band.height() / self.height();
        // The count is whole, so that a rule ends as it starts.
        let periods = |widths: f64| {
            (band.width() / (widths * width).max(MIN_PERIOD * em)).round().clamp(1.0, MAX_PERIODS)
        };
        let bars = |bars: &[Rect]| bars.iter().flat_map(|bar| bar.path_elements(0.0)).collect();
        match self {
            Self::Solid => bars(&[band]),
            Self::Double => {
                bars(&[Rect { y1: band.y0 + width, ..band }, Rect { y0: band.y1 - width, ..band }])
            }
            Self::Dashed => bars(&dashes(band, periods(4.5))),
            Self::Wavy => wave(band, width, periods(6.5)),
            Self::Brush => brush_stroke(band, width, em),
        }
    }
}

/// Returns dashes of which the first and the last reach the band's ends.
fn dashes(band: Rect, count: f64) -> Vec<Rect> {
    /// A gap is this share of a period.
    const GAP: f64 = 0.38;
    let period = band.width() / (count - GAP);
    let dash = |index: usize| {
        let x0 = band.x0 + index as f64 * period;
        Rect { x0, x1: x0 + period * (1.0 - GAP), ..band }
    };
    (0..count as usize).map(dash).collect()
}

fn wave(band: Rect, width: f64, count: f64) -> BezPath {
    const STEPS_PER_WAVE: usize = 16;
    let radius = width.min(band.width()) / 2.0;
    let length = band.width() - 2.0 * radius;
    // A rule that is too short for a whole wave is flatter, so that the pen can follow it.
    let amplitude = (band.height() / 2.0 - radius).min(length / count / 6.0);
    trace(count as usize * STEPS_PER_WAVE, &|share| {
        let y = band.center().y - amplitude * direction(360.0 * count * share).y;
        (Point::new(band.x0 + radius + length * share, y), radius)
    })
}

/// The brush lands quickly, rises in a slight arch, and lifts slowly.
fn brush_stroke(band: Rect, width: f64, em: f64) -> BezPath {
    const STEPS_PER_EM: f64 = 8.0;
    /// The pressure wavers once in this many em, by this share.
    const WAVERING: (f64, f64) = (0.45, 0.16);
    let [pressure] = Wobble::rows(0);
    let radius = width.min(band.width()) / 2.0;
    let length = band.width() - radius;
    let sway = band.height() - 2.0 * radius;
    let steps = (length / em * STEPS_PER_EM).round().clamp(16.0, MAX_PERIODS);
    trace(steps as usize, &|share| {
        let landing = (0.65 + 4.0 * share).min(1.0);
        let lifting = 1.0 - 0.86 * share * share * share;
        let wavering = 1.0 - WAVERING.1 * pressure.smooth(share * steps / STEPS_PER_EM / WAVERING.0);
        // The arch has its top at 0.65 of the way.
        let from_top = share / 0.65 - 1.0;
        let centre = Point::new(
            band.x0 + 0.65 * radius + length * share,
            band.y0 + radius + sway * from_top * from_top,
        );
        (centre, radius * landing * lifting * wavering)
    })
}
