//! Bevel and Emboss, with its contour and its texture.

use super::color::css_color;
use super::contour::Contour;
use super::converter::{Converter, tidy};
use super::shadows::tent_blur;
use crate::geometry::Point;
use crate::keys::Value;
use crate::paint::Blend;
use crate::photoshop::error::Result;
use crate::photoshop::format::Descriptor;

impl Converter<'_> {
    pub(super) fn bevel(&mut self, table: Value, bevel: &Descriptor) -> Result<Value> {
        let style = match bevel.keyword("bvlS") {
            Some("OtrB" | "outerBevel") => "outer",
            Some("Embs" | "emboss") => "emboss",
            Some("PlEb" | "pillowEmboss") => "pillow",
            Some("strokeEmboss") => "stroke",
            _ => "inner",
        };
        let is_chiselled = bevel.keyword("bvlT").is_some_and(|way| !["SfBL", "softMatte"].contains(&way));
        if is_chiselled {
            self.note("a chiselled bevel is drawn approximately");
        }
        if style == "stroke" {
            self.note("a bevel's Stroke Emboss is drawn approximately");
        }
        let size = bevel.pixels("blur").round();
        let width = if matches!(style, "emboss" | "pillow") { (size / 2.0).round() } else { size };
        // However shallow it is set, the slope rises by a pixel.
        let mut depth = bevel.factor("srgR", 1.0).clamp(1.0 / width.max(1.0), 1000.0);
        if is_chiselled {
            depth /= 2.0;
        }
        let edge = bevel.is_on("useShape").then(|| Contour::of(bevel, "MpgS"));
        let range = bevel.fraction("Inpr", 0.5).max(0.01);
        if edge.as_ref().is_some_and(Contour::is_linear) {
            depth = (depth / range).min(1000.0);
        }
        if matches!(bevel.keyword("bvlD"), Some("Out" | "stampOut")) {
            depth = -depth;
        }
        let ((angle, altitude), soften) = (self.light(bevel), bevel.pixels("Sftn").round());
        let table = table
            .unless("style", style, "inner")
            .unless("profile", if is_chiselled { "chisel" } else { "smooth" }, "smooth")
            .with("size", size)
            .unless("depth", tidy(depth), 1.0)
            .unless("soften", if soften > 0.0 { tent_blur(soften.max(2.0)) } else { 0.0 }, 0.0)
            .unless("angle", angle, 60.0)
            .unless("altitude", altitude, 30.0)
            .unless("highlight", self.shade(bevel, "hglC", "hglO"), "#ffffffbf".into())
            .unless("highlight_blend", self.blend(bevel, "hglM"), Blend::Normal)
            .unless("shadow", self.shade(bevel, "sdwC", "sdwO"), "#00000099".into())
            .unless("shadow_blend", self.blend(bevel, "sdwM"), Blend::Normal)
            .with_some("contour", Contour::of(bevel, "TrnS").value())
            .with_some("edge_contour", edge.and_then(|edge| self.edge_contour(edge, range, style)));
        self.textured(table, bevel)
    }

    fn shade(&mut self, bevel: &Descriptor, color: &str, opacity: &str) -> String {
        css_color(self.color(bevel, color), bevel.fraction(opacity, 0.75))
    }

    /// Its range is the part of the slope's height that it covers, on the side where the bevel shows.
    fn edge_contour(&mut self, contour: Contour, range: f64, style: &str) -> Option<Value> {
        if contour.is_linear() {
            return None;
        }
        self.note("the contour of a bevel's edge is drawn approximately");
        let start = match style {
            "outer" => 0.0,
            "inner" | "stroke" => 1.0 - range,
            _ => (1.0 - range) / 2.0,
        };
        contour.squeezed(start, range).value()
    }

    fn textured(&mut self, table: Value, bevel: &Descriptor) -> Result<Value> {
        if !bevel.is_on("useTexture") {
            return Ok(table);
        }
        let linked = self.context.pattern_anchor + Point::from(bevel.point("phase")).to_vec2();
        let origin = if bevel.flag("Algn") == Some(false) { Point::ZERO } else { linked };
        let Some(texture) = self.tiles(bevel, origin)? else { return Ok(table) };
        // Photoshop raises what is dark.
        let sign = if bevel.is_on("InvT") { 1.0 } else { -1.0 };
        let depth = tidy(sign * bevel.factor("textureDepth", 1.0).clamp(-10.0, 10.0));
        Ok(table.with("texture", texture).unless("texture_depth", depth, 1.0))
    }
}
