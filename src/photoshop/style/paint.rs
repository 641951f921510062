//! Converts the paint of a fill, an overlay or a stroke, and places patterns.
//!
//! A `holder` is the descriptor of that fill or effect. It holds the paint, and the settings that place the
//! paint.

use super::converter::{StyleConverter, paint_angle};
use crate::error::quoted;
use crate::geometry::{Point, Vec2, rotation};
use crate::photoshop::error::Result;
use crate::photoshop::format::Descriptor;
use crate::photoshop::model::{DesignPaint, PatternPaint, rounded};
use crate::photoshop::pattern::PatternLookup;
use crate::picture::Picture;

impl StyleConverter<'_> {
    /// Converts whichever paint `holder` has. Returns `None` for a pattern that cannot be drawn.
    pub(super) fn paint(&mut self, holder: &Descriptor) -> Result<Option<DesignPaint>> {
        if let Some(gradient) = holder.object("Grad") {
            Ok(Some(self.gradient(holder, gradient, 0.0)))
        } else if holder.get("Ptrn").is_some() {
            Ok(self.pattern(holder)?.map(DesignPaint::Pattern))
        } else {
            Ok(Some(DesignPaint::Solid(self.solid_color(holder))))
        }
    }

    /// Converts the pattern that `holder` names. It starts from the layer's anchor if it is linked to the
    /// layer, and otherwise from the canvas's corner.
    pub(super) fn pattern(&mut self, holder: &Descriptor) -> Result<Option<PatternPaint>> {
        let is_linked = holder.flag("Algn").or(holder.flag("Lnkd")).unwrap_or(true);
        let anchor = if is_linked { self.context.pattern_anchor } else { Point::ZERO };
        self.pattern_at(holder, anchor + Vec2::from(holder.point("phase")))
    }

    /// Converts the pattern that `holder` names, with the pattern's first pixel at `origin` on the canvas.
    pub(super) fn pattern_at(&mut self, holder: &Descriptor, origin: Point) -> Result<Option<PatternPaint>> {
        let Some(tile) = self.find_tile(holder)? else { return Ok(None) };
        let scale = rounded(holder.factor("Scl", 1.0).clamp(0.01, 1000.0));
        let angle = paint_angle(holder);
        if angle != 0.0 || scale < 1.0 {
            self.notes.add("a pattern that is turned or reduced may lie a pixel or two from Photoshop's");
        }
        // Photoshop enlarges a pattern about the middle of its first pixel, and a scene about that pixel's
        // corner.
        let to_middle = Vec2::splat(if scale > 1.0 { 0.5 } else { 0.0 });
        let enlarged_to_middle = rotation(angle, Point::ZERO) * (to_middle * scale).to_point();
        let origin = origin.round() + to_middle - enlarged_to_middle.to_vec2();
        Ok(Some(PatternPaint { tile, scale, angle, origin }))
    }

    /// Finds the picture of the pattern that `holder` names, or notes why there is none.
    fn find_tile(&mut self, holder: &Descriptor) -> Result<Option<Picture>> {
        let reference = holder.object("Ptrn");
        let text = |key| reference.and_then(|reference| reference.text(key)).unwrap_or_default();
        let context = self.context;
        let cause = match context.patterns.find(text("Idnt"), context.limits, context.to_srgb)? {
            PatternLookup::Found(tile) => return Ok(Some(tile)),
            PatternLookup::Absent => "is not in the file",
            PatternLookup::UnknownColorMode => "is neither RGB, grey nor indexed",
        };
        // Adobe's own patterns have a key for their translations, and then `=`, before the name.
        let name = text("Nm").rsplit('=').next().unwrap_or_default();
        self.notes.add(format!("the pattern {} {cause}, and is not drawn", quoted(name)));
        Ok(None)
    }
}
