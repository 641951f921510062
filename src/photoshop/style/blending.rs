//! Blend modes, and a style's blending options.

use super::converter::Converter;
use crate::error::quoted;
use crate::paint::Blend;
use crate::photoshop::format::Descriptor;

/// Each mode in a layer's record, and in descriptors' short and long spellings.
const MODES: [(Blend, [&str; 3]); 27] = [
    (Blend::Normal, ["norm", "Nrml", "normal"]),
    (Blend::Dissolve, ["diss", "Dslv", "dissolve"]),
    (Blend::Darken, ["dark", "Drkn", "darken"]),
    (Blend::Multiply, ["mul", "Mltp", "multiply"]),
    (Blend::ColorBurn, ["idiv", "CBrn", "colorBurn"]),
    (Blend::LinearBurn, ["lbrn", "linearBurn", "linearBurn"]),
    (Blend::DarkerColor, ["dkCl", "darkerColor", "darkerColor"]),
    (Blend::Lighten, ["lite", "Lghn", "lighten"]),
    (Blend::Screen, ["scrn", "Scrn", "screen"]),
    (Blend::ColorDodge, ["div", "CDdg", "colorDodge"]),
    (Blend::LinearDodge, ["lddg", "linearDodge", "linearDodge"]),
    (Blend::LighterColor, ["lgCl", "lighterColor", "lighterColor"]),
    (Blend::Overlay, ["over", "Ovrl", "overlay"]),
    (Blend::SoftLight, ["sLit", "SftL", "softLight"]),
    (Blend::HardLight, ["hLit", "HrdL", "hardLight"]),
    (Blend::VividLight, ["vLit", "vividLight", "vividLight"]),
    (Blend::LinearLight, ["lLit", "linearLight", "linearLight"]),
    (Blend::PinLight, ["pLit", "pinLight", "pinLight"]),
    (Blend::HardMix, ["hMix", "hardMix", "hardMix"]),
    (Blend::Difference, ["diff", "Dfrn", "difference"]),
    (Blend::Exclusion, ["smud", "Xclu", "exclusion"]),
    (Blend::Subtract, ["fsub", "Sbtr", "blendSubtraction"]),
    (Blend::Divide, ["fdiv", "blendDivide", "blendDivide"]),
    (Blend::Hue, ["hue", "H", "hue"]),
    (Blend::Saturation, ["sat", "Strt", "saturation"]),
    (Blend::Color, ["colr", "Clr", "color"]),
    (Blend::Luminosity, ["lum", "Lmns", "luminosity"]),
];

/// `None` for a group's pass-through, and for what is unknown.
pub(crate) fn blend_mode(key: &str) -> Option<Blend> {
    MODES.iter().find(|(_, spellings)| spellings.contains(&key.trim_end())).map(|(mode, _)| *mode)
}

impl Converter<'_> {
    pub(super) fn blend(&mut self, effect: &Descriptor, key: &str) -> Blend {
        let word = effect.keyword(key).filter(|word| *word != "passThrough").unwrap_or("normal");
        blend_mode(word).unwrap_or_else(|| {
            self.note(format!("the unknown blend mode {} is drawn as normal", quoted(word)));
            Blend::Normal
        })
    }

    pub(super) fn note_blending_options(&mut self, options: &Descriptor) {
        let hides_something = |range: &Descriptor| {
            let differs = |key, whole| range.number(key).is_some_and(|level| level != whole);
            ["SrcB", "Srcl", "DstB", "Dstl"].into_iter().any(|key| differs(key, 0.0))
                || ["SrcW", "Srcm", "DstW", "Dstt"].into_iter().any(|key| differs(key, 255.0))
        };
        if options.objects("Blnd").any(hides_something) {
            self.note("Blend If is not applied");
        }
        if options.keyword("knockout").is_some_and(|depth| !["None", "none"].contains(&depth)) {
            self.note("the knockout of the layers below is not drawn");
        }
        if options.get("channelRestrictions").is_some() && options.list("channelRestrictions").len() < 3 {
            self.note("channels that are switched off are drawn all the same");
        }
        if options.flag("transparencyShapesLayer") == Some(false) {
            self.note("effects follow the layer's shape, though Transparency Shapes Layer is off");
        }
    }
}
