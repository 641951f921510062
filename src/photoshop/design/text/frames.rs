//! Which texts follow a path. Only the document's own copy of the text engine's data says.

use crate::photoshop::format::Descriptor;
use crate::photoshop::format::PsdFile;
use crate::photoshop::format::parse_engine_data;

/// For each text, by its `TextIndex`.
#[derive(Default)]
pub(crate) struct TextFrames(Vec<bool>);

impl TextFrames {
    /// Photoshop rebuilds this copy if it is absent or damaged, so that is no error.
    pub fn read(file: &PsdFile<'_>) -> Self {
        let data =
            file.blocks.find(&[b"Txt2"], "the text").and_then(|bytes| parse_engine_data(bytes.rest()).ok());
        data.as_ref().and_then(Self::of).unwrap_or_default()
    }

    /// Keys are numbers here. The resources list the frames, and each text names one.
    fn of(data: &Descriptor) -> Option<Self> {
        let frames: Vec<_> = data.object("0")?.object("8")?.objects("0").map(is_path).collect();
        let frame_of = |text: &Descriptor| text.object("1")?.objects("0").next()?.number("0");
        let texts = data.object("1")?.objects("1").enumerate();
        let frame =
            |(index, text)| frames.get(frame_of(text).map_or(index, |frame| frame as usize)) == Some(&true);
        Some(Self(texts.map(frame).collect()))
    }

    pub(super) fn is_path(&self, index: Option<f64>) -> bool {
        index.is_some_and(|index| self.0.get(index as usize) == Some(&true))
    }
}

fn is_path(frame: &Descriptor) -> bool {
    const ON_PATH: f64 = 2.0;
    /// Four sides of four points.
    const NUMBERS_IN_A_BOX: usize = 32;
    let Some(frame) = frame.object("0") else { return false };
    frame.object("2").and_then(|settings| settings.number("0")) == Some(ON_PATH)
        || frame.object("1").is_some_and(|outline| outline.list("0").len() > NUMBERS_IN_A_BOX)
}
