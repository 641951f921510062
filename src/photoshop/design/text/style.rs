//! The look of a run of characters.

use crate::keys::Value;
use crate::photoshop::design::document::Document;
use crate::photoshop::format::{Descriptor, DescriptorItem};
use crate::photoshop::style::{css_color, tidy};

/// A run's settings, and then those that it falls back on.
#[derive(Clone, Copy)]
pub(super) struct Sheet<'a>(pub [Option<&'a Descriptor>; 3]);

impl<'a> Sheet<'a> {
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

/// What a span can change. Lengths are in the text's own units, before its matrix.
#[derive(Clone, PartialEq)]
pub(super) struct Style {
    pub font: String,
    /// With the vertical scale.
    pub size: f64,
    /// From the baseline above.
    pub leading: f64,
    /// Width to height.
    pub stretch: f64,
    pub fill: String,
    /// In em.
    pub tracking: f64,
    pub rise: f64,
    pub uppercase: bool,
    pub small_caps: bool,
    pub faux_bold: bool,
    pub faux_italic: bool,
    pub underline: bool,
    pub strike: bool,
}

impl Style {
    /// `auto_leading` is the paragraph's, as a multiple of the size.
    pub fn read(
        sheet: Sheet<'_>,
        auto_leading: f64,
        resources: &Descriptor,
        document: &Document<'_>,
    ) -> Self {
        let size = sheet.number("FontSize", 12.0).max(0.01);
        let [across, down] =
            ["HorizontalScale", "VerticalScale"].map(|key| sheet.number(key, 1.0).clamp(0.01, 10.0));
        let setting = |key, default| resources.number(key).unwrap_or(default);
        let (shrunk, lift) = match sheet.number("FontBaseline", 0.0) as i32 {
            1 => (setting("SuperscriptSize", 0.583), setting("SuperscriptPosition", 0.333)),
            2 => (setting("SubscriptSize", 0.583), -setting("SubscriptPosition", 0.333)),
            _ => (1.0, 0.0),
        };
        let font = resources.objects("FontSet").nth(sheet.number("Font", 0.0) as usize);
        let (color, alpha) = sheet
            .get("FillColor")
            .and_then(DescriptorItem::object)
            .and_then(color)
            .unwrap_or(([0.0; 3], 1.0));
        let caps = sheet.number("FontCaps", 0.0);
        Self {
            font: font_name(font.and_then(|font| font.text("Name")).unwrap_or_default()),
            size: size * down * shrunk.clamp(0.01, 10.0),
            leading: if sheet.flag("AutoLeading", true) {
                size * auto_leading
            } else {
                sheet.number("Leading", 0.0)
            },
            stretch: across / down,
            fill: css_color(document.to_srgb(color), if sheet.flag("FillFlag", true) { alpha } else { 0.0 }),
            tracking: sheet.number("Tracking", 0.0) / 1000.0,
            rise: sheet.number("BaselineShift", 0.0) + lift * size,
            uppercase: caps == 2.0,
            small_caps: caps == 1.0,
            faux_bold: sheet.flag("FauxBold", false),
            faux_italic: sheet.flag("FauxItalic", false),
            underline: sheet.flag("Underline", false),
            strike: sheet.flag("Strikethrough", false),
        }
    }

    /// The keys that layers and spans share, where they differ from those of `outer`, or else from the defaults.
    /// `em` is the size that em stands for.
    pub fn keys(&self, outer: Option<&Self>, em: f64) -> Value {
        let mut keys = Value::table();
        if outer.is_none_or(|outer| outer.fill != self.fill) {
            keys.set("fill", self.fill.as_str());
        }
        let spacing = |style: &Self| (style.tracking * style.size / em * 1000.0).round() / 1000.0;
        if spacing(self) != outer.map_or(0.0, spacing) {
            keys.set("letter_spacing", format!("{}em", spacing(self)));
        }
        if self.transform() != outer.map_or("none", Self::transform) {
            keys.set("transform", self.transform());
        }
        let flags = |style: &Self| [style.faux_bold, style.faux_italic, style.underline, style.strike];
        let pairs = flags(self).into_iter().zip(outer.map(flags).unwrap_or_default());
        for (key, (own, inherited)) in
            ["faux_bold", "faux_italic", "underline", "strike"].into_iter().zip(pairs)
        {
            if own != inherited {
                keys.set(key, own);
            }
        }
        keys
    }

    fn transform(&self) -> &'static str {
        match (self.uppercase, self.small_caps) {
            (true, _) => "uppercase",
            (_, true) => "small-caps",
            _ => "none",
        }
    }

    /// As a span within text of the style `layer`, which is `size` pixels to the em.
    pub fn span(&self, layer: &Self, size: f64) -> Value {
        let mut keys = self.keys(Some(layer), layer.size);
        if self.font != layer.font {
            keys.set("font", self.font.as_str());
        }
        let relative = (self.size / layer.size * 1000.0).round() / 1000.0;
        if relative != 1.0 {
            keys.set("size", relative.clamp(0.01, 10.0));
        }
        if relative != 1.0 || self.leading != layer.leading {
            keys.set("leading", tidy(self.leading / layer.size).clamp(0.0, 100.0));
        }
        let rise = tidy((self.rise - layer.rise) * size / layer.size);
        if rise != 0.0 {
            keys.set("rise", rise);
        }
        keys
    }
}

/// With its alpha, which comes first.
fn color(color: &Descriptor) -> Option<([f64; 3], f64)> {
    let values: Vec<_> = color
        .list("Values")
        .iter()
        .filter_map(DescriptorItem::number)
        .map(|value| value.clamp(0.0, 1.0))
        .collect();
    match values[..] {
        [alpha, grey] => Some(([grey; 3], alpha)),
        [alpha, red, green, blue] => Some(([red, green, blue], alpha)),
        [alpha, cyan, magenta, yellow, black] => {
            Some(([cyan, magenta, yellow].map(|ink| (1.0 - ink) * (1.0 - black)), alpha))
        }
        _ => None,
    }
}

/// A PostScript name, without what would make `font` take it for a path, a list or a placeholder.
fn font_name(name: &str) -> String {
    let plain: String =
        name.chars().filter(|c| !c.is_control() && !"/\\:,.{}".contains(*c)).take(127).collect();
    // It is Photoshop's own default.
    if plain.trim().is_empty() { "MyriadPro-Regular".into() } else { plain }
}
