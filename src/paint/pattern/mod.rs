//! Patterns: paints that give each point a value from 0 to 1, and colour that value with a gradient.
//!
//! ```text
//! pixel ── placement ──▶ point in unit space ── clouds, cells or regular ──▶ values ── colors ──▶ colour
//! ```
//!
//! In *unit space*, a feature or a period is 1 across, and the origin lies on the paint box. A pattern is therefore
//! fixed to its layer, and is the same at any scale. A pixel's colour depends on nothing but its place there.

mod cells;
mod clouds;
mod colors;
mod placement;
mod regular;
mod shader;

use std::sync::Arc;

use serde_json::json;

use self::colors::Colors;
pub(crate) use self::shader::PatternShader;
use super::fill::Paint;
use super::gradient_table::Shift;
use super::ramp::{ColorSpace, ColorStops, flattened_by_alpha};
use crate::budget::rates;
use crate::error::{Error, Result, Under};
use crate::geometry::Vec2;
use crate::keys::{
    Angle, Dimension, Em, Fraction, Length, Reader, Resolve, Seed, Sides, Table, Value, Whole, keys,
    keywords, table_schema,
};
use crate::mask::MAX_OCTAVES;
use crate::picture::Tones;
use crate::platform::require_full_module;

/// With no `size`, a feature is this many em across.
const DEFAULT_EMS: f64 = 0.3;
/// A scene's background has no em, so its features are this many of the scene's pixels across.
const DEFAULT_PIXELS: f64 = 40.0;
/// Clouds and ridges have this many octaves, unless `detail` is given. Cells and grain have one.
const DEFAULT_CLOUD_OCTAVES: u32 = 4;

keywords! {
    /// The way in which a pattern gives each point a value from 0 to 1.
    Pattern, "pattern" {
        /// Soft, random patches.
        Clouds = "clouds",
        /// Winding veins, which have the value 1.
        Ridges = "ridges",
        /// Random cells, whose borders have the value 0.
        Cells = "cells",
        /// Flakes that each have one random value.
        Grain = "grain",
        /// Level lines, whose middles have the value 0.
        Lines = "lines",
        /// A grid of round dots, whose centres have the value 0.
        Dots = "dots",
        /// Squares that have the values 0 and 1 in turn.
        Checker = "checker",
        /// Rays from the middle of the box, whose middles have the value 0.
        Rays = "rays",
    }
}

keys!(pub(super) struct PatternKeys for [Paint] {
    /// What gives each point a value from 0 to 1.
    pattern(): Pattern,
    /// The colours of a pattern's values from 0 to 1: "black 30%, white 30%" is 30% black.
    stops as "gradient"(text): ColorStops = "black, white",
    /// A pattern's period, or the size of its features: one length, or one along its angle and one across. Default: 0.3em, or 40 in a scene's background.
    size(length): Sides,
    /// Turns the pattern, in degrees clockwise.
    angle(): Angle = "0",
    /// Moves the pattern, by fractions of its box's width and height.
    offset(): Shift = "0 0",
    /// Each number gives a random pattern another look.
    seed(u32): Seed = "0",
    /// How many octaves a random pattern has, from 1 to 8. Each adds features of half the size. Default: 4 for clouds and ridges, and 1 for cells and grain.
    detail(u32): Whole<1, MAX_OCTAVES>,
    /// How many rays there are, from 1 to 1000.
    count(u32): Whole<1, 1000> = "12",
    /// Rounds the gradient's way through its stops, from 0 to 1.
    smoothness(): Fraction = "0",
    /// The space in which the gradient's colours are mixed.
    color_space(): ColorSpace = "srgb",
});

impl Paint {
    /// A pattern, which is black and white until [`stops`](Self::stops) colours it.
    ///
    /// ```
    /// use glyphshade::{Paint, Pattern};
    ///
    /// let worn = Paint::pattern(Pattern::Clouds).size("0.08em").stops("transparent 15%, crimson 15%");
    /// let brushed = Paint::pattern(Pattern::Clouds).size_xy("2em", "0.01em").stops("#9aa, #dee");
    /// ```
    pub fn pattern(pattern: Pattern) -> Self {
        Self(Value::table().with("pattern", pattern))
    }

