//! A gradient's colours as Photoshop mixes them.
//!
//! Colours and opacities each have their own stops, which are called *knots* here. Between two knots p₁ and p₂, a
//! parameter t rises linearly to ½ at their *midpoint*, and from there to 1:
//!
//! ```text
//!   p₀        p₁     midpoint              p₂        p₃
//!   ●─────────●─────────◆──────────────────●─────────●
//!           t = 0     t = ½              t = 1
//! ```
//!
//! The value follows a straight line, a Catmull–Rom spline, or a mix of the two by the `smoothness` s. The spline is the
//! cubic Hermite curve with the tangents m₁ = (p₂ − p₀) / 2 and m₂ = (p₃ − p₁) / 2. With d = p₂ − p₁, that is
//!
//! ```text
//! value(t) = p₁ + d · t + s · t (1 − t) · ((m₁ − d)(1 − t) − (m₂ − d) t)
//! ```
//!
//! The shader mixes only linearly in sRGB, so the curve is flattened into straight pieces. Each is halved until it is
//! within an eighth of a level of the curve at its three quarter points, or is at most 1/1024 of the gradient long.

use color::{ColorSpaceTag, DynamicColor};

use super::color::{Rgba, premultiplied, to_rgba};
use super::stops::{LengthPercentage, MAX_STOPS, Stop, straight_pieces};
use crate::css::{split_outside_brackets, words};
use crate::error::{Error, Result, quoted};
use crate::keys::{Kind, Reader, Value, keywords, quantity};
use crate::sort::CompactSort;

/// A straight piece may stray this far from the curve. The bound is tight because hard mix and the burns magnify errors.
const TOLERANCE: f32 = 0.125 / 255.0;
/// A piece of this share of the gradient is not halved again, since it has no pixels to show a finer curve in.
const SHORTEST_PIECE: f64 = 1.0 / 1024.0;
/// Places that are nearer than this count as the same.
const SAME_PLACE: f64 = 1e-9;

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

/// One stop of a gradient's colours, or of its opacities.
#[derive(Clone, Copy)]
struct Knot {
    /// The knot's place along the gradient, from 0 to 1.
    place: f64,
    /// The place at which the knot is half mixed with the one before it.
    midpoint: f64,
    /// A straight colour, or an opacity four times over.
    value: [f32; 4],
}

/// A knot as the user wrote it, who may have left out its places.
struct WrittenKnot {
    place: Option<f64>,
    midpoint: Option<f64>,
    value: [f32; 4],
}

/// One or more knots, in the order of their places.
#[derive(Clone)]
pub(super) struct Knots(Vec<Knot>);

/// Reads colours with their places, and midpoints between them, such as "red, 30%, blue 80%".
pub(super) struct ColorStops;
/// Reads opacities in the same way, such as "1, 0.5 80%, 0".
pub(super) struct OpacityStops;

impl Kind for ColorStops {
    type Out = Knots;

