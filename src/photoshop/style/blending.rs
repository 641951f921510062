//! Reads blend modes, and the blending options of a style from a pack.

use super::converter::StyleConverter;
use crate::error::quoted;
use crate::paint::Blend;
use crate::photoshop::format::Descriptor;

/// Each mode with its three spellings: that of a layer's record, and the short and long ones of descriptors.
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

/// Finds a mode by any of its spellings. Returns `None` for a group's Pass Through, and for an unknown mode.
pub(in crate::photoshop) fn blend_mode(spelling: &str) -> Option<Blend> {
    let (mode, _) = MODES.iter().find(|(_, spellings)| spellings.contains(&spelling.trim_end()))?;
    Some(*mode)
}

impl StyleConverter<'_> {
    /// Returns the blend mode under `key`, which is normal by default.
    pub(super) fn blend(&mut self, holder: &Descriptor, key: &str) -> Blend {
        let spelling = match holder.keyword(key) {
            None | Some("passThrough") => return Blend::Normal,
            Some(spelling) => spelling,
        };
        blend_mode(spelling).unwrap_or_else(|| {
            self.notes.add(format!("the unknown blend mode {} is drawn as normal", quoted(spelling)));
            Blend::Normal
        })
    }

    /// Notes the blending options that a style cannot bring to a layer.
    pub(super) fn note_blending_options(&mut self, options: &Descriptor) {
        if options.objects("Blnd").any(blend_if_hides_something) {
            self.notes.add("Blend If is not applied");
        }
        if options.keyword("knockout").is_some_and(|depth| !["None", "none"].contains(&depth)) {
            self.notes.add("the knockout of the layers below is not drawn");
        }
        // Despite its name, this list holds the channels that are switched on.
        if options.get("channelRestrictions").is_some() && options.list("channelRestrictions").len() < 3 {
            self.notes.add("channels that are switched off are drawn all the same");
        }
        if options.is_off("transparencyShapesLayer") {
            self.notes.add("effects follow the layer's shape, though Transparency Shapes Layer is off");
        }
    }
}

/// Returns whether any slider of one channel's Blend If has left its end of the scale.
fn blend_if_hides_something(sliders: &Descriptor) -> bool {
    const BLACK_SLIDERS: [&str; 4] = ["SrcB", "Srcl", "DstB", "Dstl"];
    const WHITE_SLIDERS: [&str; 4] = ["SrcW", "Srcm", "DstW", "Dstt"];
    let has_left = |key, end| sliders.number(key).is_some_and(|level| level != end);
    BLACK_SLIDERS.into_iter().any(|key| has_left(key, 0.0))
        || WHITE_SLIDERS.into_iter().any(|key| has_left(key, 255.0))
}
