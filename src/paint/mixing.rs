//! The colour space in which two colours are mixed: CSS's `in oklch longer hue`.

use color::{ColorSpaceTag, DynamicColor, HueDirection, Interpolator};

use crate::error::{Error, Result};
use crate::keys::choice;

const SPACES: [(&str, ColorSpaceTag); 15] = [
    ("srgb", ColorSpaceTag::Srgb),
    ("oklab", ColorSpaceTag::Oklab),
    ("oklch", ColorSpaceTag::Oklch),
    ("lab", ColorSpaceTag::Lab),
    ("lch", ColorSpaceTag::Lch),
    ("hsl", ColorSpaceTag::Hsl),
    ("hwb", ColorSpaceTag::Hwb),
    ("srgb-linear", ColorSpaceTag::LinearSrgb),
    ("display-p3", ColorSpaceTag::DisplayP3),
    ("a98-rgb", ColorSpaceTag::A98Rgb),
    ("prophoto-rgb", ColorSpaceTag::ProphotoRgb),
    ("rec2020", ColorSpaceTag::Rec2020),
    ("xyz", ColorSpaceTag::XyzD65),
    ("xyz-d50", ColorSpaceTag::XyzD50),
    ("xyz-d65", ColorSpaceTag::XyzD65),
];

const HUE_METHODS: [(&str, HueDirection); 4] = [
    ("shorter", HueDirection::Shorter),
    ("longer", HueDirection::Longer),
    ("increasing", HueDirection::Increasing),
    ("decreasing", HueDirection::Decreasing),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Mixing {
    space: ColorSpaceTag,
    hue: HueDirection,
}

impl Mixing {
    pub const SRGB: Self = Self { space: ColorSpaceTag::Srgb, hue: HueDirection::Shorter };
    pub const OKLAB: Self = Self { space: ColorSpaceTag::Oklab, hue: HueDirection::Shorter };

    /// CSS keeps sRGB only for colours that are all written in its older ways.
    pub fn default_for<'a>(mut colors: impl Iterator<Item = &'a DynamicColor>) -> Self {
        let is_legacy = |color: &DynamicColor| {
            color.flags.named()
                && matches!(color.cs, ColorSpaceTag::Srgb | ColorSpaceTag::Hsl | ColorSpaceTag::Hwb)
        };
        if colors.all(is_legacy) { Self::SRGB } else { Self::OKLAB }
    }

    /// Takes `in SPACE [METHOD hue]` out of some words, if it is among them.
    pub fn take(words: &mut Vec<&str>) -> Result<Option<Self>> {
        let Some(start) = words.iter().position(|&word| word == "in") else { return Ok(None) };
        let name = words.get(start + 1).copied().unwrap_or_default();
        let space = SPACES[choice(&name.into(), "colour space", &SPACES.map(|(name, _)| name))?].1;
        let mut mixing = Self { space, hue: HueDirection::Shorter };
        let mut end = start + 2;
        if let [method, "hue", ..] = words[end..] {
            if mixing.hue_channel().is_none() {
                return Err(Error::invalid(format!("{name} has no hue; mix in oklch, lch, hsl or hwb")));
            }
            mixing.hue =
                HUE_METHODS[choice(&method.into(), "hue method", &HUE_METHODS.map(|(name, _)| name))?].1;
            end += 2;
        }
        words.drain(start..end);
        Ok(Some(mixing))
    }

    pub fn between(self, from: DynamicColor, to: DynamicColor) -> Interpolator {
        self.converted(from).interpolate(self.converted(to), self.space, self.hue)
    }

    fn hue_channel(self) -> Option<usize> {
        match self.space {
            ColorSpaceTag::Hsl | ColorSpaceTag::Hwb => Some(0),
            ColorSpaceTag::Lch | ColorSpaceTag::Oklch => Some(2),
            _ => None,
        }
    }

    /// A grey takes the other colour's hue, and not the one that rounding gave it.
    fn converted(self, color: DynamicColor) -> DynamicColor {
        let mut converted = color.convert(self.space);
        if let Some(hue) = self.hue_channel().filter(|_| color.cs != self.space)
            && color.convert(ColorSpaceTag::Oklch).components[1] < 2e-4
        {
            let mut missing = converted.flags.missing();
            missing.insert(hue);
            converted.flags.set_missing(missing);
            converted.components[hue] = 0.0;
        }
        converted
    }
}
