//! A gradient's colours as Photoshop mixes them: colours and opacities apart, along a curve through their stops.

use color::{ColorSpaceTag, DynamicColor};

use super::color::{Rgba, parse_color, premultiplied, to_rgba};
use super::stops::{LengthPercentage, Stop, straight_pieces};
use crate::error::{Error, Result, quoted};
use crate::keys::{Kind, Reader, Value, keywords, quantity, split_outside_brackets, words};

const MOST_STOPS: usize = 256;
/// How far a straight piece may stray from the curve. Hard mix and the burns magnify it.
const TOLERANCE: f32 = 0.125 / 255.0;

keywords! {
    /// The space in which a gradient's colours are mixed.
    ColorSpace, "colour space" {
        /// As they are stored: Photoshop's Classic.
        Srgb = "srgb",
        /// As light mixes: Photoshop's Linear.
        SrgbLinear = "srgb-linear",
        /// As the eye expects: Photoshop's Perceptual.
        Oklab = "oklab",
    }
}

impl ColorSpace {
    fn tag(self) -> ColorSpaceTag {
        match self {
            Self::Srgb => ColorSpaceTag::Srgb,
            Self::SrgbLinear => ColorSpaceTag::LinearSrgb,
            Self::Oklab => ColorSpaceTag::Oklab,
        }
    }
}

#[derive(Clone, Copy)]
struct Knot {
    place: f64,
    /// Where it is half mixed with the knot before.
    midpoint: f64,
    value: [f32; 4],
}

/// One or more stops, in order, from 0 to 1.
#[derive(Clone)]
pub(super) struct Knots(Vec<Knot>);

/// Straight colours with their places, and midpoints between them: "red, 30%, blue 80%".
pub(super) struct ColorStops;
/// The same of opacities: "1, 0.5 80%, 0".
pub(super) struct OpacityStops;

impl Kind for ColorStops {
    type Out = Knots;

    fn read(value: &Value, _: &Reader<'_>) -> Result<Knots> {
        Knots::parse(value, "\"red, gold 30%, navy\"", |word| parse_color(word).map(to_rgba))
    }

    fn schema() -> serde_json::Value {
        serde_json::json!({ "type": "string", "examples": ["gold, 20%, #00f4 60%, navy"] })
    }
}

impl Kind for OpacityStops {
    type Out = Knots;

    fn read(value: &Value, _: &Reader<'_>) -> Result<Knots> {
        Knots::parse(value, "\"1, 0.5 80%, 0\"", |word| {
            let opacity = word.parse().ok().filter(|opacity| (0.0..=1.0).contains(opacity));
            opacity
                .map(|opacity| [opacity; 4])
                .ok_or_else(|| Value::from(word).expected("an opacity from 0 to 1"))
        })
    }

    fn schema() -> serde_json::Value {
        serde_json::json!({ "type": "string", "examples": ["1, 0.5 80%, 0"] })
    }
}

impl Knots {
    fn parse(list: &Value, example: &str, value_of: impl Fn(&str) -> Result<[f32; 4]>) -> Result<Self> {
        let text = list.text().ok_or_else(|| list.expected(&format!("stops such as {example}")))?;
        let fault =
            |cause: &str| Error::invalid(format!("cannot read {}: {cause}. Write {example}", quoted(text)));
        let share = |word: &str| match quantity(&word.into(), &["%"]) {
            Some((percent @ 0.0..=100.0, "%")) => Ok(percent / 100.0),
            _ => Err(fault(&format!("{} is not a place from 0% to 100%", quoted(word)))),
        };
        let items = split_outside_brackets(text, |c| c == ',');
        if items.is_empty() || items.len() > MOST_STOPS {
            return Err(fault(&format!("it needs from 1 to {MOST_STOPS} stops")));
        }
        let (mut written, mut midpoint) = (Vec::new(), None);
        for (index, item) in items.iter().enumerate() {
            let is_between = index > 0 && index + 1 < items.len() && midpoint.is_none();
            match words(item)[..] {
                [place] if is_between && place.ends_with('%') => midpoint = Some(share(place)?),
                [value] => written.push((value_of(value)?, None, midpoint.take())),
                [value, place] => written.push((value_of(value)?, Some(share(place)?), midpoint.take())),
                _ => return Err(fault("is a comma missing?")),
            }
        }
        // As in CSS, stops without a place are spread evenly, and none goes back.
        let mut knots: Vec<Knot> = Vec::new();
        for (index, &(value, place, midpoint)) in written.iter().enumerate() {
            let from = knots.last().map_or(0.0, |knot| knot.place);
            let next = written[index..].iter().zip(1..).find_map(|(stop, steps)| Some((stop.1?, steps)));
            let (goal, steps) = next.unwrap_or((1.0, written.len() - index));
            let even = if index == 0 { 0.0 } else { from + (goal - from) / steps as f64 };
            let place = place.unwrap_or(even).max(from);
            knots.push(Knot {
                place,
                midpoint: midpoint.unwrap_or((from + place) / 2.0).clamp(from, place),
                value,
            });
        }
        Ok(Self(knots))
    }

