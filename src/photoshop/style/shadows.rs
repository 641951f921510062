//! The soft effects: shadows, glows and satin.

use super::contour::Contour;
use super::converter::{Converter, tidy};
use crate::geometry::direction;
use crate::keys::Value;
use crate::photoshop::format::Descriptor;

/// Fainter grain than this looks the same wherever its specks fall.
const FAINT_NOISE: f64 = 0.1;

/// The blur that is nearest to Photoshop's tent of this many pixels each way.
pub(super) fn tent_blur(size: f64) -> f64 {
    (8.4 * (size * size - 1.0).max(0.0).sqrt()).round() / 10.0
}

/// The solid part of an effect's size, and the soft part.
fn spread_and_tent(effect: &Descriptor) -> (f64, f64) {
    let size = effect.pixels("blur");
    let spread = (size * effect.fraction("Ckmt", 0.0)).round();
    (spread, if size > 0.0 { size.round().max(2.0) - spread } else { 0.0 })
}

/// In whole pixels.
fn offset(angle: f64, distance: f64) -> Value {
    let offset = (direction(angle) * distance).round();
    Value::list([tidy(offset.x), tidy(offset.y)])
}

impl Converter<'_> {
    pub(super) fn shadow(&mut self, table: Value, shadow: &Descriptor) -> Value {
        let (spread, tent) = spread_and_tent(shadow);
        let table = table
            .with("offset", offset(self.light(shadow).0, shadow.pixels("Dstn")))
            .with("blur", tent_blur(tent))
            .unless("spread", spread, 0.0);
        self.shaped(table, shadow).with("color", self.solid(shadow))
    }

    pub(super) fn glow(&mut self, table: Value, glow: &Descriptor) -> Value {
        let ((spread, tent), intensity) = (spread_and_tent(glow), 1.0 / glow.fraction("Inpr", 1.0).max(0.01));
        let is_precise = matches!(glow.keyword("GlwT"), Some("PrBL" | "preciseMatte"));
        if is_precise {
            self.note("a glow's Precise technique is drawn approximately");
        }
        let is_central = matches!(glow.keyword("glwS"), Some("SrcC" | "centerGlow"));
        let table = table
            .with("blur", if is_precise { tent.max(0.0) } else { tent_blur(tent) })
            .unless("precise", is_precise, false)
            .unless("spread", spread, 0.0)
            .unless("intensity", tidy(intensity), 1.0)
            .unless("source", if is_central { "center" } else { "edge" }, "edge");
        let table = self.shaped(table, glow);
        let Some(gradient) = glow.object("Grad") else { return table.with("color", self.solid(glow)) };
        self.note("a glow's gradient is drawn approximately");
        if glow.fraction("ShdN", 0.0) > 0.0 {
            self.note("a glow's jitter is not drawn");
        }
        table.with("color", self.gradient_colors(glow, gradient)).with("burst", true)
    }

    fn shaped(&mut self, table: Value, effect: &Descriptor) -> Value {
        let noise = tidy(effect.fraction("Nose", 0.0));
        if noise > FAINT_NOISE {
            self.note("the grain of an effect's noise is not Photoshop's");
        }
        table.with_some("contour", Contour::of(effect, "TrnS").value()).unless("noise", noise, 0.0)
    }

    pub(super) fn satin(&mut self, table: Value, satin: &Descriptor) -> Value {
        table
            .with("offset", offset(self.light(satin).0, satin.pixels("Dstn").max(1.0)))
            .with("blur", tent_blur(spread_and_tent(satin).1))
            .unless("invert", satin.is_on("Invr"), false)
            .with_some("edge_contour", Contour::of(satin, "MpgS").value())
            .with("color", self.solid(satin))
    }
}
