//! The converter of styles, and what it must know about the document and the layer. The other files of this
//! module each add the methods for one kind of effect or paint.

use crate::geometry::Point;
use crate::limits::Limits;
use crate::paint::Blend;
use crate::photoshop::format::Descriptor;
use crate::photoshop::model::{Notes, rounded};
use crate::photoshop::pattern::Patterns;

/// The settings of the document and of the layer that a style depends on.
#[derive(Clone, Copy)]
pub(in crate::photoshop) struct StyleContext<'a> {
    pub patterns: &'a Patterns<'a>,
    pub limits: &'a Limits,
    /// Whether effects can follow a document's light. A style in a pack has no document, and keeps the light
    /// that it was saved with.
    pub has_global_light: bool,
    /// The direction that the global light comes from, in degrees anticlockwise from the right.
    pub light_angle: f64,
    /// The global light's height above the canvas, in degrees.
    pub light_altitude: f64,
    /// The point on the canvas where patterns that are linked to the layer start.
    pub pattern_anchor: Point,
    /// The layer's own blend mode.
    pub blend: Blend,
    /// The layer's Fill, from 0 to 1.
    pub fill_opacity: f64,
    /// Whether the layer has Photoshop's "Blend Interior Effects as Group".
    pub blends_interior: bool,
    /// Converts one of the document's colours to sRGB. Channels run from 0 to 1.
    pub to_srgb: &'a dyn Fn([f64; 3]) -> [f64; 3],
    /// A CMYK document converts its four inks, each from 0 to 1, with this.
    pub inks_to_srgb: Option<&'a dyn Fn([f64; 4]) -> [f64; 3]>,
}

impl<'a> StyleContext<'a> {
    /// Makes the context of a plain layer in an sRGB document that has Photoshop's default light.
    pub fn new(patterns: &'a Patterns<'a>, limits: &'a Limits) -> Self {
        Self {
            patterns,
            limits,
            has_global_light: true,
            light_angle: 120.0,
            light_altitude: 30.0,
            pattern_anchor: Point::ZERO,
            blend: Blend::Normal,
            fill_opacity: 1.0,
            blends_interior: false,
            to_srgb: &std::convert::identity,
            inks_to_srgb: None,
        }
    }
}

/// Converts the descriptors of one layer's style, and collects notes on what it cannot convert exactly.
pub(super) struct StyleConverter<'a> {
    pub context: &'a StyleContext<'a>,
    pub notes: &'a mut Notes,
}

impl StyleConverter<'_> {
    /// Returns the direction in which an effect's light travels, as a scene's angle.
    pub fn light_direction(&self, effect: &Descriptor) -> f64 {
        let source = self.local_light(effect, "lagl").unwrap_or(self.context.light_angle);
        normalized_angle(180.0 - source)
    }

    /// Returns the height of an effect's light above the canvas, from 0 to 90 degrees.
    pub fn light_altitude(&self, effect: &Descriptor) -> f64 {
        let altitude = self.local_light(effect, "Lald").unwrap_or(self.context.light_altitude);
        rounded(altitude.clamp(0.0, 90.0))
    }

    /// Returns a setting of the effect's own light, unless the effect has Use Global Light.
    fn local_light(&self, effect: &Descriptor, key: &str) -> Option<f64> {
        if self.context.has_global_light && effect.is_on("uglg") { None } else { effect.number(key) }
    }
}

/// Returns the angle of a gradient or a pattern as a scene's angle. Photoshop's angles run anticlockwise.
pub(super) fn paint_angle(holder: &Descriptor) -> f64 {
    normalized_angle(-holder.number("Angl").unwrap_or(0.0))
}

/// Brings an angle into the range from 0 to 360 degrees, and rounds it.
fn normalized_angle(degrees: f64) -> f64 {
    rounded(degrees.rem_euclid(360.0))
}
