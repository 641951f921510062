//! The public types in which a scene's measurements are reported.

use serde::Serialize;

use crate::warning::Warning;

/// Where everything in a scene came to lie, in the picture's pixels.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Measurement {
    pub(super) canvas: (u32, u32),
    pub(super) layers: Vec<LayerMeasurement>,
    pub(super) warnings: Vec<Warning>,
}

impl Measurement {
    /// Returns the picture's width and height.
    pub fn canvas(&self) -> (u32, u32) {
        self.canvas
    }

    /// Returns a measurement for each of the scene's layers, bottom first.
    pub fn layers(&self) -> &[LayerMeasurement] {
        &self.layers
    }

    /// Returns the warnings, which name what a person should look at.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// Returns the JSON that `glyphshade measure` prints.
    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("numbers, text and lists always serialise")
    }
}

/// Where one layer came to lie.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct LayerMeasurement {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) name: Option<String>,
    pub(super) bounds: [i32; 4],
    pub(super) size: Option<f64>,
    pub(super) fonts: Vec<String>,
    pub(super) contrast: Option<f64>,
    pub(super) lines: Vec<LineMeasurement>,
    pub(super) words: Vec<WordMeasurement>,
    pub(super) spans: Vec<WordMeasurement>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) layers: Vec<Self>,
}

impl LayerMeasurement {
    /// Returns the layer's `name`.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// Returns the x, y, width and height of a rectangle that holds every pixel painted, effects included.
    pub fn bounds(&self) -> [i32; 4] {
        self.bounds
    }

    /// Returns a text layer's final size, in pixels to the em.
    pub fn size(&self) -> Option<f64> {
        self.size
    }

    /// Returns the families that drew the layer's text, in order of first use.
    pub fn fonts(&self) -> &[String] {
        &self.fonts
    }

    /// Returns the WCAG contrast, from 1 to 21, between the layer's weaker letters and what lies round them. Text
    /// on a transparent background has no contrast.
    pub fn contrast(&self) -> Option<f64> {
        self.contrast
    }

    /// Returns a text layer's lines.
    pub fn lines(&self) -> &[LineMeasurement] {
        &self.lines
    }

    /// Returns a text layer's words, in reading order.
    pub fn words(&self) -> &[WordMeasurement] {
        &self.words
    }

    /// Returns each use of a span in a text layer, in reading order.
    pub fn spans(&self) -> &[WordMeasurement] {
        &self.spans
    }

    /// Returns a group's layers, bottom first.
    pub fn layers(&self) -> &[Self] {
        &self.layers
    }
}

/// One line of text, as it lies before any `arc` or `rotate`.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct LineMeasurement {
    pub(super) text: String,
    pub(super) x: f64,
    pub(super) baseline: f64,
    pub(super) width: f64,
}

impl LineMeasurement {
    /// Returns the line's characters, without tags, and with any hyphen or ellipsis.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Returns the x of the line's left end.
    pub fn x(&self) -> f64 {
        self.x
    }

    /// Returns the y of the line's baseline.
    pub fn baseline(&self) -> f64 {
        self.baseline
    }

    /// Returns the line's advance width.
    pub fn width(&self) -> f64 {
        self.width
    }
}

/// Where a word or a span came to lie. A word or a span that runs over several lines is measured once for each line.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct WordMeasurement {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) name: Option<String>,
    pub(super) text: String,
    pub(super) line: usize,
    #[serde(rename = "box")]
    pub(super) rect: [f64; 4],
}

impl WordMeasurement {
    /// Returns a span's name. A word has no name.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// Returns the characters, without tags.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Returns the index of the line, from 0.
    pub fn line(&self) -> usize {
        self.line
    }

    /// Returns the x, y, width and height of the advances, from the height of capitals to the baseline. If the
    /// layer is turned or bent, the result is the upright rectangle round that shape.
    #[doc(alias = "box")]
    pub fn rect(&self) -> [f64; 4] {
        self.rect
    }
}
