//! What `measure` reports.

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
    /// The picture's width and height.
    pub fn canvas(&self) -> (u32, u32) {
        self.canvas
    }

    /// One for each of the scene's layers, bottom first.
    pub fn layers(&self) -> &[LayerMeasurement] {
        &self.layers
    }

    /// What a person should look at.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// What `glyphshade measure` prints.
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
    /// The layer's `name`.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The x, y, width and height of a rectangle that holds every pixel painted, effects included.
    pub fn bounds(&self) -> [i32; 4] {
        self.bounds
    }

    /// A text layer's final size, in pixels to the em.
    pub fn size(&self) -> Option<f64> {
        self.size
    }

    /// The families that drew its text, in order of first use.
    pub fn fonts(&self) -> &[String] {
        &self.fonts
    }

    /// The WCAG contrast, from 1 to 21, between its weaker letters and what lies round them. There is none
    /// on a see-through background.
    pub fn contrast(&self) -> Option<f64> {
        self.contrast
    }

    /// A text layer's lines.
    pub fn lines(&self) -> &[LineMeasurement] {
        &self.lines
    }

    /// A text layer's words, in reading order.
    pub fn words(&self) -> &[WordMeasurement] {
        &self.words
    }

    /// Each use of a span in a text layer, in reading order.
    pub fn spans(&self) -> &[WordMeasurement] {
        &self.spans
    }

    /// A group's layers.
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
    /// Its characters, without tags, and with any hyphen or ellipsis.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Its left end.
    pub fn x(&self) -> f64 {
        self.x
    }

    /// The y of its baseline.
    pub fn baseline(&self) -> f64 {
        self.baseline
    }

    /// Its advance width.
    pub fn width(&self) -> f64 {
        self.width
    }
}

/// A word or a span. One that runs over several lines has one of these for each.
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
    /// A span's name.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// Its characters, without tags.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The index of its line.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The x, y, width and height of its advances, from the height of capitals to the baseline. If the layer is
    /// turned or bent, this is the rectangle round that.
    #[doc(alias = "box")]
    pub fn rect(&self) -> [f64; 4] {
        self.rect
    }
}
