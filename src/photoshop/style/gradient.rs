//! Gradients, as the paint that measures and mixes as Photoshop does.

use color::{ColorSpace, Oklab, Srgb};

use super::color::css_color;
use super::converter::{Converter, degrees, tidy};
use super::noise;
use crate::geometry::Point;
use crate::keys::Value;
use crate::photoshop::format::Descriptor;

/// What locations and smoothness are out of.
const WHOLE: f64 = 4096.0;
/// With their midpoints, as many as a paint takes.
const MOST_STOPS: usize = 128;

/// The Smooth method bends only near its stops, as if there were more between them, and by about this much.
const SMOOTH_METHOD: f64 = 0.75;

#[derive(Clone, Copy)]
struct Stop<T> {
    /// A colour or an opacity.
    value: T,
    place: f64,
    /// Of the way from the stop before.
    midpoint: f64,
}

impl Converter<'_> {
    /// The colours of `gradient`, which `holder` may reverse, without their place.
    pub(super) fn gradient_colors(&mut self, holder: &Descriptor, gradient: &Descriptor) -> Value {
        let reversed = holder.is_on("Rvrs");
        if matches!(gradient.keyword("GrdF"), Some("ClNs" | "colorNoise")) {
            return self.noise_colors(gradient, reversed);
        }
        if gradient.list("Clrs").len().max(gradient.list("Trns").len()) > MOST_STOPS {
            self.note(format!("a gradient's stops after the first {MOST_STOPS} are left out"));
        }
        let mut colors = stops(gradient, "Clrs", |stop| match stop.keyword("Type") {
            Some("BckC" | "backgroundColor") if stop.get("Clr").is_none() => [1.0; 3],
            _ => self.color(stop, "Clr"),
        });
        let opacities = stops(gradient, "Trns", |stop| tidy(stop.fraction("Opct", 1.0)));
        let is_opaque = opacities.iter().all(|stop| stop.value == 1.0);
        let method = holder.keyword("gs99").or(holder.keyword("gradientsInterpolationMethod"));
        let mut smoothness = (gradient.number("Intr").unwrap_or(WHOLE) / WHOLE).clamp(0.0, 1.0);
        if matches!(method, Some("Smoo" | "smooth")) && smoothness > 0.0 {
            (colors, smoothness) = (with_middles(&colors), smoothness * SMOOTH_METHOD);
        }
        let space = match method {
            Some("Smoo" | "smooth" | "Perc" | "perceptual") => "oklab",
            Some("Lnr" | "linear") => "srgb-linear",
            None | Some("Gcls" | "classic") => "srgb",
            Some(_) => {
                self.note("a gradient's method, such as Stripes, is drawn as Classic");
                "srgb"
            }
        };
        Value::table()
            .with(
                "gradient",
                listed(&colors, reversed, |&rgb| css_color(rgb, 1.0)).unwrap_or("#000000".into()),
            )
            .with_some(
                "opacities",
                listed(&opacities, reversed, f64::to_string).filter(|_| !is_opaque).map(Value::from),
            )
            .unless("smoothness", tidy(smoothness), 0.0)
            .unless("color_space", space, "srgb")
    }

    fn noise_colors(&mut self, gradient: &Descriptor, reversed: bool) -> Value {
        if !noise::is_smooth_rgb(gradient) {
            self.note("a noise gradient is drawn approximately");
        }
        let mut colors: Vec<_> = noise::samples(gradient)
            .map(|(rgb, alpha)| css_color((self.context.to_srgb)(rgb), alpha))
            .collect();
        if reversed {
            colors.reverse();
        }
        Value::table().with("gradient", colors.join(", "))
    }

    /// `outset` grows the box that it spans.
    pub(super) fn gradient(&mut self, holder: &Descriptor, gradient: &Descriptor, outset: f64) -> Value {
        let shape = match holder.keyword("Type") {
            Some("Rdl" | "radial") => "radial",
            Some("Angl" | "angle") => "conic",
            Some("Rflc" | "reflected") => "reflected",
            Some("Dmnd" | "diamond") => "diamond",
            _ => "linear",
        };
        let offset = Point::from(holder.point("Ofst"));
        let offset = [offset.x, offset.y].map(|percent| fine(percent.clamp(-1e4, 1e4)));
        let is_fixed = holder.flag("Algn") == Some(false);
        self.gradient_colors(holder, gradient)
            .unless("shape", shape, "linear")
            .unless("angle", degrees(-holder.number("Angl").unwrap_or(0.0)), 90.0)
            .unless("scale", fine(holder.number("Scl").unwrap_or(100.0).clamp(1.0, 1e5)), 1.0)
            .unless("offset", Value::list(offset), Value::list([0.0; 2]))
            .unless("outset", if is_fixed { 0.0 } else { tidy(outset) }, 0.0)
            .unless("fixed", is_fixed, false)
    }
}

/// A percentage as a factor with five decimals, since it decides on which whole pixel a gradient ends.
fn fine(percent: f64) -> f64 {
    (percent * 1000.0).round() / 1e5 + 0.0
}

fn stops<T>(gradient: &Descriptor, key: &str, mut value: impl FnMut(&Descriptor) -> T) -> Vec<Stop<T>> {
    let stop = |stop: &Descriptor| Stop {
        value: value(stop),
        place: (stop.number("Lctn").unwrap_or(0.0) / WHOLE).clamp(0.0, 1.0),
        midpoint: stop.fraction("Mdpn", 0.5),
    };
    let mut stops: Vec<_> = gradient.objects(key).take(MOST_STOPS).map(stop).collect();
    stops.sort_by(|a, b| a.place.total_cmp(&b.place));
    stops
}

/// With a stop at each midpoint, mixed in Oklab.
fn with_middles(stops: &[Stop<[f64; 3]>]) -> Vec<Stop<[f64; 3]>> {
    let with_middle = |pair: &[Stop<[f64; 3]>]| {
        let [from, to] = [pair[0], pair[1]].map(|stop| Srgb::convert::<Oklab>(stop.value.map(|c| c as f32)));
        let value = Oklab::convert::<Srgb>(std::array::from_fn(|c| (from[c] + to[c]) / 2.0)).map(f64::from);
        let place = pair[0].place + (pair[1].place - pair[0].place) * pair[1].midpoint;
        [Stop { value, place, midpoint: 0.5 }, Stop { midpoint: 0.5, ..pair[1] }]
    };
    stops.first().copied().into_iter().chain(stops.windows(2).flat_map(with_middle)).collect()
}

/// As CSS lists stops and the midpoints between them. Ends need no position.
fn listed<T>(stops: &[Stop<T>], reversed: bool, spell: impl Fn(&T) -> String) -> Option<String> {
    let percent =
        |place: f64| format!("{}%", (if reversed { 1.0 - place } else { place } * 1e4).round() / 100.0);
    let mut items = Vec::new();
    for (i, stop) in stops.iter().enumerate() {
        if let Some(before) = stops[..i].last().filter(|_| stop.midpoint != 0.5) {
            items.push(percent(before.place + (stop.place - before.place) * stop.midpoint));
        }
        let is_end = (i == 0 && stop.place == 0.0) || (i + 1 == stops.len() && stop.place == 1.0);
        items.push(if is_end {
            spell(&stop.value)
        } else {
            format!("{} {}", spell(&stop.value), percent(stop.place))
        });
    }
    if reversed {
        items.reverse();
    }
    (!items.is_empty()).then(|| items.join(", "))
}