    fn read(value: &Value, reader: &Reader<'_>) -> Result<Knots> {
        Knots::parse(value, "\"red, gold 30%, navy\"", |word| reader.colors.parse(word).map(to_rgba))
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
    /// Reads a list of knots. `value_of` reads one knot's value, and errors show the `example`.
    fn parse(list: &Value, example: &str, value_of: impl Fn(&str) -> Result<[f32; 4]>) -> Result<Self> {
        let text = list.text().ok_or_else(|| list.expected(&format!("stops such as {example}")))?;
        let fault =
            |cause: &str| Error::invalid(format!("cannot read {}: {cause}. Write {example}", quoted(text)));
        let share = |word: &str| match quantity(&word.into(), &["%"]) {
            Some((percent @ 0.0..=100.0, "%")) => Ok(percent / 100.0),
            _ => Err(fault(&format!("{} is not a place from 0% to 100%", quoted(word)))),
        };
        let items = split_outside_brackets(text, |c| c == ',');
        if items.is_empty() || items.len() > MAX_STOPS {
            return Err(fault(&format!("it needs from 1 to {MAX_STOPS} stops")));
        }
        let mut written = Vec::new();
        let mut midpoint = None;
        for (index, item) in items.iter().enumerate() {
            let may_be_midpoint = index > 0 && index + 1 < items.len() && midpoint.is_none();
            let (value, place) = match words(item)[..] {
                [place] if may_be_midpoint && place.ends_with('%') => {
                    midpoint = Some(share(place)?);
                    continue;
                }
                [value] => (value_of(value)?, None),
                [value, place] => (value_of(value)?, Some(share(place)?)),
                _ => return Err(fault("is a comma missing?")),
            };
            written.push(WrittenKnot { place, midpoint: midpoint.take(), value });
        }
        Ok(Self::placed(&written))
    }

    /// Gives every knot a place. As in CSS, knots without one are spread evenly, and none lies before an earlier knot.
    fn placed(written: &[WrittenKnot]) -> Self {
        let mut knots: Vec<Knot> = Vec::new();
        for (index, knot) in written.iter().enumerate() {
            let previous = knots.last().map_or(0.0, |knot| knot.place);
            let next_given =
                written[index..].iter().zip(1..).find_map(|(knot, steps)| Some((knot.place?, steps)));
            let (goal, steps) = next_given.unwrap_or((1.0, written.len() - index));
            let evenly = if index == 0 { 0.0 } else { previous + (goal - previous) / steps as f64 };
            let place = knot.place.unwrap_or(evenly).max(previous);
            let midpoint = knot.midpoint.unwrap_or((previous + place) / 2.0).clamp(previous, place);
            knots.push(Knot { place, midpoint, value: knot.value });
        }
        Self(knots)
    }

    /// Gives the places at which the curve may bend or jump.
    fn breaks(&self) -> impl Iterator<Item = f64> {
        self.0.iter().flat_map(|knot| [knot.midpoint, knot.place])
    }

    /// Evaluates the header's formula at `place`. The curve has two values at a jump, so `within` names the stretch
    /// that is meant, by a place that lies strictly between two breaks.
    fn at(&self, place: f64, within: f64, smoothness: f32) -> [f32; 4] {
        let next = self.0.partition_point(|knot| knot.place < within);
        let last = self.0.len() - 1;
        if next == 0 || next > last {
            return self.0[next.min(last)].value;
        }
        // The first and the last knot stand in for their own missing neighbours.
        let [before, from, to, after] =
            [next.saturating_sub(2), next - 1, next, last.min(next + 1)].map(|i| self.0[i]);
        let t = if within < to.midpoint {
            (place - from.place) / (to.midpoint - from.place) / 2.0
        } else {
            1.0 - (to.place - place) / (to.place - to.midpoint) / 2.0
        };
        let t = t as f32;
        std::array::from_fn(|c| {
            let rise = to.value[c] - from.value[c];
            let leaving = (to.value[c] - before.value[c]) / 2.0 - rise;
            let arriving = (after.value[c] - from.value[c]) / 2.0 - rise;
            from.value[c] + rise * t + smoothness * t * (1.0 - t) * (leaving * (1.0 - t) - arriving * t)
        })
    }
}

fn color_in(cs: ColorSpaceTag, components: [f32; 4]) -> DynamicColor {
    DynamicColor { cs, flags: Default::default(), components }
}

/// Flattens the curve through `colors` as [`flattened`] does, but weights each colour by its alpha, as CSS does. A way
/// from `transparent`, which is black, then has no dark fringe.
pub(super) fn flattened_by_alpha(mut colors: Knots, space: ColorSpace, smoothness: f32) -> Vec<Stop> {
    for knot in &mut colors.0 {
        knot.value = premultiplied(color_in(ColorSpaceTag::Srgb, knot.value).convert(space.tag()).components);
    }
    let premultiplied_at = |place: f64, within: f64| {
        let [a, b, c, alpha] = colors.at(place, within, smoothness);
        let [a, b, c] = [a, b, c].map(|part| part / alpha.max(f32::MIN_POSITIVE));
        premultiplied(to_rgba(color_in(space.tag(), [a, b, c, alpha])))
    };
    straight_stops(colors.breaks().collect(), &premultiplied_at)
}

/// Flattens the curve through `colors` and `opacities` into stops that the shader can mix in sRGB.
pub(super) fn flattened(
    mut colors: Knots,
    opacities: &Knots,
    space: ColorSpace,
    smoothness: f32,
) -> Vec<Stop> {
    for knot in &mut colors.0 {
        knot.value = color_in(ColorSpaceTag::Srgb, knot.value).convert(space.tag()).components;
    }
    let premultiplied_at = |place: f64, within: f64| {
        let [red, green, blue, alpha] = to_rgba(color_in(space.tag(), colors.at(place, within, smoothness)));
        let opacity = opacities.at(place, within, smoothness)[0].clamp(0.0, 1.0);
        premultiplied([red, green, blue, alpha * opacity])
    };
    straight_stops(colors.breaks().chain(opacities.breaks()).collect(), &premultiplied_at)
}

/// Flattens a curve of colours, which takes its arguments as [`Knots::at`] does. The curve is smooth from one of the
/// `breaks` to the next, so each such stretch is flattened alone.
fn straight_stops(mut breaks: Vec<f64>, premultiplied_at: &dyn Fn(f64, f64) -> Rgba) -> Vec<Stop> {
    breaks.extend([0.0, 1.0]);
    breaks.compact_sort_by(f64::total_cmp);
    let mut stops: Vec<(f64, Rgba)> = Vec::new();
    for stretch in breaks.windows(2) {
        let (start, end) = (stretch[0], stretch[1]);
        if end - start <= SAME_PLACE {
            continue;
        }
        let place = |share: f64| start + (end - start) * share;
        let color = |share: f64| premultiplied_at(place(share), (start + end) / 2.0);
        let pieces = straight_pieces(color, TOLERANCE, SHORTEST_PIECE / (end - start), 1.0);
        stops.extend(pieces.into_iter().map(|(share, color)| (place(share), color)));
    }

    // Where the curve does not jump, one stretch ends with the stop that the next starts with.
    stops.dedup_by(|(place, color), (earlier_place, earlier_color)| {
        (*place - *earlier_place).abs() < SAME_PLACE
            && color.iter().zip(earlier_color).all(|(a, b)| (a - *b).abs() < 1e-5)
    });
    let stop = |(place, color)| Stop {
        color: Some(color),
        position: Some(LengthPercentage::share(place)),
        approach: Vec::new(),
    };
    stops.into_iter().map(stop).collect()
}