    /// Where the curve may bend or jump.
    fn breaks(&self) -> impl Iterator<Item = f64> {
        self.0.iter().flat_map(|knot| [knot.midpoint, knot.place])
    }

    /// The value at `place`, on the piece that holds `near`. `smoothness` mixes the straight line with a
    /// Catmull-Rom spline whose end stops are doubled.
    fn at(&self, place: f64, near: f64, smoothness: f32) -> [f32; 4] {
        let (next, last) = (self.0.partition_point(|knot| knot.place < near), self.0.len() - 1);
        if next == 0 || next > last {
            return self.0[next.min(last)].value;
        }
        let [before, from, to, after] =
            [next.max(2) - 2, next - 1, next, last.min(next + 1)].map(|i| self.0[i]);
        let t = match near < to.midpoint {
            true => (place - from.place) / (to.midpoint - from.place) / 2.0,
            false => 1.0 - (to.place - place) / (to.place - to.midpoint) / 2.0,
        } as f32;
        std::array::from_fn(|c| {
            let rise = to.value[c] - from.value[c];
            let leaving = (to.value[c] - before.value[c]) / 2.0 - rise;
            let arriving = (after.value[c] - from.value[c]) / 2.0 - rise;
            from.value[c] + rise * t + smoothness * t * (1.0 - t) * (leaving * (1.0 - t) - arriving * t)
        })
    }
}

/// Stops between which mixing in sRGB stays near the curve.
pub(super) fn flattened(
    mut colors: Knots,
    opacities: &Knots,
    space: ColorSpace,
    smoothness: f32,
) -> Vec<Stop> {
    let in_space = |components| DynamicColor { cs: space.tag(), flags: Default::default(), components };
    for knot in &mut colors.0 {
        knot.value =
            DynamicColor { cs: ColorSpaceTag::Srgb, ..in_space(knot.value) }.convert(space.tag()).components;
    }
    let mut breaks: Vec<_> = colors.breaks().chain(opacities.breaks()).chain([0.0, 1.0]).collect();
    breaks.sort_by(f64::total_cmp);
    let mut stops: Vec<(f64, Rgba)> = Vec::new();
    for pair in breaks.windows(2).filter(|pair| pair[1] - pair[0] > 1e-9) {
        let (place, near) = (|part: f64| pair[0] + (pair[1] - pair[0]) * part, (pair[0] + pair[1]) / 2.0);
        let color = |part: f64| {
            let [red, green, blue, alpha] = to_rgba(in_space(colors.at(place(part), near, smoothness)));
            premultiplied([
                red,
                green,
                blue,
                alpha * opacities.at(place(part), near, smoothness)[0].clamp(0.0, 1.0),
            ])
        };
        // A short stretch has no pixels to show a fine curve in.
        let shortest = 1.0 / 1024.0 / (pair[1] - pair[0]);
        stops.extend(
            straight_pieces(color, TOLERANCE, shortest, 1.0)
                .into_iter()
                .map(|(part, color)| (place(part), color)),
        );
    }
    stops.dedup_by(|a, b| (a.0 - b.0).abs() < 1e-9 && a.1.iter().zip(b.1).all(|(a, b)| (a - b).abs() < 1e-5));
    let stop = |(place, color)| Stop {
        color: Some(color),
        position: Some(LengthPercentage::share(place)),
        approach: Vec::new(),
    };
    stops.into_iter().map(stop).collect()
}
