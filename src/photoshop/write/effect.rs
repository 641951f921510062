//! Writes a layer's effects.

use super::paint::{paint_value, pattern_value};
use super::{OptionalKeys, point_value};
use crate::effect::{BevelProfile, BevelStyle, Cast, GlowSource, StrokePosition};
use crate::keys::Value;
use crate::paint::Blend;
use crate::photoshop::model::{
    BevelEffect, ContourCurve, ContourKnot, DesignPaint, EffectFalloff, EffectKind, GlowEffect, HexColor,
    LayerEffect, LayerStyle, SatinEffect, ShadowEffect, StrokeEffect, rounded,
};

// These are the colours that a scene gives a bevel by default.
const DEFAULT_HIGHLIGHT: HexColor = HexColor([255, 255, 255, 0xbf]);
const DEFAULT_SHADOW: HexColor = HexColor([0, 0, 0, 0x99]);

/// Gives a layer's table its `effects`, and the switches that go with them.
pub(super) fn set_style(keys: &mut Value, style: &LayerStyle) {
    keys.set_unless("faint_edges", style.switches.faint_edges, false);
    keys.set_unless("blend_interior", style.switches.blend_interior, false);
    keys.set_unless("fade_to_neutral", style.switches.fade_to_neutral, false);
    if style.has_effects() {
        keys.set("effects", Value::list(style.effects.iter().map(effect_value)));
    }
}

fn effect_value(effect: &LayerEffect) -> Value {
    let mut keys = match &effect.kind {
        EffectKind::Bevel(bevel) => bevel_value(bevel),
        EffectKind::Stroke(stroke) => stroke_value(stroke),
        EffectKind::InnerShadow(shadow) => shadow_value("inner-shadow", shadow),
        EffectKind::InnerGlow(glow) => glow_value("inner-glow", glow),
        EffectKind::Satin(satin) => satin_value(satin),
        EffectKind::Overlay(paint) => effect_table("overlay").with("color", paint_value(paint)),
        EffectKind::OuterGlow { glow, cast } => {
            let mut keys = glow_value("outer-glow", glow);
            keys.set_unless("cast", *cast, Cast::Outline);
            keys
        }
        EffectKind::DropShadow { shadow, cast, knockout } => {
            let mut keys = shadow_value("drop-shadow", shadow);
            keys.set_unless("knockout", *knockout, false);
            keys.set_unless("cast", *cast, Cast::Outline);
            keys
        }
    };
    keys.set_unless("opacity", effect.opacity, 1.0);
    keys.set_unless("blend", effect.blend, Blend::Normal);
    keys
}

fn effect_table(effect_type: &str) -> Value {
    Value::table().with("type", effect_type)
}

fn stroke_value(stroke: &StrokeEffect) -> Value {
    let mut keys = effect_table("stroke");
    keys.set("width", stroke.width);
    keys.set_unless("position", stroke.position, StrokePosition::Outside);
    if !matches!(stroke.paint, DesignPaint::Solid(HexColor::BLACK)) {
        keys.set("color", paint_value(&stroke.paint));
    }
    keys.set_unless("burst", stroke.is_burst, false);
    keys.set_unless("knockout", stroke.knockout, false);
    keys
}

fn shadow_value(effect_type: &str, shadow: &ShadowEffect) -> Value {
    let mut keys = effect_table(effect_type);
    keys.set("offset", point_value(shadow.offset.to_point()));
    keys.set("blur", shadow.blur);
    keys.set_unless("spread", shadow.spread, 0.0);
    set_falloff(&mut keys, &shadow.falloff);
    keys.set("color", shadow.color);
    keys
}

fn glow_value(effect_type: &str, glow: &GlowEffect) -> Value {
    let mut keys = effect_table(effect_type);
    keys.set("blur", glow.blur);
    keys.set_unless("precise", glow.is_precise, false);
    keys.set_unless("spread", glow.spread, 0.0);
    keys.set_unless("intensity", glow.intensity, 1.0);
    keys.set_unless("source", glow.source, GlowSource::Edge);
    set_falloff(&mut keys, &glow.falloff);
    keys.set("color", paint_value(&glow.paint));
    keys.set_unless("burst", matches!(glow.paint, DesignPaint::Gradient(_)), false);
    keys
}

fn set_falloff(keys: &mut Value, falloff: &EffectFalloff) {
    keys.set_some("contour", falloff.contour.as_ref().map(contour_value));
    keys.set_unless("noise", falloff.noise, 0.0);
}

fn satin_value(satin: &SatinEffect) -> Value {
    let mut keys = effect_table("satin");
    keys.set("offset", point_value(satin.offset.to_point()));
    keys.set("blur", satin.blur);
    keys.set_unless("invert", satin.is_inverted, false);
    keys.set_some("edge_contour", satin.contour.as_ref().map(contour_value));
    keys.set("color", satin.color);
    keys
}

fn bevel_value(bevel: &BevelEffect) -> Value {
    let mut keys = effect_table("bevel");
    keys.set_unless("style", bevel.style, BevelStyle::Inner);
    keys.set_unless("profile", bevel.profile, BevelProfile::Smooth);
    keys.set("size", bevel.size);
    keys.set_unless("depth", bevel.depth, 1.0);
    keys.set_unless("soften", bevel.soften, 0.0);
    keys.set_unless("angle", bevel.angle, 60.0);
    keys.set_unless("altitude", bevel.altitude, 30.0);
    keys.set_unless("highlight", bevel.highlight.color, DEFAULT_HIGHLIGHT);
    keys.set_unless("highlight_blend", bevel.highlight.blend, Blend::Normal);
    keys.set_unless("shadow", bevel.shadow.color, DEFAULT_SHADOW);
    keys.set_unless("shadow_blend", bevel.shadow.blend, Blend::Normal);
    keys.set_some("contour", bevel.gloss_contour.as_ref().map(contour_value));
    keys.set_some("edge_contour", bevel.edge_contour.as_ref().map(contour_value));
    if let Some(texture) = &bevel.texture {
        keys.set("texture", pattern_value(&texture.pattern));
        keys.set_unless("texture_depth", texture.depth, 1.0);
    }
    keys
}

fn contour_value(contour: &ContourCurve) -> Value {
    Value::list(contour.0.iter().map(knot_value))
}

/// Writes `[x, y]`, or `[x, y, "corner"]`.
fn knot_value(knot: &ContourKnot) -> Value {
    let mut parts = vec![Value::from(rounded(knot.x)), Value::from(rounded(knot.y))];
    if knot.is_corner {
        parts.push("corner".into());
    }
    Value::list(parts)
}
