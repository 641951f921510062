//! Photoshop's Hue/Saturation, which works on a colour's hue, its lowest channel and its highest.
//!
//! The lightness first moves the two channels towards white or black. Then HSL's lightness is kept, the hue is turned,
//! and the chroma is multiplied by 1 + s for a saturation s below 0, and by 1 / (1 − s) above it. The chroma stops at
//! the most that the lightness allows.
//!
//! A *range* has changes of its own, which count by a weight that depends on the original hue:
//!
//! ```text
//! 1 ┤        ╱‾‾‾‾‾‾‾‾╲
//! 0 ┼───────╱──────────╲───────▶ hue
//!          315° 345°  15° 45°        (the reds)
//! ```
//!
//! A range's lightness acts before the rest, and moves one of the two channels towards the other, so it leaves greys
//! alone.

use serde_json::json;

use super::color_models::{DEGREES_PER_SIXTH, from_hue, hue_of, lightened, max_chroma, wrapped};
use super::color_op::{ColorFunction, ColorOp, Rgb};
use super::declare::{Step, filter};
use super::kinds::Change;
use crate::cpu::simd::{max, min, unit};
use crate::error::{Result, Under};
use crate::keys::{Angle, Kind, Reader, Value, parts, resolves_to_itself};
use crate::paint::channel_range;

/// A saturation of 1 multiplies the chroma by this.
const MAX_CHROMA_FACTOR: f64 = 128.0;
/// By default, a range rises and falls at these many degrees from its own hue.
const DEFAULT_EDGES: [f64; 4] = [-45.0, -15.0, 15.0, 45.0];
/// A range's weight takes at least this many sixths to rise or fall.
const MIN_SLOPE_WIDTH: f32 = 1e-3;

filter! {
    /// Changes the hue, the saturation and the lightness of all colours, or of some.
    "hue-saturation", arguments = 3 {
        /// The turn round the colour wheel, in degrees.
        hue(): Angle = "0",
        /// From -1 for grey to 1 for the purest colours.
        saturation(): Change = "0",
        /// From -1 for black to 1 for white.
        lightness(): Change = "0",
        /// Those three changes for the reds alone. Four more angles say where the reds start, are full, stop being full and end.
        reds(): RangeSettings,
        /// The same for the yellows.
        yellows(): RangeSettings,
        /// The same for the greens.
        greens(): RangeSettings,
        /// The same for the cyans.
        cyans(): RangeSettings,
        /// The same for the blues.
        blues(): RangeSettings,
        /// The same for the magentas.
        magentas(): RangeSettings,
    }
}

/// One range as it was written. Its angles are in degrees.
#[derive(Clone, Copy, Default)]
struct RangeSettings {
    hue: f64,
    saturation: f64,
    lightness: f64,
    edges: Option<[f64; 4]>,
}

resolves_to_itself!(RangeSettings);

impl Kind for RangeSettings {
    type Out = Self;

    fn read(value: &Value, reader: &Reader<'_>) -> Result<Self> {
        let parts = parts(value);
        if !matches!(parts.len(), 3 | 7) {
            return Err(value.expected("a hue, a saturation and a lightness, and perhaps four angles"));
        }
        let angle = |index: usize| Angle::read(&parts[index], reader).under(index);
        let change = |index: usize| Change::read(&parts[index], reader).under(index);
        let edges = if parts.len() == 7 { Some([angle(3)?, angle(4)?, angle(5)?, angle(6)?]) } else { None };
        Ok(Self { hue: angle(0)?, saturation: change(1)?, lightness: change(2)?, edges })
    }

    fn schema() -> serde_json::Value {
        json!({ "type": ["array", "string"], "items": Angle::schema(), "minItems": 3, "maxItems": 7 })
    }
}

