//! Converts gradients.
//!
//! A `gradient` descriptor has only the colours. Its `holder`, which is the descriptor of a fill or an
//! effect, says how the colours are mixed and where they lie.

use color::{ColorSpace as _, Oklab, Srgb};

use super::converter::{StyleConverter, paint_angle};
use super::noise;
use crate::paint::{ColorSpace, GradientShape};
use crate::photoshop::format::Descriptor;
use crate::photoshop::model::{
    DesignPaint, GradientColors, GradientGeometry, GradientPaint, GradientStop, HexColor, Notes, rounded,
};

/// The value that stands for 100% in a stop's location, and in a gradient's smoothness or roughness.
pub(in crate::photoshop) const FULL_SCALE: f64 = 4096.0;
/// The most stops that are read. With a midpoint between each two, they are as many as a scene's gradient
/// takes.
pub(in crate::photoshop) const MAX_STOPS: usize = 128;
/// Photoshop's Smooth method bends only near its stops. It is drawn with an extra stop at each midpoint, and
/// with the smoothness multiplied by this factor.
const SMOOTH_METHOD_FACTOR: f64 = 0.75;

/// A colour stop whose channels run from 0 to 1, and are not rounded yet.
type RgbStop = GradientStop<[f64; 3]>;

/// How a gradient goes from one stop to the next.
pub(in crate::photoshop) struct GradientMixing<'a> {
    /// Photoshop's name for the method. Files from before there was a choice have none.
    pub method: Option<&'a str>,
    /// The Smoothness, from 0 to 1.
    pub smoothness: f64,
    pub is_reversed: bool,
}

impl StyleConverter<'_> {
    /// Converts a gradient that spans the layer's box, once that box has grown by `outset` pixels on every
    /// side.
    pub(super) fn gradient(
        &mut self,
        holder: &Descriptor,
        gradient: &Descriptor,
        outset: f64,
    ) -> DesignPaint {
        let colors = self.gradient_colors(holder, gradient);
        DesignPaint::Gradient(GradientPaint { colors, geometry: read_geometry(holder, outset) })
    }

    /// Converts a gradient that runs across a stroke or a glow, and so has no geometry of its own.
    pub(super) fn burst_gradient(&mut self, holder: &Descriptor, gradient: &Descriptor) -> DesignPaint {
        let colors = self.gradient_colors(holder, gradient);
        DesignPaint::Gradient(GradientPaint { colors, geometry: GradientGeometry::DEFAULT })
    }

    fn gradient_colors(&mut self, holder: &Descriptor, gradient: &Descriptor) -> GradientColors {
        let is_reversed = holder.is_on("Rvrs");
        if self.context.inks_to_srgb.is_some() {
            self.notes.add("a gradient mixes RGB colours, and not inks, so it may look a little different");
        }
        if matches!(gradient.keyword("GrdF"), Some("ClNs" | "colorNoise")) {
            return self.noise_colors(gradient, is_reversed);
        }
        if gradient.list("Clrs").len().max(gradient.list("Trns").len()) > MAX_STOPS {
            self.notes.add(format!("a gradient's stops after the first {MAX_STOPS} are left out"));
        }
        let colors = read_stops(gradient, "Clrs", |stop| self.stop_color(stop));
        let mut opacities = read_stops(gradient, "Trns", |stop| rounded(stop.fraction("Opct", 1.0)));
        if opacities.iter().all(|stop| stop.value == 1.0) {
            opacities.clear();
        }

        let method = holder.keyword("gs99").or(holder.keyword("gradientsInterpolationMethod"));
        if matches!(method, Some("Perc" | "perceptual")) && !opacities.is_empty() {
            self.notes.add("the opacities of a Perceptual gradient are drawn approximately");
        }
        let smoothness = gradient.number("Intr").unwrap_or(FULL_SCALE) / FULL_SCALE;
        mixed_stops(colors, opacities, GradientMixing { method, smoothness, is_reversed }, self.notes)
    }

    fn stop_color(&mut self, stop: &Descriptor) -> [f64; 3] {
        // A stop may take the toolbox's background colour, which the file does not keep. Its default is
        // white.
        let is_background = matches!(stop.keyword("Type"), Some("BckC" | "backgroundColor"));
        if is_background && stop.get("Clr").is_none() { [1.0; 3] } else { self.rgb(stop, "Clr") }
    }

    fn noise_colors(&mut self, gradient: &Descriptor, is_reversed: bool) -> GradientColors {
        if !noise::is_reproducible(gradient) {
            self.notes.add("a noise gradient is drawn approximately");
        }
        let to_hex = |(rgb, alpha)| HexColor::new((self.context.to_srgb)(rgb), alpha);
        let mut colors: Vec<_> = noise::samples(gradient).map(to_hex).collect();
        if is_reversed {
            colors.reverse();
        }
        GradientColors::Samples(colors)
    }
}