    /// Gives a pattern's features one size along its angle, and another across it.
    #[must_use]
    pub fn size_xy(self, along: impl Into<Length>, across: impl Into<Length>) -> Self {
        Self(self.0.with("size", Value::list([along.into(), across.into()])))
    }
}

/// A pattern as it was read, whose size may still be in em.
pub(crate) struct PatternSpec {
    size: Option<[Dimension; 2]>,
    /// This has the size to use if there is neither a `size` nor an em.
    fill: PatternFill,
}

/// A pattern whose size is known, before it has a box.
#[derive(Clone)]
pub(crate) struct PatternFill {
    pattern: Pattern,
    /// The size is in pixels, before the layer's geometry.
    size: Vec2,
    angle: f64,
    offset: Vec2,
    seed: u32,
    octaves: u32,
    rays: u32,
    colors: Arc<Colors>,
}

impl PatternSpec {
    /// Reads a pattern from its table of keys.
    pub(super) fn from_table(table: &Value, reader: &Reader<'_>) -> Result<Self> {
        require_full_module("materials")?;
        let keys = PatternKeys::read_strictly(table, reader)?;
        let PatternKeys { size, angle, offset, seed, .. } = keys;
        let pattern = keys.pattern.ok_or_else(|| Error::invalid("no pattern is named"))?;
        if size.is_some_and(|sides| sides.iter().any(|side| side.at(1.0) == 0.0)) {
            return Err(Error::invalid("this must be above 0").under("size"));
        }
        let stops = flattened_by_alpha(keys.stops, keys.color_space, keys.smoothness as f32);
        reader.access.budget().meter(rates::GRADIENT_STOP * stops.len(), "mixing this scene's gradients")?;
        let is_cloudy = matches!(pattern, Pattern::Clouds | Pattern::Ridges);
        let fill = PatternFill {
            pattern,
            size: Vec2::splat(DEFAULT_PIXELS * reader.scale),
            angle,
            offset,
            seed,
            octaves: keys.detail.unwrap_or(if is_cloudy { DEFAULT_CLOUD_OCTAVES } else { 1 }),
            rays: keys.count,
            colors: Colors::new(&stops).into(),
        };
        Ok(Self { size, fill })
    }

    pub(super) fn schema() -> serde_json::Value {
        let mut schema = table_schema(&[PatternKeys::KEYS]);
        schema["required"] = json!(["pattern"]);
        schema["examples"] = json!([
            { "pattern": "clouds", "size": "0.2em", "gradient": "transparent 30%, crimson 30%" },
            { "pattern": "ridges", "size": [60, 14], "angle": 20, "gradient": "white 80%, navy" },
            { "pattern": "cells", "size": 18, "detail": 2, "seed": 3 },
            { "pattern": "grain", "size": 3, "detail": 2, "gradient": "#a60, gold, white" },
            { "pattern": "lines", "size": 7, "angle": 45, "gradient": "navy 30%, #fff8 30%" },
            { "pattern": "dots", "size": 9, "gradient": "red 40%, gold 40%" },
            { "pattern": "checker", "size": 11.5, "angle": 10 },
            { "pattern": "rays", "count": 9, "offset": [0.2, 0.3], "gradient": "orange 50%, gold 50%" },
        ]);
        schema
    }
}

impl Resolve for PatternSpec {
    type Resolved = PatternFill;

    fn resolve(&self, em: Em<'_>) -> Result<PatternFill> {
        let of_em = em.pixels().ok().map(|pixels| Vec2::splat(DEFAULT_EMS * pixels));
        let size = self.size.resolve(em).under("size")?.or(of_em).unwrap_or(self.fill.size);
        Ok(PatternFill { size, ..self.fill.clone() })
    }
}

impl PatternFill {
    /// Whether all of the pattern's colours are opaque.
    pub fn is_opaque(&self) -> bool {
        self.colors.is_opaque
    }

    pub(super) fn tones(&self) -> Tones {
        if !self.is_opaque() {
            Tones::SeeThrough
        } else if self.colors.is_flat() {
            Tones::Flat
        } else {
            Tones::Opaque
        }
    }
}
