//! Writes the text engine's data.

use serde_json::{Value, json};

/// A text layer's settings. Font 0 is Anton and 1 is Kalam, which are built in, and 2 is on no machine.
#[derive(Clone)]
pub struct Type {
    /// Each run's words, and its settings in the engine's syntax.
    pub runs: Vec<(&'static str, &'static str)>,
    pub paragraph: &'static str,
    pub matrix: [f64; 6],
    pub text_box: Option<[f64; 2]>,
    pub vertical: bool,
    pub warp: Value,
    pub bounds: Value,
}

impl Type {
    /// Makes point text in red Anton, at a size of 40 px.
    pub fn at(words: &'static str, x: f64, y: f64) -> Self {
        let (runs, matrix, warp) =
            (vec![(words, "")], [1.0, 0.0, 0.0, 1.0, x, y], json!({ "warpStyle": "@warpNone" }));
        Self { runs, paragraph: "", matrix, text_box: None, vertical: false, warp, bounds: json!({}) }
    }

    pub fn engine_data(&self) -> Vec<u8> {
        let words: String = self.runs.iter().map(|run| run.0).chain(["\r"]).collect();
        let units = words.encode_utf16().flat_map(u16::to_be_bytes);
        let escaped =
            units.flat_map(|byte| b"()\\".contains(&byte).then_some(b'\\').into_iter().chain([byte]));
        let runs: String = self
            .runs
            .iter()
            .map(|run| format!("<< /StyleSheet << /StyleSheetData << {} >> >> >>", run.1))
            .collect();
        let lengths: String =
            self.runs.iter().map(|run| format!(" {}", run.0.encode_utf16().count())).collect();
        let shape = self
            .text_box
            .map_or("/ShapeType 0".into(), |[w, h]| format!("/ShapeType 1 /BoxBounds [ 0 0 {w} {h} ]"));
        let rest = format!(
            ") >> /StyleRun << /RunArray [ {runs} ] /RunLengthArray [{lengths} ] >>
            /ParagraphRun << /RunArray [ << /ParagraphSheet << /Properties << {} >> >> >> ] /RunLengthArray [ {} ] >>
            /Rendered << /Shapes << /Children [ << /Cookie << /Photoshop << {shape} >> >> >> ] >> >> >>
            /ResourceDict << /FontSet [ << /Name (Anton-Regular) >> << /Name (Kalam-Bold) >> << /Name (HouseSans-BoldIt) >> ]
            /StyleSheetSet [ << /StyleSheetData << /Font 0 /FontSize 40 /FillColor << /Values [ 1 1 0 0 ] >> >> >> ] >> >>",
            self.paragraph,
            words.encode_utf16().count(),
        );
        b"<< /EngineDict << /Editor << /Text (\xfe\xff"
            .iter()
            .copied()
            .chain(escaped)
            .chain(rest.bytes())
            .collect()
    }
}
