//! CSS colours.

use std::sync::LazyLock;

use color::Srgb;

use crate::cpu::simd::to_level;
use crate::error::{Error, Result, did_you_mean, quoted};

/// sRGB and alpha, from 0 to 1. Straight, unless a name says otherwise.
pub(crate) type Rgba = [f32; 4];

/// The names worth suggesting for a misspelling. Every CSS name is accepted.
const COMMON: &[&str] = &[
    "aqua",
    "beige",
    "black",
    "blue",
    "brown",
    "coral",
    "crimson",
    "cyan",
    "fuchsia",
    "gold",
    "gray",
    "green",
    "grey",
    "indigo",
    "ivory",
    "khaki",
    "lavender",
    "lime",
    "magenta",
    "maroon",
    "navy",
    "olive",
    "orange",
    "pink",
    "purple",
    "red",
    "salmon",
    "silver",
    "teal",
    "tomato",
    "transparent",
    "turquoise",
    "violet",
    "white",
    "yellow",
];

pub(crate) fn parse_color(text: &str) -> Result<Rgba> {
    let text = text.trim();
    let parsed = color::parse_color(&text.to_ascii_lowercase())
        .ok()
        .map(|color| color.to_alpha_color::<Srgb>().components);
    parsed.filter(|rgba| rgba.iter().all(|c| c.is_finite())).map(|rgba| rgba.map(|c| c.clamp(0.0, 1.0))).ok_or_else(|| {
        let hashed = format!("#{text}");
        let hint = match () {
            () if color::parse_color(&hashed).is_ok() => format!("; did you mean {}?", quoted(&hashed)),
            () if crate::picture::names_picture(text) => format!("; a picture is written {{ image = {} }}.", quoted(text)),
            () => did_you_mean(text, COMMON.iter().copied()),
        };
        let choices = "Use a CSS name, #rgb, #rrggbbaa, rgb(), hsl(), oklch(), or a linear-, radial- or conic-gradient()";
        Error::invalid(format!("unknown colour {}{hint} {choices}", quoted(text)))
    })
}

pub(super) fn premultiplied([r, g, b, a]: Rgba) -> Rgba {
    [r * a, g * a, b * a, a]
}

/// WCAG's relative luminance of an opaque pixel.
pub(crate) fn luminance([r, g, b, _]: [u8; 4]) -> f32 {
    static LINEAR: LazyLock<[f32; 256]> = LazyLock::new(|| {
        std::array::from_fn(|level| match level as f64 / 255.0 {
            dark @ ..=0.04045 => (dark / 12.92) as f32,
            light => ((light + 0.055) / 1.055).powf(2.4) as f32,
        })
    });
    0.2126 * LINEAR[usize::from(r)] + 0.7152 * LINEAR[usize::from(g)] + 0.0722 * LINEAR[usize::from(b)]
}

pub(crate) fn pixel(color: Rgba) -> [u8; 4] {
    color.map(|channel| to_level(channel * 255.0) as u8)
}