/// Makes a gradient of its stops, which are ordered by position.
pub(in crate::photoshop) fn mixed_stops(
    mut colors: Vec<RgbStop>,
    opacities: Vec<GradientStop<f64>>,
    GradientMixing { method, smoothness, is_reversed }: GradientMixing<'_>,
    notes: &mut Notes,
) -> GradientColors {
    let mut smoothness = smoothness.clamp(0.0, 1.0);
    if matches!(method, Some("Smoo" | "smooth")) && smoothness > 0.0 {
        colors = with_stops_at_midpoints(&colors);
        smoothness *= SMOOTH_METHOD_FACTOR;
    }
    let to_hex = |RgbStop { value, position, midpoint }| GradientStop {
        value: HexColor::opaque(value),
        position,
        midpoint,
    };
    GradientColors::Stops {
        colors: colors.into_iter().map(to_hex).collect(),
        opacities,
        is_reversed,
        smoothness: rounded(smoothness),
        space: mixing_space(method, notes),
    }
}

/// Returns the colour space in which one of Photoshop's methods mixes colours.
fn mixing_space(method: Option<&str>, notes: &mut Notes) -> ColorSpace {
    match method {
        Some("Smoo" | "smooth" | "Perc" | "perceptual") => ColorSpace::Oklab,
        Some("Lnr" | "linear") => ColorSpace::SrgbLinear,
        None | Some("Gcls" | "classic") => ColorSpace::Srgb,
        Some(_) => {
            notes.add("a gradient's method, such as Stripes, is drawn as Classic");
            ColorSpace::Srgb
        }
    }
}

fn read_geometry(holder: &Descriptor, outset: f64) -> GradientGeometry {
    let shape = match holder.keyword("Type") {
        Some("Rdl" | "radial") => GradientShape::Radial,
        Some("Angl" | "angle") => GradientShape::Conic,
        Some("Rflc" | "reflected") => GradientShape::Reflected,
        Some("Dmnd" | "diamond") => GradientShape::Diamond,
        _ => GradientShape::Linear,
    };
    let (x, y) = holder.point("Ofst");
    // Without Align with Layer, the gradient spans the canvas.
    let is_fixed = holder.is_off("Algn");
    // The clamps keep a damaged file's percentages within what a scene takes.
    GradientGeometry {
        shape,
        angle: paint_angle(holder),
        scale: fine_factor(holder.number("Scl").unwrap_or(100.0).clamp(1.0, 1e5)),
        offset: [x, y].map(|percent| fine_factor(percent.clamp(-1e4, 1e4))),
        outset: if is_fixed { 0.0 } else { rounded(outset) },
        is_fixed,
    }
}

/// Turns a percentage into a factor with five decimals. Three would be too few, because the factor decides on
/// which whole pixel a gradient ends.
fn fine_factor(percent: f64) -> f64 {
    // Adding zero turns a negative zero into a positive one.
    (percent * 1000.0).round() / 1e5 + 0.0
}

/// Reads the stops under `key`, and orders them by position.
fn read_stops<T>(
    gradient: &Descriptor,
    key: &str,
    mut read_value: impl FnMut(&Descriptor) -> T,
) -> Vec<GradientStop<T>> {
    let mut stops = Vec::new();
    for stop in gradient.objects(key).take(MAX_STOPS) {
        stops.push(GradientStop {
            value: read_value(stop),
            position: (stop.number("Lctn").unwrap_or(0.0) / FULL_SCALE).clamp(0.0, 1.0),
            midpoint: stop.fraction("Mdpn", 0.5),
        });
    }
    stops.sort_by(|a, b| a.position.total_cmp(&b.position));
    stops
}

/// Replaces each midpoint by a stop, whose colour is the mean of its two neighbours in Oklab.
fn with_stops_at_midpoints(stops: &[RgbStop]) -> Vec<RgbStop> {
    let to_oklab = |stop: RgbStop| Srgb::convert::<Oklab>(stop.value.map(|channel| channel as f32));
    let mut result = Vec::from_iter(stops.first().copied());
    for pair in stops.windows(2) {
        let (from, to) = (pair[0], pair[1]);
        let [from_oklab, to_oklab] = [from, to].map(to_oklab);
        let mean = std::array::from_fn(|channel| (from_oklab[channel] + to_oklab[channel]) / 2.0);
        result.push(RgbStop {
            value: Oklab::convert::<Srgb>(mean).map(f64::from),
            position: from.position + (to.position - from.position) * to.midpoint,
            midpoint: 0.5,
        });
        result.push(RgbStop { midpoint: 0.5, ..to });
    }
    result
}
