//! Converts the soft effects: shadows, glows and satin.
//!
//! Photoshop gives such an effect a Size, of which its Spread or Choke is a percentage. The shape grows by
//! that part of the size, and is then blurred over the rest by a tent (triangle) filter. A scene's blur is a
//! Gaussian.

use super::converter::StyleConverter;
use crate::effect::GlowSource;
use crate::geometry::{Vec2, direction};
use crate::photoshop::format::Descriptor;
use crate::photoshop::model::{
    ContourCurve, DesignPaint, EffectFalloff, GlowEffect, SatinEffect, ShadowEffect, rounded,
};

/// Noise up to this strength gets no note, because it looks the same wherever its specks fall.
const MAX_FAINT_NOISE: f64 = 0.1;
/// Photoshop gives this radius to any smaller size but 0. A tent with a radius of 1 would change nothing.
pub(super) const MIN_TENT_RADIUS: f64 = 2.0;

/// Returns the `blur` that looks most like Photoshop's tent filter of this `radius`, to one decimal.
///
/// A tent of radius r has a variance of (r² − 1) / 6, and `blur` is twice the sigma. Equal variances would
/// therefore give 0.82 √(r² − 1). The factor here is 0.84, as in [`crate::effect`]'s conversions from
/// Photoshop.
pub(super) fn blur_for_tent(radius: f64) -> f64 {
    let tenths = 8.4 * (radius * radius - 1.0).max(0.0).sqrt();
    tenths.round() / 10.0
}

/// An effect's Size, cut into its two parts. Both are whole pixels.
struct SoftEdge {
    spread: f64,
    tent_radius: f64,
}

impl SoftEdge {
    fn read(effect: &Descriptor) -> Self {
        let size = effect.pixels("blur");
        let spread = (size * effect.fraction("Ckmt", 0.0)).round();
        let tent_radius = if size > 0.0 { size.round().max(MIN_TENT_RADIUS) - spread } else { 0.0 };
        Self { spread, tent_radius }
    }
}

impl StyleConverter<'_> {
    /// Converts a drop shadow or an inner shadow.
    pub(super) fn shadow(&mut self, shadow: &Descriptor) -> ShadowEffect {
        let SoftEdge { spread, tent_radius } = SoftEdge::read(shadow);
        ShadowEffect {
            offset: self.offset(shadow, shadow.pixels("Dstn")),
            blur: blur_for_tent(tent_radius),
            spread,
            falloff: self.falloff(shadow),
            color: self.solid_color(shadow),
        }
    }

    /// Converts an outer glow or an inner glow.
    pub(super) fn glow(&mut self, glow: &Descriptor) -> GlowEffect {
        let SoftEdge { spread, tent_radius } = SoftEdge::read(glow);
        let is_precise = matches!(glow.keyword("GlwT"), Some("PrBL" | "preciseMatte"));
        if is_precise {
            self.notes.add("a glow's Precise technique is drawn approximately");
        }
        let source = match glow.keyword("glwS") {
            Some("SrcC" | "centerGlow") => GlowSource::Center,
            _ => GlowSource::Edge,
        };
        // Range is the coverage at which the glow reaches its full strength.
        let range = glow.fraction("Inpr", 1.0).max(0.01);
        GlowEffect {
            blur: if is_precise { tent_radius.max(0.0) } else { blur_for_tent(tent_radius) },
            is_precise,
            spread,
            intensity: rounded(1.0 / range),
            source,
            falloff: self.falloff(glow),
            paint: self.glow_paint(glow),
        }
    }

    pub(super) fn satin(&mut self, satin: &Descriptor) -> SatinEffect {
        SatinEffect {
            offset: self.offset(satin, satin.pixels("Dstn").max(1.0)),
            blur: blur_for_tent(SoftEdge::read(satin).tent_radius),
            is_inverted: satin.is_on("Invr"),
            contour: ContourCurve::read(satin, "MpgS").unless_identity(),
            color: self.solid_color(satin),
        }
    }

    /// Returns a move of `distance` along the effect's light. Photoshop rounds it to whole pixels.
    fn offset(&self, effect: &Descriptor, distance: f64) -> Vec2 {
        (direction(self.light_direction(effect)) * distance).round()
    }

    fn falloff(&mut self, effect: &Descriptor) -> EffectFalloff {
        let noise = rounded(effect.fraction("Nose", 0.0));
        if noise > MAX_FAINT_NOISE {
            self.notes.add("the grain of an effect's noise is not Photoshop's");
        }
        EffectFalloff { contour: ContourCurve::read(effect, "TrnS").unless_identity(), noise }
    }

    fn glow_paint(&mut self, glow: &Descriptor) -> DesignPaint {
        let Some(gradient) = glow.object("Grad") else { return DesignPaint::Solid(self.solid_color(glow)) };
        self.notes.add("a glow's gradient is drawn approximately");
        if glow.fraction("ShdN", 0.0) > 0.0 {
            self.notes.add("a glow's jitter is not drawn");
        }
        self.burst_gradient(glow, gradient)
    }
}
