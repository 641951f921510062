//! Converts Bevel and Emboss, with its contour and its texture.

use super::converter::StyleConverter;
use super::shadows::{MIN_TENT_RADIUS, blur_for_tent};
use crate::effect::{BevelProfile, BevelStyle};
use crate::geometry::{Point, Vec2};
use crate::photoshop::error::Result;
use crate::photoshop::format::Descriptor;
use crate::photoshop::model::{
    BevelEffect, BevelLight, BevelTexture, ContourCurve, ContourKnot, HexColor, rounded,
};

/// The greatest depth that a scene's bevel takes.
const MAX_DEPTH: f64 = 1000.0;
/// The ends of Photoshop's slider for a texture's depth are at plus and minus this factor.
const MAX_TEXTURE_DEPTH: f64 = 10.0;

/// From this depth on, the tail of a Gaussian is steep enough to catch the light.
const MIN_STEEP_DEPTH: f64 = 3.0;
/// An inner Chisel Hard has been compared with Photoshop's pictures up to this size, in pixels.
const MAX_CONFIRMED_CHISEL: f64 = 5.0;

/// The settings of a bevel's Contour panel, which reshape its slope.
struct EdgeContour {
    curve: ContourCurve,
    /// The part of the slope's height that the curve covers, from 0.01 to 1.
    range: f64,
}

impl StyleConverter<'_> {
    pub(super) fn bevel(&mut self, bevel: &Descriptor) -> Result<BevelEffect> {
        let style = match bevel.keyword("bvlS") {
            Some("OtrB" | "outerBevel") => BevelStyle::Outer,
            Some("Embs" | "emboss") => BevelStyle::Emboss,
            Some("PlEb" | "pillowEmboss") => BevelStyle::Pillow,
            Some("strokeEmboss") => BevelStyle::Stroke,
            _ => BevelStyle::Inner,
        };
        let profile = match bevel.keyword("bvlT") {
            None | Some("SfBL" | "softMatte") => BevelProfile::Smooth,
            Some(_) => BevelProfile::Chisel,
        };
        let size = bevel.pixels("blur").round();
        let is_inner_chisel = profile == BevelProfile::Chisel && style == BevelStyle::Inner;
        let is_hard = matches!(bevel.keyword("bvlT"), Some("PrBL" | "preciseMatte"));
        if profile == BevelProfile::Chisel && !(is_inner_chisel && is_hard && size <= MAX_CONFIRMED_CHISEL) {
            self.notes.add("a chiselled bevel is drawn approximately");
        }
        if style == BevelStyle::Stroke {
            self.notes.add("a bevel's Stroke Emboss is drawn approximately");
        }
        let soften = bevel.pixels("Sftn").round();
        let edge = bevel.is_on("useShape").then(|| EdgeContour {
            curve: ContourCurve::read(bevel, "MpgS"),
            range: bevel.fraction("Inpr", 0.5).max(0.01),
        });
        let mut width = size;
        let mut depth = depth(bevel, style, profile, size, edge.as_ref());
        if is_inner_chisel && size > 0.0 {
            // Photoshop's slope starts at the centre of the first clear pixel, and takes a pixel more than its size.
            width += 0.5;
            depth *= size / (size + 1.0);
        }
        let is_steep = profile == BevelProfile::Smooth && edge.is_none() && depth.abs() >= MIN_STEEP_DEPTH;
        let edge_contour = edge.and_then(|edge| self.edge_contour(edge, style));
        Ok(BevelEffect {
            style,
            profile,
            size: width,
            depth: rounded(depth),
            soften: if soften > 0.0 { blur_for_tent(soften.max(MIN_TENT_RADIUS)) } else { 0.0 },
            angle: self.light_direction(bevel),
            altitude: self.light_altitude(bevel),
            highlight: self.bevel_light(bevel, "hglC", "hglO", "hglM"),
            shadow: self.bevel_light(bevel, "sdwC", "sdwO", "sdwM"),
            gloss_contour: ContourCurve::read(bevel, "TrnS").unless_identity(),
            edge_contour: edge_contour.or_else(|| is_steep.then(tent_contour)),
            texture: self.texture(bevel)?,
        })
    }

    /// Reads the highlight or the shadow, from the keys of its colour, its opacity and its blend mode.
    fn bevel_light(&mut self, bevel: &Descriptor, color: &str, opacity: &str, mode: &str) -> BevelLight {
        let color = HexColor::new(self.rgb(bevel, color), bevel.fraction(opacity, 0.75));
        BevelLight { color, blend: self.blend(bevel, mode) }
    }

    /// Fits the curve into its range, which lies on the side of the slope where a bevel of this `style`
    /// shows. A straight contour gives `None`, because [`depth`] accounts for it.
    fn edge_contour(&mut self, edge: EdgeContour, style: BevelStyle) -> Option<ContourCurve> {
        if edge.curve.is_identity() {
            return None;
        }
        self.notes.add("the contour of a bevel's edge is drawn approximately");
        let start = match style {
            BevelStyle::Outer => 0.0,
            BevelStyle::Inner | BevelStyle::Stroke => 1.0 - edge.range,
            BevelStyle::Emboss | BevelStyle::Pillow => (1.0 - edge.range) / 2.0,
        };
        edge.curve.squeezed(start, edge.range).unless_identity()
    }

    fn texture(&mut self, bevel: &Descriptor) -> Result<Option<BevelTexture>> {
        if !bevel.is_on("useTexture") {
            return Ok(None);
        }
        let origin = if bevel.is_off("Algn") {
            Point::ZERO
        } else {
            self.context.pattern_anchor + Vec2::from(bevel.point("phase"))
        };
        let Some(pattern) = self.pattern_at(bevel, origin)? else { return Ok(None) };
        // Unless the texture is inverted, Photoshop raises what is dark. A scene raises what is light.
        let sign = if bevel.is_on("InvT") { 1.0 } else { -1.0 };
        let depth = bevel.factor("textureDepth", 1.0).clamp(-MAX_TEXTURE_DEPTH, MAX_TEXTURE_DEPTH);
        Ok(Some(BevelTexture { pattern, depth: rounded(sign * depth) }))
    }
}

