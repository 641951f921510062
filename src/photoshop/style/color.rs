//! Reads a colour in any of the models that a descriptor may hold: RGB, HSB, Lab, CMYK and grey.

use color::{ColorSpace, Hwb, Lab, Srgb};

use super::converter::StyleConverter;
use crate::photoshop::format::Descriptor;
use crate::photoshop::model::HexColor;

/// The sRGB colour of coated paper under each mix of solid inks. In an index, bit 0 stands for cyan, bit 1
/// for magenta and bit 2 for yellow.
const INK_MIXES: [[u8; 3]; 8] = [
    [255, 255, 255],
    [0, 174, 239],
    [236, 0, 140],
    [46, 49, 146],
    [255, 242, 0],
    [0, 166, 81],
    [237, 28, 36],
    [54, 54, 57],
];
/// The sRGB colour of coated paper under solid black ink.
const BLACK_INK: [u8; 3] = [35, 31, 32];

/// Reads a colour as red, green and blue from 0 to 1. Returns `None` for a colour that has only a name in a
/// colour book.
pub(in crate::photoshop) fn read_rgb(color: &Descriptor) -> Option<[f64; 3]> {
    let components = |[a, b, c]: [&str; 3]| Some([color.number(a)?, color.number(b)?, color.number(c)?]);
    let rgb = if let Some(levels) = components(["Rd", "Grn", "Bl"]) {
        levels.map(|level| level / 255.0)
    } else if let Some(fractions) = components(["redFloat", "greenFloat", "blueFloat"]) {
        fractions
    } else if let Some(hsb) = components(["H", "Strt", "Brgh"]) {
        from_hsb(hsb)
    } else if let Some(lab) = components(["Lmnc", "A", "B"]) {
        from_lab(lab)
    } else if is_cmyk(color) {
        from_cmyk(read_inks(color))
    } else {
        // A grey is a percentage of black ink.
        [1.0 - color.number("Gry")? / 100.0; 3]
    };
    Some(clamped(rgb))
}

fn read_inks(color: &Descriptor) -> [f64; 4] {
    ["Cyn", "Mgnt", "Ylw", "Blck"].map(|ink| color.fraction(ink, 0.0))
}

fn is_cmyk(color: &Descriptor) -> bool {
    color.get("Cyn").is_some()
}

/// Brings each channel into the range from 0 to 1. A channel that is not a number becomes 0.
pub(super) fn clamped(rgb: [f64; 3]) -> [f64; 3] {
    rgb.map(|channel| if channel.is_nan() { 0.0 } else { channel.clamp(0.0, 1.0) })
}

/// Converts a hue in degrees, and a saturation and a brightness in percent.
pub(in crate::photoshop) fn from_hsb([hue, saturation, brightness]: [f64; 3]) -> [f64; 3] {
    let whiteness = (100.0 - saturation) * brightness / 100.0;
    let blackness = 100.0 - brightness;
    to_srgb::<Hwb>([hue, whiteness, blackness])
}

/// Converts a CIE Lab colour, whose lightness runs from 0 to 100.
pub(in crate::photoshop) fn from_lab(lab: [f64; 3]) -> [f64; 3] {
    to_srgb::<Lab>(lab)
}

fn to_srgb<Space: ColorSpace>(components: [f64; 3]) -> [f64; 3] {
    Space::convert::<Srgb>(components.map(|component| component as f32)).map(f64::from)
}

/// Converts ink coverages from 0 to 1 by Neugebauer's model, in which each mix of solid inks counts by the
/// area where just those inks' dots overlap. Black ink then darkens the result.
pub(in crate::photoshop) fn from_cmyk([cyan, magenta, yellow, black]: [f64; 4]) -> [f64; 3] {
    let mut rgb = [0.0; 3];
    for (mix, mix_color) in INK_MIXES.into_iter().enumerate() {
        let mut area = 1.0;
        for (bit, coverage) in [cyan, magenta, yellow].into_iter().enumerate() {
            let is_in_mix = mix & (1 << bit) != 0;
            area *= if is_in_mix { coverage } else { 1.0 - coverage };
        }
        for (sum, level) in rgb.iter_mut().zip(mix_color) {
            *sum += area * f64::from(level);
        }
    }
    std::array::from_fn(|channel| {
        let absorbed_by_black = black * (1.0 - f64::from(BLACK_INK[channel]) / 255.0);
        rgb[channel] / 255.0 * (1.0 - absorbed_by_black)
    })
}

impl StyleConverter<'_> {
    /// Returns the colour under `key` in sRGB, or black if there is none.
    pub(super) fn rgb(&mut self, holder: &Descriptor, key: &str) -> [f64; 3] {
        let Some(color) = holder.object(key) else { return [0.0; 3] };
        let Some(rgb) = read_rgb(color) else {
            self.notes.add("a colour from a colour book is drawn grey");
            return [0.5; 3];
        };
        if is_cmyk(color) {
            if let Some(convert) = self.context.inks_to_srgb {
                return convert(read_inks(color));
            }
            self.notes.add("a CMYK colour is converted without its press profile");
            return rgb;
        }
        // A Lab colour does not depend on the document's profile, and is in sRGB already.
        let is_lab = color.get("Lmnc").is_some();
        if is_lab { rgb } else { (self.context.to_srgb)(rgb) }
    }

    /// Returns the main colour of an effect or a fill.
    pub(super) fn solid_color(&mut self, holder: &Descriptor) -> HexColor {
        HexColor::opaque(self.rgb(holder, "Clr"))
    }
}
