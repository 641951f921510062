//! Finds the texts that are set on a path or inside one.
//!
//! A text's own block does not say so. Only the document's copy of the text engine's data does, and the keys
//! in that copy are numbers. These are the parts that are read:
//!
//! ```text
//! /0 /8 /0 [frame, …]    the frames that texts are set in
//!    frame: /0 /2 /0     its kind
//!           /0 /1 /0     the coordinates of its outline
//! /1 /1 [text, …]        the texts, in the order of their TextIndex
//!    text:  /1 /0 [0] /0 the index of its frame
//! ```

use crate::photoshop::format::{Descriptor, PsdFile, parse_engine_data};

/// Whether each text of a document follows a path, in the order of the texts' `TextIndex`.
#[derive(Default)]
pub(crate) struct PathTexts(Vec<bool>);

impl PathTexts {
    /// Reads the document's copy of the text engine's data. Photoshop rebuilds that copy if it is absent or
    /// damaged, so neither is an error here.
    pub fn read(file: &PsdFile<'_>) -> Self {
        let Some(block) = file.blocks.find(&[b"Txt2"], "the text") else { return Self::default() };
        let data = parse_engine_data(block.rest()).unwrap_or_default();
        Self::from_engine_data(&data).unwrap_or_default()
    }

    fn from_engine_data(data: &Descriptor) -> Option<Self> {
        let frame_is_path: Vec<_> = data.object("0")?.object("8")?.objects("0").map(is_path).collect();
        let mut text_is_on_path = Vec::new();
        for (text_index, text) in data.object("1")?.objects("1").enumerate() {
            let frame = frame_index(text).unwrap_or(text_index);
            text_is_on_path.push(frame_is_path.get(frame) == Some(&true));
        }
        Some(Self(text_is_on_path))
    }

    /// Returns whether the text with this `TextIndex` follows a path.
    pub(super) fn contains(&self, text_index: usize) -> bool {
        self.0.get(text_index) == Some(&true)
    }
}

fn frame_index(text: &Descriptor) -> Option<usize> {
    let first_frame = text.object("1")?.objects("0").next()?;
    Some(first_frame.number("0")? as usize)
}

/// Returns whether a frame is a path that its text runs along, or an outline that is more than a box.
fn is_path(frame: &Descriptor) -> bool {
    const KIND_ON_PATH: f64 = 2.0;
    /// A box has four sides, each of which is a cubic curve of four points.
    const COORDINATES_IN_A_BOX: usize = 4 * 4 * 2;

    let Some(frame) = frame.object("0") else { return false };
    let kind = frame.object("2").and_then(|settings| settings.number("0"));
    let coordinate_count = frame.object("1").map_or(0, |outline| outline.list("0").len());
    kind == Some(KIND_ON_PATH) || coordinate_count > COORDINATES_IN_A_BOX
}
