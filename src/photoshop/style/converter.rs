//! What converting a style needs to know, and the small steps that all its parts share.

use crate::geometry::Point;
use crate::keys::Value;
use crate::limits::Limits;
use crate::paint::Blend;
use crate::photoshop::format::Descriptor;
use crate::photoshop::pattern::Patterns;

/// The document and the layer that a style is on.
#[derive(Clone, Copy)]
pub(in crate::photoshop) struct Context<'a> {
    pub patterns: &'a Patterns<'a>,
    pub limits: &'a Limits,
    /// A style in a pack has no document, and keeps the light that it was saved with.
    pub has_global_light: bool,
    pub light_angle: f64,
    pub light_altitude: f64,
    /// Where patterns that are linked to the layer start.
    pub pattern_anchor: Point,
    pub blend: Blend,
    pub fill_opacity: f64,
    /// Photoshop's "Blend Interior Effects as Group".
    pub blends_interior: bool,
    /// From the document's colours, from 0 to 1.
    pub to_srgb: &'a dyn Fn([f64; 3]) -> [f64; 3],
}

impl<'a> Context<'a> {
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
        }
    }
}

pub(super) struct Converter<'a> {
    pub context: &'a Context<'a>,
    pub notes: &'a mut Vec<String>,
}

impl Converter<'_> {
    pub fn note(&mut self, note: impl Into<String>) {
        let note = note.into();
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    /// Where an effect's light travels, in a scene's degrees, and its altitude.
    pub fn light(&self, effect: &Descriptor) -> (f64, f64) {
        let Context { has_global_light, light_angle, light_altitude, .. } = *self.context;
        let own = |key| effect.number(key).filter(|_| !has_global_light || effect.flag("uglg") != Some(true));
        let (angle, altitude) = (own("lagl").unwrap_or(light_angle), own("Lald").unwrap_or(light_altitude));
        (degrees(180.0 - angle), tidy(altitude.clamp(0.0, 90.0)))
    }
}

/// To three decimals, and never a negative zero.
pub(crate) fn tidy(number: f64) -> f64 {
    (number * 1000.0).round() / 1000.0 + 0.0
}

/// From 0 up to 360.
pub(super) fn degrees(angle: f64) -> f64 {
    tidy(angle.rem_euclid(360.0))
}

impl Value {
    /// With this key, unless its value is the default.
    pub(in crate::photoshop) fn unless<T: PartialEq + Into<Self>>(
        self,
        key: &str,
        value: T,
        default: T,
    ) -> Self {
        if value == default { self } else { self.with(key, value) }
    }

    pub(in crate::photoshop) fn with_some(self, key: &str, value: Option<Self>) -> Self {
        value.into_iter().fold(self, |table, value| table.with(key, value))
    }
}
