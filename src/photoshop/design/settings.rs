//! Gives names to the settings in a layer's record and its tagged blocks. Most are in Photoshop's Blending
//! Options.

use crate::geometry::Point;
use crate::paint::Blend;
use crate::photoshop::format::PsdRecord;
use crate::photoshop::model::{LayerBlending, rounded};
use crate::photoshop::style::blend_mode;

/// How far down a layer cuts its shape out of the layers below it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Knockout {
    /// The cut stops at the bottom of the layer's group.
    Shallow,
    /// The cut goes through all groups, down to the Background.
    Deep,
}

pub(super) trait LayerSettings {
    /// Returns the blend mode, or `None` if it is Pass Through or is unknown.
    fn known_blend_mode(&self) -> Option<Blend>;

    /// Returns the Opacity, the Fill and the blend mode, in which Pass Through counts as normal.
    fn blending(&self) -> LayerBlending;

    /// Returns the Knockout, unless the layer covers its own hole again.
    fn visible_knockout(&self) -> Option<Knockout>;

    /// Returns whether red, green and blue are each ticked under Channels.
    fn ticked_channels(&self) -> [bool; 3];

    /// Returns whether Blend Interior Effects as Group is on.
    fn blends_interior_effects(&self) -> bool;

    /// Returns whether Blend Clipped Layers as Group is on.
    fn blends_clipped_layers(&self) -> bool;

    /// Returns whether Transparency Shapes Layer is on.
    fn transparency_shapes_layer(&self) -> bool;

    /// Returns whether Layer Mask Hides Effects is on.
    fn mask_hides_effects(&self) -> bool;

    /// Returns whether Vector Mask Hides Effects is on.
    fn vector_mask_hides_effects(&self) -> bool;

    fn is_smart_object(&self) -> bool;

    /// Returns the point on the canvas where patterns that are linked to the layer start.
    fn pattern_anchor(&self) -> Option<Point>;
}

impl LayerSettings for PsdRecord<'_> {
    fn known_blend_mode(&self) -> Option<Blend> {
        blend_mode(&String::from_utf8_lossy(&self.blend_key))
    }

    fn blending(&self) -> LayerBlending {
        LayerBlending {
            opacity: level_to_fraction(self.opacity),
            fill_opacity: level_to_fraction(self.blocks.byte(b"iOpa").unwrap_or(255)),
            mode: self.known_blend_mode().unwrap_or(Blend::Normal),
        }
    }

    fn visible_knockout(&self) -> Option<Knockout> {
        if &self.blend_key == b"norm" && self.blending().fill_opacity == 1.0 {
            return None;
        }
        match self.blocks.byte(b"knko")? {
            0 => None,
            2 => Some(Knockout::Deep),
            _ => Some(Knockout::Shallow),
        }
    }

    fn ticked_channels(&self) -> [bool; 3] {
        let Some(block) = self.blocks.find(&[b"brst"], "a layer's channels") else { return [true; 3] };
        // The block lists the numbers of the channels that are not ticked.
        let (unticked, _) = block.rest().as_chunks();
        [0u32, 1, 2].map(|channel| !unticked.contains(&channel.to_be_bytes()))
    }

    fn blends_interior_effects(&self) -> bool {
        self.blocks.byte(b"infx") == Some(1)
    }

    fn blends_clipped_layers(&self) -> bool {
        self.blocks.byte(b"clbl") != Some(0)
    }

    fn transparency_shapes_layer(&self) -> bool {
        self.blocks.byte(b"tsly") != Some(0)
    }

    fn mask_hides_effects(&self) -> bool {
        self.blocks.byte(b"lmgm") == Some(1)
    }

    fn vector_mask_hides_effects(&self) -> bool {
        self.blocks.byte(b"vmgm") == Some(1)
    }

    fn is_smart_object(&self) -> bool {
        [b"SoLd", b"SoLE", b"PlLd"].into_iter().any(|key| self.blocks.has(key))
    }

    fn pattern_anchor(&self) -> Option<Point> {
        let mut bytes = self.blocks.find(&[b"fxrp"], "a pattern's anchor")?;
        let anchor = Point::new(bytes.f64().ok()?, bytes.f64().ok()?);
        anchor.is_finite().then_some(anchor)
    }
}

/// Turns a level from 0 to 255 into a fraction. People type opacities as whole percentages, so such a
/// percentage is preferred if it rounds to this level.
fn level_to_fraction(level: u8) -> f64 {
    /// The tolerance is half a level, and a little more so that a tie counts whichever way it was rounded.
    const TOLERANCE: f64 = 0.501;
    let exact = f64::from(level) / 255.0;
    let whole_percent = (exact * 100.0).round() / 100.0;
    let gives_level = (whole_percent * 255.0 - f64::from(level)).abs() <= TOLERANCE;
    if gives_level { whole_percent } else { rounded(exact) }
}
