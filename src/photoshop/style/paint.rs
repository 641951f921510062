//! What a fill, an overlay or a stroke paints with.

use super::color::css_color;
use super::converter::{Converter, degrees, tidy};
use crate::error::quoted;
use crate::geometry::{Point, Vec2, rotation};
use crate::keys::Value;
use crate::photoshop::error::Result;
use crate::photoshop::format::Descriptor;
use crate::photoshop::pattern::PatternLookup;

impl Converter<'_> {
    /// `None` if it is a pattern that cannot be had.
    pub(super) fn paint(&mut self, holder: &Descriptor) -> Result<Option<Value>> {
        match holder.object("Grad") {
            Some(gradient) => Ok(Some(self.gradient(holder, gradient, 0.0))),
            None if holder.get("Ptrn").is_some() => self.pattern(holder),
            None => Ok(Some(self.solid(holder))),
        }
    }

    pub(super) fn solid(&mut self, holder: &Descriptor) -> Value {
        css_color(self.color(holder, "Clr"), 1.0).into()
    }

    pub(super) fn pattern(&mut self, holder: &Descriptor) -> Result<Option<Value>> {
        let is_linked = holder.flag("Algn").or(holder.flag("Lnkd")) != Some(false);
        let anchor = if is_linked { self.context.pattern_anchor } else { Point::ZERO };
        self.tiles(holder, anchor + Point::from(holder.point("phase")).to_vec2())
    }

    /// The pattern that `holder` names, with its first pixel at `origin` on the canvas.
    pub(super) fn tiles(&mut self, holder: &Descriptor, origin: Point) -> Result<Option<Value>> {
        let text = |key| holder.object("Ptrn").and_then(|pattern| pattern.text(key)).unwrap_or_default();
        let picture =
            match self.context.patterns.find(text("Idnt"), self.context.limits, self.context.to_srgb)? {
                PatternLookup::Found(picture) => picture,
                lack => {
                    let cause = match lack {
                        PatternLookup::Absent => "is not in the file",
                        _ => "is neither RGB, grey nor indexed",
                    };
                    let name = quoted(text("Nm").rsplit('=').next().unwrap_or_default());
                    self.note(format!("the pattern {name} {cause}, and is not drawn"));
                    return Ok(None);
                }
            };
        let scale = tidy(holder.factor("Scl", 1.0).clamp(0.01, 1000.0));
        let angle = degrees(-holder.number("Angl").unwrap_or(0.0));
        if angle != 0.0 || scale < 1.0 {
            self.note("a pattern that is turned or reduced may lie a pixel or two from Photoshop's");
        }
        // Photoshop enlarges from the middle of that first pixel, and a scene from its corner.
        let half = Vec2::splat(if scale > 1.0 { 0.5 } else { 0.0 });
        let corner =
            origin.round() + half - (rotation(angle, Point::ZERO) * (half * scale).to_point()).to_vec2();
        let tiles = Value::table()
            .with("image", picture)
            .with("fit", "tile")
            .unless("tile_scale", scale, 1.0)
            .unless("tile_angle", angle, 0.0)
            .unless("tile_offset", Value::list([tidy(corner.x), tidy(corner.y)]), Value::list([0.0; 2]))
            .with("fixed", true);
        Ok(Some(tiles))
    }
}