impl Params {
    fn step(self) -> Result<Step> {
        let all = Changes::new(self.hue, self.saturation, self.lightness);
        let settings = [self.reds, self.yellows, self.greens, self.cyans, self.blues, self.magentas];
        if settings.iter().all(Option::is_none) {
            return Ok(Step::Color(ColorOp::function(HueSaturation { all, ranges: [] })));
        }
        let ranges = [0, 1, 2, 3, 4, 5].map(|hue| Range::new(settings[hue].unwrap_or_default(), hue));
        Ok(Step::Color(ColorOp::function(HueSaturation { all, ranges })))
    }
}

#[derive(Clone, Copy)]
struct Changes {
    /// The turn is from −3 to 3 sixths.
    turn: f32,
    chroma_factor: f32,
    lightness: f32,
}

impl Changes {
    fn new(degrees: f64, saturation: f64, lightness: f64) -> Self {
        let degrees =
            if degrees.abs() <= 180.0 { degrees } else { (degrees + 180.0).rem_euclid(360.0) - 180.0 };
        let factor = if saturation < 0.0 { 1.0 + saturation } else { 1.0 / (1.0 - saturation) };
        Self {
            turn: (degrees / DEGREES_PER_SIXTH) as f32,
            chroma_factor: factor.min(MAX_CHROMA_FACTOR) as f32,
            lightness: lightness as f32,
        }
    }
}

/// A range whose hues are in sixths.
#[derive(Clone, Copy)]
struct Range {
    changes: Changes,
    start: f32,
    /// The range ends this far after its start.
    width: f32,
    /// These are the slopes of the weight's two sides.
    rise: f32,
    fall: f32,
}

impl Range {
    fn new(settings: RangeSettings, own_hue: usize) -> Self {
        let around_own_hue = DEFAULT_EDGES.map(|offset| own_hue as f64 * DEGREES_PER_SIXTH + offset);
        let [start, full, fading, end] = settings.edges.unwrap_or(around_own_hue);
        let sixths = |degrees: f64| (degrees.rem_euclid(360.0) / DEGREES_PER_SIXTH) as f32;
        Self {
            changes: Changes::new(settings.hue, settings.saturation, settings.lightness),
            start: sixths(start),
            width: sixths(full - start) + sixths(fading - full) + sixths(end - fading),
            rise: 1.0 / sixths(full - start).max(MIN_SLOPE_WIDTH),
            fall: 1.0 / sixths(end - fading).max(MIN_SLOPE_WIDTH),
        }
    }

    #[inline(always)]
    fn weight(&self, hue: f32) -> f32 {
        let place = hue - self.start;
        let place = if place < 0.0 { place + 6.0 } else { place };
        unit(min(place * self.rise, (self.width - place) * self.fall))
    }
}

/// The count of ranges is a constant, so that the usual filter, which has none, pays for none.
#[derive(Clone, Copy)]
struct HueSaturation<const RANGES: usize> {
    all: Changes,
    ranges: [Range; RANGES],
}

impl<const RANGES: usize> ColorFunction for HueSaturation<RANGES> {
    #[inline(always)]
    fn at(&self, color: Rgb) -> Rgb {
        let (mut low, mut high) = channel_range(color);
        let mut hue = hue_of(color);
        let mut chroma_factor = self.all.chroma_factor;
        if RANGES > 0 {
            let mut sum = Changes { turn: 0.0, chroma_factor: 1.0, lightness: 0.0 };
            for range in &self.ranges {
                let weight = range.weight(hue);
                sum.turn += weight * range.changes.turn;
                sum.chroma_factor += weight * (range.changes.chroma_factor - 1.0);
                sum.lightness += weight * range.changes.lightness;
            }
            // Only ranges that were widened to overlap can add up to more than these bounds.
            hue = wrapped(hue + min(max(sum.turn, -6.0), 6.0));
            chroma_factor *= max(sum.chroma_factor, 0.0);
            let chroma = high - low;
            low += chroma * unit(sum.lightness);
            high -= chroma * unit(-sum.lightness);
        }
        let lightness = lightened((low + high) / 2.0, self.all.lightness);
        let chroma = (high - low) * (1.0 - self.all.lightness.abs()) * chroma_factor;
        from_hue(wrapped(hue + self.all.turn), lightness, min(chroma, max_chroma(lightness)))
    }
}