/// Returns the contour that turns a smooth slope into Photoshop's, which ends at its size.
///
/// A scene blurs the shape with a Gaussian, and Photoshop with a tent. At the share t of the size from a straight edge,
/// the first gives the height Φ(t / 0.42), and the second gives 1 − (1 − t)² / 2.
fn tent_contour() -> ContourCurve {
    /// These are the two heights at the shares 0.25, 0.5, 0.7, 0.85 and 1.
    const INNER_HALF: [[f64; 2]; 5] =
        [[0.724, 0.719], [0.883, 0.875], [0.952, 0.955], [0.978, 0.989], [0.991, 1.0]];
    let outer_half = INNER_HALF.into_iter().rev().map(|point| point.map(|height| 1.0 - height));
    ContourCurve(outer_half.chain(INNER_HALF).map(|[x, y]| ContourKnot { x, y, is_corner: false }).collect())
}

/// Returns the height of a bevel's slope as a multiple of its width. It is negative if the bevel goes down.
fn depth(
    bevel: &Descriptor,
    style: BevelStyle,
    profile: BevelProfile,
    size: f64,
    edge: Option<&EdgeContour>,
) -> f64 {
    // These two styles have half of their size on each side of the shape's edge.
    let is_two_sided = matches!(style, BevelStyle::Emboss | BevelStyle::Pillow);
    let slope_width = if is_two_sided { (size / 2.0).round() } else { size };
    // However shallow it is set, Photoshop's slope rises by at least a pixel.
    let min_depth = 1.0 / slope_width.max(1.0);
    let mut depth = bevel.factor("srgR", 1.0).clamp(min_depth, MAX_DEPTH);
    if profile == BevelProfile::Chisel {
        depth /= 2.0;
    }
    // A straight contour over part of the height only makes the slope steeper.
    if let Some(edge) = edge.filter(|edge| edge.curve.is_identity()) {
        depth = (depth / edge.range).min(MAX_DEPTH);
    }
    if matches!(bevel.keyword("bvlD"), Some("Out" | "stampOut")) { -depth } else { depth }
}
