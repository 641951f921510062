//! Colours, in each model that a descriptor may hold.

use color::{ColorSpace, Hwb, Lab, Srgb};

use super::converter::Converter;
use crate::photoshop::format::Descriptor;

/// How coated paper looks under each mix of solid cyan (1), magenta (2) and yellow (4).
const INKS: [[u8; 3]; 8] = [
    [255, 255, 255],
    [0, 174, 239],
    [236, 0, 140],
    [46, 49, 146],
    [255, 242, 0],
    [0, 166, 81],
    [237, 28, 36],
    [54, 54, 57],
];
const BLACK_INK: [u8; 3] = [35, 31, 32];

/// Red, green and blue from 0 to 1. `None` if it has only a name in a colour book.
pub(crate) fn color(color: &Descriptor) -> Option<[f64; 3]> {
    let parts = |[a, b, c]: [&str; 3]| Some([color.number(a)?, color.number(b)?, color.number(c)?]);
    let rgb = if let Some(levels) = parts(["Rd", "Grn", "Bl"]) {
        levels.map(|level| level / 255.0)
    } else if let Some(fractions) = parts(["redFloat", "greenFloat", "blueFloat"]) {
        fractions
    } else if let Some(hsb) = parts(["H", "Strt", "Brgh"]) {
        from_hsb(hsb)
    } else if let Some(lab) = parts(["Lmnc", "A", "B"]) {
        from_lab(lab)
    } else if color.get("Cyn").is_some() {
        printed(["Cyn", "Mgnt", "Ylw", "Blck"].map(|ink| color.fraction(ink, 0.0)))
    } else {
        [1.0 - color.number("Gry")? / 100.0; 3]
    };
    Some(rgb.map(|channel| if channel.is_nan() { 0.0 } else { channel.clamp(0.0, 1.0) }))
}

pub(super) fn from_hsb([hue, saturation, brightness]: [f64; 3]) -> [f64; 3] {
    to_srgb::<Hwb>([hue, (100.0 - saturation) * brightness / 100.0, 100.0 - brightness])
}

pub(super) fn from_lab(lab: [f64; 3]) -> [f64; 3] {
    to_srgb::<Lab>(lab)
}

fn to_srgb<Space: ColorSpace>(parts: [f64; 3]) -> [f64; 3] {
    Space::convert::<Srgb>(parts.map(|part| part as f32)).map(f64::from)
}

/// Neugebauer's model: each mix of solid inks counts by the area on which their dots overlap.
fn printed([cyan, magenta, yellow, black]: [f64; 4]) -> [f64; 3] {
    let area = |mix: usize| -> f64 {
        let inks = [cyan, magenta, yellow].into_iter().enumerate();
        inks.map(|(ink, dots)| if mix >> ink & 1 == 1 { dots } else { 1.0 - dots }).product()
    };
    std::array::from_fn(|c| {
        let colored: f64 = INKS.iter().enumerate().map(|(mix, look)| area(mix) * f64::from(look[c])).sum();
        colored / 255.0 * (1.0 - black * (1.0 - f64::from(BLACK_INK[c]) / 255.0))
    })
}

pub(crate) fn css_color([red, green, blue]: [f64; 3], alpha: f64) -> String {
    let levels = [red, green, blue, alpha].map(|channel| (channel * 255.0).round() as u8);
    let hex = format!("#{:08x}", u32::from_be_bytes(levels));
    hex.strip_suffix("ff").unwrap_or(&hex).to_owned()
}

impl Converter<'_> {
    /// The colour under `key` in sRGB, or black if there is none.
    pub(super) fn color(&mut self, holder: &Descriptor, key: &str) -> [f64; 3] {
        let Some(given) = holder.object(key) else { return [0.0; 3] };
        let Some(rgb) = color(given) else {
            self.note("a colour from a colour book is drawn grey");
            return [0.5; 3];
        };
        if given.get("Cyn").is_some() {
            self.note("a CMYK colour is converted without its press profile");
            return rgb;
        }
        if given.get("Lmnc").is_some() { rgb } else { (self.context.to_srgb)(rgb) }
    }
}
