//! The format of a run of characters, and how it becomes the style of a layer or of a span.

use crate::photoshop::design::document::PsdDocument;
use crate::photoshop::format::{Descriptor, DescriptorItem};
use crate::photoshop::model::{HexColor, LetterStyle, SpanStyle, rounded};
use crate::text::Transform;

/// The range of factors by which letters can be scaled. Photoshop's own scales run from 1% to 1000%.
const MIN_SCALE: f64 = 0.01;
const MAX_SCALE: f64 = 10.0;

/// The settings of a run or of a paragraph. A key is looked up in the run's own sheet, then in the text's
/// default sheet, and then in the document's normal sheet.
#[derive(Clone, Copy, Default)]
pub(super) struct StyleSheets<'a>(pub [Option<&'a Descriptor>; 3]);

impl<'a> StyleSheets<'a> {
    fn get(self, key: &str) -> Option<&'a DescriptorItem> {
        self.0.into_iter().flatten().find_map(|sheet| sheet.get(key))
    }

    pub fn number(self, key: &str, default: f64) -> f64 {
        self.get(key).and_then(DescriptorItem::number).unwrap_or(default)
    }

    pub fn flag(self, key: &str, default: bool) -> bool {
        if let Some(DescriptorItem::Flag(flag)) = self.get(key) { *flag } else { default }
    }
}

/// Those settings of a run that a span can change. Lengths are in text space.
#[derive(Clone, PartialEq)]
pub(super) struct RunFormat {
    /// The font's PostScript name.
    pub font: String,
    /// The size of the em, which includes the vertical scale and the reduction of a superscript or a
    /// subscript.
    pub size: f64,
    /// The distance from the baseline above.
    pub leading: f64,
    /// The horizontal scale divided by the vertical scale.
    pub stretch: f64,
    /// How far the letters lie above the baseline.
    pub rise: f64,
    fill: HexColor,
    /// The extra space after each letter, in the run's own em.
    tracking: f64,
    case: Transform,
    faux_bold: bool,
    faux_italic: bool,
    underline: bool,
    strike: bool,
}

impl RunFormat {
    /// Reads a run's format. `auto_leading` is the leading that its paragraph gives by default, as a multiple
    /// of the size. `resources` holds the fonts and the settings that all runs share.
    pub fn read(
        sheets: StyleSheets<'_>,
        auto_leading: f64,
        resources: &Descriptor,
        document: &PsdDocument<'_>,
    ) -> Self {
        let font = resources.objects("FontSet").nth(sheets.number("Font", 0.0) as usize);
        let font_size = sheets.number("FontSize", 12.0).max(0.01);
        let horizontal_scale = sheets.number("HorizontalScale", 1.0).clamp(MIN_SCALE, MAX_SCALE);
        let vertical_scale = sheets.number("VerticalScale", 1.0).clamp(MIN_SCALE, MAX_SCALE);
        let (script_scale, script_rise) = script_scale_and_rise(sheets, resources);
        let leading = if sheets.flag("AutoLeading", true) {
            font_size * auto_leading
        } else {
            sheets.number("Leading", 0.0)
        };
        let case = match sheets.number("FontCaps", 0.0) {
            1.0 => Transform::SmallCaps,
            2.0 => Transform::Uppercase,
            _ => Transform::None,
        };
        Self {
            font: font_name(font.and_then(|font| font.text("Name")).unwrap_or_default()),
            size: font_size * vertical_scale * script_scale.clamp(MIN_SCALE, MAX_SCALE),
            leading,
            stretch: horizontal_scale / vertical_scale,
            rise: sheets.number("BaselineShift", 0.0) + script_rise * font_size,
            fill: fill_color(sheets, document),
            // Photoshop counts tracking in thousandths of an em.
            tracking: sheets.number("Tracking", 0.0) / 1000.0,
            case,
            faux_bold: sheets.flag("FauxBold", false),
            faux_italic: sheets.flag("FauxItalic", false),
            underline: sheets.flag("Underline", false),
            strike: sheets.flag("Strikethrough", false),
        }
    }

    /// Returns this format as a layer's own style, which has only the settings that are not a scene's
    /// defaults.
    pub fn as_layer_style(&self) -> LetterStyle {
        LetterStyle {
            fill: Some(self.fill),
            letter_spacing: if_changed(self.letter_spacing(self.size), 0.0),
            case: if_changed(self.case, Transform::None),
            faux_bold: if_changed(self.faux_bold, false),
            faux_italic: if_changed(self.faux_italic, false),
            underline: if_changed(self.underline, false),
            strike: if_changed(self.strike, false),
        }
    }

