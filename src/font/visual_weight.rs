//! Measures the weight that the eye sees in a face, so that a fallback can match it.
//!
//! Display fonts all claim to be regular, however heavy they look. A long stroke of width w has an area of w
//! times half its perimeter, so the mean stroke width of some letters is 2 · area / perimeter. That width is
//! compared with Inter's at each weight.

use kurbo::Shape as _;

use super::details::{REGULAR, SEMIBOLD, WEIGHT};
use super::face::Face;
use super::library::Library;
use super::matching::FamilyMember;
use crate::limits::Limits;

/// The letters that are measured in a face that has Latin.
const SAMPLE: &str = "HILTlnou";
/// The mean stroke width of `SAMPLE` in Inter, in em, at each weight from 100 to 900.
const INTER_STROKE_WIDTHS: [f64; 9] = [0.022, 0.043, 0.062, 0.081, 0.096, 0.111, 0.125, 0.141, 0.159];
/// At one weight, Latin strokes are this many times as thick as those of Han characters.
const LATIN_TO_HAN_RATIO: f64 = 1.18;
/// A face counts as light only from this weight down. Book faces with fine hairlines measure as little as
/// 300, and are regular all the same.
const EXTRA_LIGHT: f32 = 200.0;

impl Library {
    /// Returns the weight that a face claims, unless it claims to be regular and looks far from that.
    pub(super) fn visual_weight(&self, member: &FamilyMember, limits: &Limits) -> f32 {
        let entry = &member.entry;
        let details = self.details(entry);
        if member.weight != REGULAR || details.is_colored || details.axis(WEIGHT).is_some() {
            return member.weight;
        }
        let measure = || self.default_face(entry, limits).ok()?.measured_weight();
        entry.visual_weight.get_or_init(measure).unwrap_or(REGULAR)
    }
}

impl Face {
    /// Returns the weight that the face's strokes show, if that is clearly bold or clearly light.
    fn measured_weight(&self) -> Option<f32> {
        if let Some(stroke_width) = self.mean_stroke_width(SAMPLE.chars()) {
            let weight = nearest_weight(stroke_width);
            return (weight >= SEMIBOLD || weight <= EXTRA_LIGHT).then_some(weight.max(EXTRA_LIGHT));
        }
        // The face has no Latin, so its first few letters are measured instead.
        let characters = self.shaper.charmap().unicodes().filter_map(|(code, _)| char::from_u32(code));
        let letters: Vec<_> = characters.filter(|c| c.is_alphabetic()).take(SAMPLE.len()).collect();
        let is_east_asian = letters.last().is_some_and(|&letter| letter >= '\u{3000}');
        let correction = if is_east_asian { LATIN_TO_HAN_RATIO } else { 1.0 };
        let weight = nearest_weight(self.mean_stroke_width(letters.into_iter())? * correction);
        // Other scripts have finer strokes than Latin by nature, so only a heavy result is believed.
        (weight >= SEMIBOLD).then_some(weight)
    }

    /// Returns the mean stroke width of `letters` in em, or `None` if the face draws none of them.
    fn mean_stroke_width(&self, letters: impl Iterator<Item = char>) -> Option<f64> {
        let mut area = 0.0;
        let mut perimeter = 0.0;
        for glyph in letters.filter_map(|letter| self.glyph_for(letter)) {
            let path = self.path(glyph);
            area += path.area().abs();
            perimeter += path.perimeter(1.0);
        }
        (perimeter > 0.0).then(|| 2.0 * area / perimeter / self.units_per_em)
    }
}

/// Returns the weight at which Inter's strokes come nearest to `stroke_width`.
fn nearest_weight(stroke_width: f64) -> f32 {
    let boundaries = INTER_STROKE_WIDTHS.windows(2).map(|pair| pair[0].midpoint(pair[1]));
    let passed = boundaries.filter(|&boundary| stroke_width > boundary).count();
    100.0 * (passed + 1) as f32
}
