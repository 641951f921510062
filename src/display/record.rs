//! What measuring and warnings need to know of each layer, and drawing does not.

use std::sync::Arc;

use super::item::Item;
use crate::geometry::{Point, Region};
use crate::mask::Blur;
use crate::memo::Memo;
use crate::text::{Extract, PlacedOutline};
use crate::tree::Place;
use crate::warning::Warning;

/// A scrim is the letters grown by this many em.
const SCRIM_SPREAD: f64 = 0.55;
/// The grown letters are blurred by this many em.
const SCRIM_BLUR: f64 = 0.9;
/// The blurred coverage is multiplied by this, so that the scrim is at full strength behind the letters.
const SCRIM_GAIN: f32 = 1.3;

/// A record takes at most about this many bytes for each run, part and outline, apart from the outline's points.
const RUN_BYTES: usize = 4 << 10;
const PART_BYTES: usize = 512;

pub(crate) type RecordMemo = Memo<Arc<LayerRecord>>;

/// The facts about one layer. Records are nested and ordered as the scene's layers are, whereas the display
/// list moves clipped layers into their bases and has items for plates and scrims too.
pub(crate) struct LayerRecord {
    /// This is the layer's item, without the items that are clipped to it.
    pub item: Arc<Item>,
    pub place: Place,
    pub is_clipped: bool,
    /// A picture has this set if it keeps its own size only because it has no box, point or `fit`.
    pub is_unplaced_picture: bool,
    pub text: Option<TextInfo>,
    /// Text that is drawn from its stored pixels was never laid out, and has only this size, in pixels to the em.
    pub stored_text_size: Option<f64>,
    pub warnings: Vec<Warning>,
    /// A group has a record for each of its layers.
    pub layers: Vec<Arc<LayerRecord>>,
}

/// A text as it was laid out, in the canvas's coordinates.
pub(crate) struct TextInfo {
    /// The size is in pixels to the em.
    pub size: f64,
    pub fonts: Vec<String>,
    pub lines: Vec<LineInfo>,
    pub words: Vec<Extract>,
    /// Each stretch of a span comes with that span's name.
    pub spans: Vec<(String, Extract)>,
    /// The outlines are in the order of the text. Contrast is read along their edges.
    pub outlines: Arc<[PlacedOutline]>,
    pub min_contrast: Option<f64>,
}

/// A line as it lies before any arc, turn or warp.
pub(crate) struct LineInfo {
    pub text: String,
    pub start: Point,
    pub width: f64,
}

/// How a scrim is made from its text's letters.
#[derive(Clone, Copy)]
pub(crate) struct ScrimShape {
    /// The letters are grown by this many pixels, and then blurred.
    pub spread: f64,
    pub blur: Blur,
    pub bounds: Region,
}

impl LayerRecord {
    /// Returns about how much memory the record of a text or a shape holds.
    pub(super) fn bytes(&self) -> usize {
        let mut bytes = RUN_BYTES;
        let runs = self.item.runs();
        for run in runs.iter().chain(runs.iter().filter_map(|run| run.cumulative.as_deref())) {
            bytes += RUN_BYTES * (1 + run.boxes.len());
            for part in run.whole.vector.parts.iter().chain(&run.plates) {
                bytes += PART_BYTES;
                for placed in part.outlines.iter() {
                    let points = placed.source().map_or(0, |outline| outline.point_count());
                    bytes += PART_BYTES + points * size_of::<Point>();
                }
            }
        }
        bytes
    }

    /// Returns the scrim that the text's `min_contrast` may call for.
    pub fn scrim_shape(&self) -> Option<ScrimShape> {
        let em = self.text.as_ref().filter(|text| text.min_contrast > Some(1.0))?.size;
        let spread = SCRIM_SPREAD * em;
        let blur = Blur { gain: SCRIM_GAIN, ..Blur::new(SCRIM_BLUR * em) };
        Some(ScrimShape { spread, blur, bounds: blur.reach(self.item.bounds.shape.inflate(spread)) })
    }
}

/// Lists the records of all the text among these layers and within them, bottom first.
pub(super) fn texts_in(records: &[Arc<LayerRecord>]) -> Vec<&LayerRecord> {
    let mut texts = Vec::new();
    for record in records {
        if record.text.is_some() {
            texts.push(&**record);
        }
        texts.extend(texts_in(&record.layers));
    }
    texts
}

/// Returns the items of these layers, with each clipped one inside the nearest unclipped one below it.
pub(super) fn items_of(records: &[Arc<LayerRecord>]) -> Vec<Arc<Item>> {
    let mut items: Vec<Arc<Item>> = Vec::with_capacity(records.len());
    for record in records {
        match items.last_mut() {
            Some(base) if record.is_clipped => Arc::make_mut(base).clip(record.item.clone()),
            _ => items.push(record.item.clone()),
        }
    }
    items
}
