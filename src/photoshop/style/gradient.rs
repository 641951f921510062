//! Gradients, as the paint that measures and mixes as Photoshop does.

use super::color::css_color;
use super::converter::{Converter, degrees, tidy};
use super::noise;
use crate::keys::Value;
use crate::photoshop::descriptor::Descriptor;

/// What locations and smoothness are out of.
const WHOLE: f64 = 4096.0;
/// With their midpoints, as many as a paint takes.
const MOST_STOPS: usize = 128;

struct Stop {
    /// A colour or an opacity.
    value: String,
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
        let colors = stops(gradient, "Clrs", |stop| match stop.keyword("Type") {
            Some("BckC" | "backgroundColor") if stop.get("Clr").is_none() => "#ffffff".into(),
            _ => css_color(self.color(stop, "Clr"), 1.0),
        });
        let opacities = stops(gradient, "Trns", |stop| tidy(stop.fraction("Opct", 1.0)).to_string());
        let is_opaque = opacities.iter().all(|stop| stop.value == "1");
        let space = match holder.keyword("gs99").or(holder.keyword("gradientsInterpolationMethod")) {
            Some("Smoo" | "smooth" | "Perc" | "perceptual") => "oklab",
            Some("Lnr" | "linear") => "srgb-linear",
            None | Some("Gcls" | "classic") => "srgb",
            Some(_) => {
                self.note("a gradient's method, such as Stripes, is drawn as Classic");
                "srgb"
            }
        };
        Value::table()
            .with("gradient", if colors.is_empty() { "#000000".into() } else { listed(colors, reversed) })
            .with_some("opacities", (!is_opaque).then(|| listed(opacities, reversed).into()))
            .unless(
                "smoothness",
                tidy((gradient.number("Intr").unwrap_or(WHOLE) / WHOLE).clamp(0.0, 1.0)),
                0.0,
            )
            .unless("color_space", space, "srgb")
    }

    fn noise_colors(&mut self, gradient: &Descriptor, reversed: bool) -> Value {
        self.note("a noise gradient is drawn approximately");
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
        let offset = holder.point("Ofst");
        let offset = [offset.x, offset.y].map(|percent| tidy((percent / 100.0).clamp(-100.0, 100.0)));
        let is_fixed = holder.flag("Algn") == Some(false);
        self.gradient_colors(holder, gradient)
            .unless("shape", shape, "linear")
            .unless("angle", degrees(-holder.number("Angl").unwrap_or(0.0)), 90.0)
            .unless("scale", tidy(holder.factor("Scl", 1.0).clamp(0.01, 1000.0)), 1.0)
            .unless("offset", Value::list(offset), Value::list([0.0; 2]))
            .unless("outset", if is_fixed { 0.0 } else { tidy(outset) }, 0.0)
            .unless("fixed", is_fixed, false)
    }
}

fn stops(gradient: &Descriptor, key: &str, mut value: impl FnMut(&Descriptor) -> String) -> Vec<Stop> {
    let stop = |stop: &Descriptor| Stop {
        value: value(stop),
        place: (stop.number("Lctn").unwrap_or(0.0) / WHOLE).clamp(0.0, 1.0),
        midpoint: stop.fraction("Mdpn", 0.5),
    };
    let mut stops: Vec<_> = gradient.objects(key).take(MOST_STOPS).map(stop).collect();
    stops.sort_by(|a, b| a.place.total_cmp(&b.place));
    stops
}

/// As CSS lists stops and the midpoints between them. Ends need no position.
fn listed(stops: Vec<Stop>, reversed: bool) -> String {
    let percent =
        |place: f64| format!("{}%", (if reversed { 1.0 - place } else { place } * 1e4).round() / 100.0);
    let mut items = Vec::new();
    for (i, stop) in stops.iter().enumerate() {
        if let Some(before) = stops[..i].last().filter(|_| stop.midpoint != 0.5) {
            items.push(percent(before.place + (stop.place - before.place) * stop.midpoint));
        }
        let is_end = (i == 0 && stop.place == 0.0) || (i + 1 == stops.len() && stop.place == 1.0);
        items.push(if is_end {
            stop.value.clone()
        } else {
            format!("{} {}", stop.value, percent(stop.place))
        });
    }
    if reversed {
        items.reverse();
    }
    items.join(", ")
}
