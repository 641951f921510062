//! What an item keeps of its text, beside its outlines.

use super::item::Item;
use crate::geometry::{Point, Region};
use crate::mask::Blur;
use crate::text::Extract;

/// What measuring needs to know of text, and drawing does not.
#[derive(Clone)]
pub(crate) struct TextInfo {
    pub size: f64,
    pub fonts: Vec<String>,
    pub lines: Vec<LineInfo>,
    /// On the canvas.
    pub words: Vec<Extract>,
    /// Each with its span's name.
    pub spans: Vec<(String, Extract)>,
    pub min_contrast: Option<f64>,
}

/// A line on the canvas, as it lies before any arc or geometry.
#[derive(Clone)]
pub(crate) struct LineInfo {
    pub text: String,
    pub start: Point,
    pub width: f64,
}

/// The letters grown and blurred.
#[derive(Clone, Copy)]
pub(crate) struct ScrimShape {
    pub spread: f64,
    pub blur: Blur,
    pub bounds: Region,
}

impl Item {
    /// The scrim that `min_contrast` may call for.
    pub fn scrim_shape(&self) -> Option<ScrimShape> {
        let em = self.text.as_ref().filter(|text| text.min_contrast > Some(1.0))?.size;
        let (spread, blur) = (0.55 * em, Blur { gain: 1.3, ..Blur::new(0.9 * em) });
        Some(ScrimShape { spread, blur, bounds: blur.reach(self.bounds.shape.inflate(spread)) })
    }
}
