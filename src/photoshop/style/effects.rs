//! Converts a layer's list of effects, and chooses the switches that make them draw as Photoshop's do.

use super::converter::{StyleContext, StyleConverter};
use crate::effect::{BevelProfile, BevelStyle, Cast, StrokePosition};
use crate::paint::Blend;
use crate::photoshop::error::Result;
use crate::photoshop::format::Descriptor;
use crate::photoshop::model::{
    DesignPaint, EffectKind, EffectSwitches, LayerEffect, LayerStyle, StrokeEffect, rounded,
};

/// The kinds of effect in Photoshop's Layer Style dialog. Its three overlays differ only in their paint.
#[derive(Clone, Copy)]
enum DialogEffect {
    Bevel,
    Stroke,
    InnerShadow,
    InnerGlow,
    Satin,
    Overlay,
    OuterGlow,
    DropShadow,
}

/// Photoshop's effects, topmost first. Each has the key of a single such effect, and the key of a list of
/// them.
const STACK: [(DialogEffect, &str, &str); 10] = [
    (DialogEffect::Bevel, "ebbl", "bevelEmbossMulti"),
    (DialogEffect::Stroke, "FrFX", "frameFXMulti"),
    (DialogEffect::InnerShadow, "IrSh", "innerShadowMulti"),
    (DialogEffect::InnerGlow, "IrGl", "innerGlowMulti"),
    (DialogEffect::Satin, "ChFX", "chromeFXMulti"),
    (DialogEffect::Overlay, "SoFi", "solidFillMulti"),
    (DialogEffect::Overlay, "GrFl", "gradientFillMulti"),
    (DialogEffect::Overlay, "patternFill", "patternFillMulti"),
    (DialogEffect::OuterGlow, "OrGl", "outerGlowMulti"),
    (DialogEffect::DropShadow, "DrSh", "dropShadowMulti"),
];

impl StyleConverter<'_> {
    /// Converts the effects that are switched on in `root`, which holds all of a layer's effects.
    pub(super) fn layer_style(&mut self, root: &Descriptor) -> Result<LayerStyle> {
        let mut effects = Vec::new();
        for (kind, settings) in enabled_effects(root) {
            self.context.limits.effects.check_count(effects.len() + 1, "effects")?;
            // A scene's outer strokes cast shadows and glows by default, and so do the inner strokes of a shape with
            // no fill. Photoshop's never do.
            let has_stroke =
                effects.iter().any(|effect: &LayerEffect| matches!(effect.kind, EffectKind::Stroke(_)));
            let cast = if has_stroke { Cast::Fill } else { Cast::Outline };
            effects.extend(self.effect(kind, settings, cast)?);
        }
        replace_inner_stroke_emboss(&mut effects);
        Ok(LayerStyle { switches: switches(&effects, self.context), effects })
    }

    /// Converts one effect. Returns `None` if its paint is a pattern that cannot be drawn.
    fn effect(
        &mut self,
        kind: DialogEffect,
        settings: &Descriptor,
        cast: Cast,
    ) -> Result<Option<LayerEffect>> {
        let kind = match kind {
            DialogEffect::Bevel => {
                let kind = EffectKind::Bevel(Box::new(self.bevel(settings)?));
                return Ok(Some(LayerEffect { kind, opacity: 1.0, blend: Blend::Normal }));
            }
            DialogEffect::Stroke => self.stroke(settings)?.map(EffectKind::Stroke),
            DialogEffect::InnerShadow => Some(EffectKind::InnerShadow(self.shadow(settings))),
            DialogEffect::InnerGlow => Some(EffectKind::InnerGlow(self.glow(settings))),
            DialogEffect::Satin => Some(EffectKind::Satin(self.satin(settings))),
            DialogEffect::Overlay => self.paint(settings)?.map(EffectKind::Overlay),
            DialogEffect::OuterGlow => Some(EffectKind::OuterGlow { glow: self.glow(settings), cast }),
            DialogEffect::DropShadow => {
                let knockout = self.layer_knocks_out(settings);
                Some(EffectKind::DropShadow { shadow: self.shadow(settings), cast, knockout })
            }
        };
        let opacity = rounded(settings.fraction("Opct", 1.0));
        let blend = self.blend(settings, "Md");
        let Some(kind) = kind else { return Ok(None) };
        let mut effect = LayerEffect { kind, opacity, blend };
        self.note_inexact_blend(&effect);

        // Without Overprint, a stroke replaces the content under it. A stroke that hides the content anyway
        // needs no key for that.
        let hides_content = blend == Blend::Normal && opaque_paint(&effect).is_some();
        if let EffectKind::Stroke(stroke) = &mut effect.kind {
            stroke.knockout = !settings.is_on("overprint") && !hides_content;
        }
        Ok(Some(effect))
    }

    /// Returns whether the layer cuts its own shape out of a drop `shadow`.
    fn layer_knocks_out(&self, shadow: &Descriptor) -> bool {
        // Even with Layer Knocks Out Drop Shadow off, a layer blends with what is behind it, and never with
        // its own shadow.
        let blends_at_full_fill = self.context.fill_opacity == 1.0 && self.context.blend != Blend::Normal;
        blends_at_full_fill || !shadow.is_off("layerConceals")
    }

    /// Notes the two blend modes whose result depends on each pixel's exact coverage.
    fn note_inexact_blend(&mut self, effect: &LayerEffect) {
        let paint = opaque_paint(effect);
        if effect.blend == Blend::Dissolve && paint.is_none() {
            self.notes.add("the grain of an effect's Dissolve is not Photoshop's");
        }
        // The threshold of Hard Mix turns a difference of one level into a difference of 255.
        if effect.blend == Blend::HardMix && !matches!(paint, Some(DesignPaint::Solid(_))) {
            self.notes.add("an effect's Hard Mix is drawn approximately");
        }
    }

    /// Converts a stroke, apart from its knockout. Returns `None` if its pattern cannot be drawn.
    fn stroke(&mut self, stroke: &Descriptor) -> Result<Option<StrokeEffect>> {
        let width = rounded(stroke.pixels("Sz"));
        let (position, width_outside) = match stroke.keyword("Styl") {
            Some("InsF" | "insetFrame") => (StrokePosition::Inside, 0.0),
            Some("CtrF" | "centeredFrame") => (StrokePosition::Center, width / 2.0),
            _ => (StrokePosition::Outside, width),
        };
        let mut is_burst = false;
        let paint = match (stroke.keyword("PntT"), stroke.object("Grad")) {
            (Some("GrFl" | "gradientFill"), Some(gradient)) => {
                is_burst = stroke.keyword("Type") == Some("shapeburst");
                if is_burst {
                    self.burst_gradient(stroke, gradient)
                } else {
                    self.gradient(stroke, gradient, width_outside)
                }
            }
            (Some("Ptrn" | "pattern"), _) => match self.pattern(stroke)? {
                Some(pattern) => DesignPaint::Pattern(pattern),
                None => return Ok(None),
            },
            _ => DesignPaint::Solid(self.solid_color(stroke)),
        };
        Ok(Some(StrokeEffect { width, position, paint, is_burst, knockout: false }))
    }
}

