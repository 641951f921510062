//! The effects of a layer's style.

use super::paint::{DesignPaint, HexColor, PatternPaint};
use crate::effect::{BevelProfile, BevelStyle, Cast, GlowSource, StrokePosition};
use crate::geometry::Vec2;
use crate::paint::Blend;

#[derive(Clone)]
pub(crate) struct LayerEffect {
    pub kind: EffectKind,
    /// The effect's opacity, from 0 to 1. A bevel's is 1, because its highlight and its shadow have their
    /// own.
    pub opacity: f64,
    /// The effect's blend mode. A bevel's is normal, for the same reason.
    pub blend: Blend,
}

#[derive(Clone)]
pub(crate) enum EffectKind {
    Bevel(Box<BevelEffect>),
    Stroke(StrokeEffect),
    InnerShadow(ShadowEffect),
    InnerGlow(GlowEffect),
    Satin(SatinEffect),
    Overlay(DesignPaint),
    OuterGlow {
        glow: GlowEffect,
        cast: Cast,
    },
    DropShadow {
        shadow: ShadowEffect,
        cast: Cast,
        /// Whether the shadow is cut away where the layer lies over it.
        knockout: bool,
    },
}

/// The keys of a layer that change how all of its effects are drawn. Each is off in a scene by default.
#[derive(Clone, Copy, Default)]
pub(crate) struct EffectSwitches {
    /// Whether strokes and spreads grow from every pixel that is painted at all, and not from half coverage.
    pub faint_edges: bool,
    /// Whether overlays, satin and inner glows join the content before it blends.
    pub blend_interior: bool,
    /// Whether the modes that have a neutral colour fade towards it, and not towards transparency.
    pub fade_to_neutral: bool,
}

#[derive(Clone)]
pub(crate) struct StrokeEffect {
    pub width: f64,
    pub position: StrokePosition,
    pub paint: DesignPaint,
    /// Whether a gradient runs across the stroke's width. Photoshop calls this Shape Burst.
    pub is_burst: bool,
    /// Whether the stroke replaces the content under it, so that the content does not show through the
    /// stroke.
    pub knockout: bool,
}

#[derive(Clone)]
pub(crate) struct ShadowEffect {
    pub offset: Vec2,
    /// The blur's size, which is twice its sigma.
    pub blur: f64,
    /// How far the shape grows before it is blurred.
    pub spread: f64,
    pub falloff: EffectFalloff,
    pub color: HexColor,
}

#[derive(Clone)]
pub(crate) struct GlowEffect {
    /// The blur's size, which is twice its sigma. In a precise glow, it is the distance over which the glow
    /// fades.
    pub blur: f64,
    /// Whether the glow fades with the distance from the edge, and is not a blur.
    pub is_precise: bool,
    /// How far the shape grows before it is blurred.
    pub spread: f64,
    /// A factor on the glow's coverage, of 1 or more.
    pub intensity: f64,
    pub source: GlowSource,
    pub falloff: EffectFalloff,
    /// The glow's colour. A gradient runs from the shape's edge to the end of the glow.
    pub paint: DesignPaint,
}

/// What reshapes the fade of a shadow or a glow.
#[derive(Clone)]
pub(crate) struct EffectFalloff {
    pub contour: Option<ContourCurve>,
    /// The strength of the grain, from 0 to 1.
    pub noise: f64,
}

#[derive(Clone)]
pub(crate) struct SatinEffect {
    pub offset: Vec2,
    /// The blur's size, which is twice its sigma.
    pub blur: f64,
    pub is_inverted: bool,
    pub contour: Option<ContourCurve>,
    pub color: HexColor,
}

#[derive(Clone)]
pub(crate) struct BevelEffect {
    pub style: BevelStyle,
    pub profile: BevelProfile,
    /// The slope's width.
    pub size: f64,
    /// The slope's height as a multiple of its width. A negative depth sinks the shape.
    pub depth: f64,
    /// The size of the blur on the shading.
    pub soften: f64,
    /// The direction in which the light travels.
    pub angle: f64,
    /// The light's height above the canvas, from 0 to 90 degrees.
    pub altitude: f64,
    pub highlight: BevelLight,
    pub shadow: BevelLight,
    /// The curve that reshapes the lighting. Photoshop calls it Gloss Contour.
    pub gloss_contour: Option<ContourCurve>,
    /// The curve that reshapes the slope.
    pub edge_contour: Option<ContourCurve>,
    pub texture: Option<BevelTexture>,
}

/// The paint on the lit side of a bevel, or on its unlit side.
#[derive(Clone, Copy)]
pub(crate) struct BevelLight {
    pub color: HexColor,
    pub blend: Blend,
}

/// A pattern whose brightness is added to a bevel's height.
#[derive(Clone)]
pub(crate) struct BevelTexture {
    pub pattern: PatternPaint,
    /// A factor on the pattern's height. A negative factor raises what is dark.
    pub depth: f64,
}

/// A curve through at least two knots, which are ordered from left to right.
#[derive(Clone)]
pub(crate) struct ContourCurve(pub Vec<ContourKnot>);

/// A point of a contour. Both coordinates run from 0 to 1.
#[derive(Clone, Copy)]
pub(crate) struct ContourKnot {
    pub x: f64,
    pub y: f64,
    /// Whether the curve may turn sharply here.
    pub is_corner: bool,
}

impl LayerEffect {
    pub fn is_stroke(&self) -> bool {
        matches!(self.kind, EffectKind::Stroke(_))
    }

    /// Returns whether this is a stroke that lies at least partly outside the shape.
    pub fn is_outer_stroke(&self) -> bool {
        matches!(&self.kind, EffectKind::Stroke(stroke) if stroke.position != StrokePosition::Inside)
    }

    pub fn is_satin(&self) -> bool {
        matches!(self.kind, EffectKind::Satin(_))
    }

    /// Returns whether the effect is drawn below the layer's content.
    pub fn is_below_content(&self) -> bool {
        matches!(self.kind, EffectKind::DropShadow { .. } | EffectKind::OuterGlow { .. })
    }

    /// Returns whether the effect may mix with what is below it. Bevels and satin always count.
    pub fn may_blend(&self) -> bool {
        self.blend != Blend::Normal || matches!(self.kind, EffectKind::Bevel(_) | EffectKind::Satin(_))
    }
}
