//! A layer's list of effects, and the switches that make them draw as Photoshop's do.

use super::converter::{Context, Converter, tidy};
use crate::keys::{Data, Value};
use crate::paint::Blend;
use crate::photoshop::error::Result;
use crate::photoshop::format::Descriptor;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Bevel,
    Stroke,
    InnerShadow,
    InnerGlow,
    Satin,
    Overlay,
    OuterGlow,
    DropShadow,
}

/// Topmost first: the type in a scene, the key of one such effect, and that of a list of them.
const KINDS: [(Kind, &str, &str, &str); 10] = [
    (Kind::Bevel, "bevel", "ebbl", "bevelEmbossMulti"),
    (Kind::Stroke, "stroke", "FrFX", "frameFXMulti"),
    (Kind::InnerShadow, "inner-shadow", "IrSh", "innerShadowMulti"),
    (Kind::InnerGlow, "inner-glow", "IrGl", "innerGlowMulti"),
    (Kind::Satin, "satin", "ChFX", "chromeFXMulti"),
    (Kind::Overlay, "overlay", "SoFi", "solidFillMulti"),
    (Kind::Overlay, "overlay", "GrFl", "gradientFillMulti"),
    (Kind::Overlay, "overlay", "patternFill", "patternFillMulti"),
    (Kind::OuterGlow, "outer-glow", "OrGl", "outerGlowMulti"),
    (Kind::DropShadow, "drop-shadow", "DrSh", "dropShadowMulti"),
];