    /// Returns this format as a span within a text whose own format is `layer`, and whose em is `pixel_size`.
    pub fn as_span_style(&self, layer: &Self, pixel_size: f64) -> SpanStyle {
        const MAX_LEADING_IN_EM: f64 = 100.0;
        let letters = LetterStyle {
            fill: if_changed(self.fill, layer.fill),
            letter_spacing: if_changed(self.letter_spacing(layer.size), layer.letter_spacing(layer.size)),
            case: if_changed(self.case, layer.case),
            faux_bold: if_changed(self.faux_bold, layer.faux_bold),
            faux_italic: if_changed(self.faux_italic, layer.faux_italic),
            underline: if_changed(self.underline, layer.underline),
            strike: if_changed(self.strike, layer.strike),
        };
        let size = if_changed(rounded(self.size / layer.size), 1.0);
        // A span of another size would otherwise get a leading in proportion to that size.
        let needs_leading = size.is_some() || self.leading != layer.leading;
        SpanStyle {
            letters,
            font: (self.font != layer.font).then(|| self.font.clone()),
            size: size.map(|size| size.clamp(MIN_SCALE, MAX_SCALE)),
            leading: needs_leading.then(|| rounded(self.leading / layer.size).clamp(0.0, MAX_LEADING_IN_EM)),
            rise: if_changed(rounded((self.rise - layer.rise) * pixel_size / layer.size), 0.0),
        }
    }

    /// Returns the tracking as a multiple of `em`, which is a length in text space.
    fn letter_spacing(&self, em: f64) -> f64 {
        rounded(self.tracking * self.size / em)
    }
}

/// Returns `value`, unless it is the same as the one that would be `inherited`.
fn if_changed<T: PartialEq>(value: T, inherited: T) -> Option<T> {
    (value != inherited).then_some(value)
}

/// Returns the factor on the size of a superscript or a subscript, and how far it rises, in em.
fn script_scale_and_rise(sheets: StyleSheets<'_>, resources: &Descriptor) -> (f64, f64) {
    // These are Photoshop's defaults for both kinds.
    const DEFAULT_SCALE: f64 = 0.583;
    const DEFAULT_SHIFT: f64 = 0.333;
    let scale = |key| resources.number(key).unwrap_or(DEFAULT_SCALE);
    let shift = |key| resources.number(key).unwrap_or(DEFAULT_SHIFT);
    match sheets.number("FontBaseline", 0.0) as i32 {
        1 => (scale("SuperscriptSize"), shift("SuperscriptPosition")),
        2 => (scale("SubscriptSize"), -shift("SubscriptPosition")),
        _ => (1.0, 0.0),
    }
}

/// Returns the colour of a run's letters, which is black by default, and transparent if their fill is off.
fn fill_color(sheets: StyleSheets<'_>, document: &PsdDocument<'_>) -> HexColor {
    let mut values = Vec::new();
    if let Some(color) = sheets.get("FillColor").and_then(DescriptorItem::object) {
        values.extend(color.numbers("Values").map(|value| value.clamp(0.0, 1.0)));
    }
    let (alpha, rgb) = match values[..] {
        [alpha, grey] => (alpha, [grey; 3]),
        [alpha, red, green, blue] => (alpha, [red, green, blue]),
        [alpha, cyan, magenta, yellow, black] => {
            (alpha, document.inks_to_srgb([cyan, magenta, yellow, black]))
        }
        _ => (1.0, [0.0; 3]),
    };
    let is_filled = sheets.flag("FillFlag", true);
    HexColor::new(document.to_srgb(rgb), if is_filled { alpha } else { 0.0 })
}

/// Cleans a PostScript name of the characters that would make the key `font` take it for a path, a list of
/// fonts or a placeholder.
fn font_name(name: &str) -> String {
    /// The longest name that PostScript allows.
    const MAX_CHARACTERS: usize = 127;
    const PHOTOSHOP_DEFAULT: &str = "MyriadPro-Regular";
    let is_plain = |c: &char| !c.is_control() && !"/\\:,.{}".contains(*c);
    let plain: String = name.chars().filter(is_plain).take(MAX_CHARACTERS).collect();
    if plain.trim().is_empty() { PHOTOSHOP_DEFAULT.into() } else { plain }
}