/// Lists the effects in `root` that are switched on, topmost first.
fn enabled_effects(root: &Descriptor) -> Vec<(DialogEffect, &Descriptor)> {
    let mut enabled = Vec::new();
    if root.is_off("masterFXSwitch") {
        return enabled;
    }
    for (kind, single_key, list_key) in STACK {
        // A list of effects replaces the single effect of its kind.
        let single = root.object(single_key).filter(|_| root.list(list_key).is_empty());
        for settings in root.objects(list_key).chain(single) {
            if !settings.is_off("enab") && !settings.is_off("present") {
                enabled.push((kind, settings));
            }
        }
    }
    enabled
}

/// A scene draws Stroke Emboss on outer strokes alone. If all strokes are inner ones, an inner bevel comes
/// nearest.
fn replace_inner_stroke_emboss(effects: &mut [LayerEffect]) {
    if !effects.iter().any(LayerEffect::is_stroke) || effects.iter().any(LayerEffect::is_outer_stroke) {
        return;
    }
    for effect in effects {
        if let EffectKind::Bevel(bevel) = &mut effect.kind
            && bevel.style == BevelStyle::Stroke
        {
            bevel.style = BevelStyle::Inner;
        }
    }
}

/// Turns on each switch that would change the picture, and leaves the others out of the scene.
fn switches(effects: &[LayerEffect], context: &StyleContext<'_>) -> EffectSwitches {
    let StyleContext { blend, fill_opacity, blends_interior, .. } = *context;
    let is_translucent = fill_opacity < 1.0;
    let covers_backdrop = blend == Blend::Normal && !is_translucent;
    let content_fades = is_translucent && Blend::WITH_NEUTRAL.contains(&blend);
    EffectSwitches {
        faint_edges: effects.iter().any(grows_the_shape),
        blend_interior: blends_interior && !covers_backdrop && effects.iter().any(is_interior),
        fade_to_neutral: content_fades || effects.iter().any(has_mode_with_neutral),
    }
}

/// Returns whether the effect measures a distance from the shape's edge, as a stroke or a spread does.
fn grows_the_shape(effect: &LayerEffect) -> bool {
    match &effect.kind {
        EffectKind::Stroke(_) => true,
        EffectKind::InnerShadow(shadow) | EffectKind::DropShadow { shadow, .. } => shadow.spread != 0.0,
        EffectKind::InnerGlow(glow) | EffectKind::OuterGlow { glow, .. } => glow.spread != 0.0,
        EffectKind::Bevel(bevel) => (bevel.style, bevel.profile) == (BevelStyle::Inner, BevelProfile::Chisel),
        EffectKind::Satin(_) | EffectKind::Overlay(_) => false,
    }
}

/// Returns whether Blend Interior Effects as Group joins the effect to the layer's content.
fn is_interior(effect: &LayerEffect) -> bool {
    matches!(effect.kind, EffectKind::Overlay(_) | EffectKind::Satin(_) | EffectKind::InnerGlow(_))
}

/// Returns whether the effect blends in a mode that Photoshop fades towards a neutral colour.
fn has_mode_with_neutral(effect: &LayerEffect) -> bool {
    let has_neutral = |mode| Blend::WITH_NEUTRAL.contains(&mode);
    match &effect.kind {
        EffectKind::Bevel(bevel) => has_neutral(bevel.highlight.blend) || has_neutral(bevel.shadow.blend),
        _ => has_neutral(effect.blend),
    }
}

/// Returns the paint of a stroke or an overlay that is opaque throughout. Other effects fade at their edges.
fn opaque_paint(effect: &LayerEffect) -> Option<&DesignPaint> {
    let (EffectKind::Stroke(StrokeEffect { paint, .. }) | EffectKind::Overlay(paint)) = &effect.kind else {
        return None;
    };
    (effect.opacity == 1.0 && paint.is_opaque()).then_some(paint)
}
