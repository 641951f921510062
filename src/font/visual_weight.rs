//! The weight that the eye sees in a face. Display fonts all claim to be regular, however they look.

use kurbo::Shape as _;

use super::details::{REGULAR, SEMIBOLD, WEIGHT};
use super::face::{Face, Settings};
use super::library::Library;
use super::matching::Member;
use crate::limits::Limits;

/// The mean stroke width of `SAMPLE` in Inter, in em, at each weight from 100 to 900.
const STROKES: [f64; 9] = [0.022, 0.043, 0.062, 0.081, 0.096, 0.111, 0.125, 0.141, 0.159];
const SAMPLE: &str = "HILTlnou";
/// In one weight, Latin strokes are this much thicker than those of Han characters.
const LATIN_TO_HAN: f64 = 1.18;
/// Book faces with fine hairlines measure as light as 300, and are regular all the same.
const EXTRA_LIGHT: f32 = 200.0;

impl Library {
    /// What a face claims, unless that is regular and it looks far from it.
    pub(super) fn visual_weight(&self, member: &Member, limits: &Limits) -> f32 {
        let (entry, details) = (&member.entry, self.details(&member.entry));
        if member.weight != REGULAR || details.colored || details.axis(WEIGHT).is_some() {
            return member.weight;
        }
        let measure =
            || self.face(entry, entry.family(), Settings::default(), limits).ok()?.apparent_weight();
        entry.visual_weight.get_or_init(measure).unwrap_or(REGULAR)
    }
}

impl Face {
    fn apparent_weight(&self) -> Option<f32> {
        if let Some(stroke) = self.stroke_width(SAMPLE.chars()) {
            let weight = weight_of(stroke);
            return (weight >= SEMIBOLD || weight <= EXTRA_LIGHT).then_some(weight.max(EXTRA_LIGHT));
        }
        // Other scripts have finer strokes than Latin by nature, so only heaviness is believed.
        let mapped = self.shaper.charmap().unicodes().filter_map(|(code, _)| char::from_u32(code));
        let letters: Vec<_> = mapped.filter(|c| c.is_alphabetic()).take(SAMPLE.len()).collect();
        let is_dense = letters.last().is_some_and(|&letter| letter >= '\u{3000}');
        let stroke = self.stroke_width(letters.into_iter())? * if is_dense { LATIN_TO_HAN } else { 1.0 };
        Some(weight_of(stroke)).filter(|&weight| weight >= SEMIBOLD)
    }

    /// A long stroke's area is its width times half its perimeter.
    fn stroke_width(&self, letters: impl Iterator<Item = char>) -> Option<f64> {
        let paths = letters.filter_map(|letter| Some(self.path(self.glyph_for(letter)?)));
        let (area, perimeter) = paths.fold((0.0, 0.0), |(area, perimeter), path| {
            (area + path.area().abs(), perimeter + path.perimeter(1.0))
        });
        (perimeter > 0.0).then(|| 2.0 * area / perimeter / self.units_per_em)
    }
}

fn weight_of(stroke: f64) -> f32 {
    let passed = STROKES.windows(2).filter(|pair| stroke > pair[0].midpoint(pair[1])).count();
    100.0 * (passed + 1) as f32
}
