//! Typed layers, which lie between Photoshop's records and a scene's keys.
//!
//! The types say what a scene will draw, in a scene's units: lengths are pixels on the canvas unless a field
//! says otherwise, angles are degrees clockwise from the right, and colours are sRGB. Photoshop's own keys
//! and conventions do not appear here. Neither do the names of a scene's keys, which only `write` knows.

mod adjustment;
mod effect;
mod layer;
mod paint;
mod smart;
mod text;

pub(super) use adjustment::{ChangedChannel, ColorChange, HueRange};
pub(super) use effect::{
    BevelEffect, BevelLight, BevelTexture, ContourCurve, ContourKnot, EffectFalloff, EffectKind,
    EffectSwitches, GlowEffect, LayerEffect, SatinEffect, ShadowEffect, StrokeEffect,
};
pub(super) use layer::{
    Design, DesignLayer, DesignMask, GroupContent, LayerBlending, LayerContent, LayerStyle, PlacedPixels,
    ShapeContent, ShapeOutline, StoredPixels, StylePreset,
};
pub(super) use paint::{
    DesignPaint, GradientColors, GradientGeometry, GradientPaint, GradientStop, HexColor, PatternPaint,
};
pub(super) use smart::{Contents, ObjectShape, SmartObject};
pub(super) use text::{
    LetterStyle, LineAlignment, SpanStyle, TextContent, TextFrame, TextOrientation, TextRoom, TextStretch,
    TextTransform, TextWarp, WarpFrame,
};

use crate::geometry::Rect;

/// Sentences that each name something which is not drawn as Photoshop would draw it. They become warnings.
#[derive(Clone, Default)]
pub(crate) struct Notes(Vec<String>);

impl Notes {
    /// Adds a note, unless the same note is there already.
    pub fn add(&mut self, note: impl Into<String>) {
        let note = note.into();
        if !self.0.contains(&note) {
            self.0.push(note);
        }
    }

    pub fn append(&mut self, more: Self) {
        for note in more.0 {
            self.add(note);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(String::as_str)
    }
}

/// Rounds a number to three decimals, because people read and edit imported scenes.
pub(super) fn rounded(number: f64) -> f64 {
    // Adding zero turns a negative zero into a positive one, which is written without a sign.
    (number * 1000.0).round() / 1000.0 + 0.0
}

/// Returns a rectangle's x, y, width and height, rounded as a scene will have them.
pub(super) fn rounded_box(rect: Rect) -> [f64; 4] {
    [rect.x0, rect.y0, rect.width(), rect.height()].map(rounded)
}