impl Converter<'_> {
    pub(super) fn layer_keys(&mut self, root: &Descriptor) -> Result<Value> {
        let mut effects = Vec::new();
        for (kind, name, one, many) in
            KINDS.into_iter().filter(|_| root.flag("masterFXSwitch") != Some(false))
        {
            let single = root.object(one).filter(|_| root.list(many).is_empty());
            let is_live =
                |effect: &&Descriptor| ["enab", "present"].iter().all(|key| effect.flag(key) != Some(false));
            for effect in root.objects(many).chain(single).filter(is_live) {
                self.context.limits.effects.check_count(effects.len() + 1, "effects")?;
                let converted = self.effect(kind, Value::table().with("type", name), effect, &effects)?;
                effects.extend(converted);
            }
        }
        // Stroke Emboss is drawn on outer strokes. On an inner one it is most like an inner bevel.
        if effects.iter().any(|effect| is(effect, "stroke")) && !effects.iter().any(is_outer_stroke) {
            let styles = effects.iter_mut().filter_map(|effect| effect.get_mut("style"));
            styles.filter(|style| style.text() == Some("stroke")).for_each(|style| *style = "inner".into());
        }
        let Context { blend, fill_opacity, blends_interior, .. } = *self.context;
        let has = |key: &str| effects.iter().any(|effect| effect.get(key).is_some());
        let has_type =
            |types: &[&str]| effects.iter().any(|effect| types.iter().any(|name| is(effect, name)));
        let fades =
            (Blend::WITH_NEUTRAL.contains(&blend) && fill_opacity < 1.0) || effects.iter().any(has_neutral);
        let joins = blends_interior
            && (blend != Blend::Normal || fill_opacity < 1.0)
            && has_type(&["overlay", "satin", "inner-glow"]);
        Ok(Value::table()
            .unless("faint_edges", has("width") || has("spread"), false)
            .unless("blend_interior", joins, false)
            .unless("fade_to_neutral", fades, false)
            .with_some("effects", (!effects.is_empty()).then(|| Value::list(effects.clone()))))
    }

    /// `None` if it draws nothing. `above` holds the effects that lie over it.
    fn effect(
        &mut self,
        kind: Kind,
        table: Value,
        effect: &Descriptor,
        above: &[Value],
    ) -> Result<Option<Value>> {
        let caster = if above.iter().any(is_outer_stroke) { "fill" } else { "outline" };
        let table = match kind {
            Kind::Bevel => return self.bevel(table, effect).map(Some),
            Kind::Stroke => self.stroke(table, effect)?,
            Kind::InnerShadow => Some(self.shadow(table, effect)),
            Kind::InnerGlow => Some(self.glow(table, effect)),
            Kind::Satin => Some(self.satin(table, effect)),
            Kind::Overlay => self.paint(effect)?.map(|paint| table.with("color", paint)),
            Kind::OuterGlow => Some(self.glow(table, effect).unless("cast", caster, "outline")),
            Kind::DropShadow => {
                // Even so, a layer blends with what is behind it, and never with its own shadow.
                let covers = self.context.fill_opacity == 1.0 && self.context.blend != Blend::Normal;
                let knocks_out = covers || effect.flag("layerConceals") != Some(false);
                Some(
                    self.shadow(table, effect)
                        .unless("knockout", knocks_out, false)
                        .unless("cast", caster, "outline"),
                )
            }
        };
        let (opacity, blend) = (tidy(effect.fraction("Opct", 1.0)), self.blend(effect, "Md"));
        let Some(table) = table else { return Ok(None) };
        let is_even = matches!(kind, Kind::Overlay | Kind::Stroke) && opacity == 1.0 && is_opaque(&table);
        if blend == Blend::Dissolve && !is_even {
            self.note("the grain of an effect's Dissolve is not Photoshop's");
        }
        // Its threshold turns a difference of one level into one of 255.
        if blend == Blend::HardMix && (!is_even || table.get("color").is_some_and(Value::is_table)) {
            self.note("an effect's Hard Mix is drawn approximately");
        }
        // An opaque stroke hides what is under it anyway.
        let replaces =
            kind == Kind::Stroke && !effect.is_on("overprint") && !(is_even && blend == Blend::Normal);
        let table = if replaces { table.with("knockout", true) } else { table };
        Ok(Some(table.unless("opacity", opacity, 1.0).unless("blend", blend, Blend::Normal)))
    }

    fn stroke(&mut self, table: Value, stroke: &Descriptor) -> Result<Option<Value>> {
        let width = tidy(stroke.pixels("Sz"));
        let (position, outward) = match stroke.keyword("Styl") {
            Some("InsF" | "insetFrame") => ("inside", 0.0),
            Some("CtrF" | "centeredFrame") => ("center", width / 2.0),
            _ => ("outside", width),
        };
        let table = table.with("width", width).unless("position", position, "outside");
        Ok(match (stroke.keyword("PntT"), stroke.object("Grad")) {
            (Some("GrFl" | "gradientFill"), Some(gradient))
                if stroke.keyword("Type") == Some("shapeburst") =>
            {
                Some(table.with("color", self.gradient_colors(stroke, gradient)).with("burst", true))
            }
            (Some("GrFl" | "gradientFill"), Some(gradient)) => {
                Some(table.with("color", self.gradient(stroke, gradient, outward)))
            }
            (Some("Ptrn" | "pattern"), _) => self.pattern(stroke)?.map(|tiles| table.with("color", tiles)),
            _ => Some(table.unless("color", self.solid(stroke), "#000000".into())),
        })
    }
}

fn is(effect: &Value, name: &str) -> bool {
    effect.get("type").and_then(Value::text) == Some(name)
}

fn is_outer_stroke(effect: &Value) -> bool {
    is(effect, "stroke") && effect.get("position").and_then(Value::text) != Some("inside")
}

fn is_opaque(effect: &Value) -> bool {
    let Some(paint) = effect.get("color") else { return true };
    let has_alpha = |colors: &str| colors.split([',', ' ']).any(|word| word.len() == "#rrggbbaa".len());
    match paint.get("image").map(|image| &image.data) {
        Some(Data::Picture(picture)) => picture.known_opaque(),
        _ => {
            paint.get("opacities").is_none()
                && !paint.get("gradient").and_then(Value::text).is_some_and(has_alpha)
        }
    }
}

fn has_neutral(effect: &Value) -> bool {
    let mut modes =
        ["blend", "highlight_blend", "shadow_blend"].into_iter().filter_map(|key| effect.get(key));
    modes.any(|mode| Blend::WITH_NEUTRAL.iter().any(|&special| Value::from(special) == *mode))
}
