//! Measures how much of a text lies behind the subjects of pictures.

use crate::budget::{self, rates};
use crate::display::{Item, Subjects, TextInfo};
use crate::error::Result;
use crate::geometry::{Affine, Region};
use crate::mask::{Coverage, fill};
use crate::render::RenderContext;
use crate::warning::{Warning, WarningKind};

/// A reader can still make out a word of which this share of the ink is hidden.
const MAX_HIDDEN_SHARE: f64 = 0.4;
/// The ink is sampled at least this finely.
const SAMPLES_PER_EM: f64 = 40.0;

/// What the subjects hide of one text.
#[derive(Default)]
pub(super) struct Hidden {
    pub cover: Coverage,
    /// This share of the letters' ink on the canvas is hidden, from 0 to 1.
    share: f64,
}

impl Hidden {
    pub fn of(
        item: &Item,
        text: &TextInfo,
        subjects: &Subjects,
        canvas: Region,
        context: &RenderContext<'_>,
    ) -> Result<Self> {
        let region = item.bounds.shape.intersect(canvas);
        context.budget.draw(false, || {
            let cover = context.subject_cover(subjects, region)?;
            if cover.region().is_empty() {
                return Ok(Self::default());
            }
            Ok(Self { share: hidden_share(text, &cover, region)?, cover })
        })
    }

    pub fn warning(&self) -> Option<Warning> {
        (self.share > MAX_HIDDEN_SHARE).then(|| {
            let percent = (self.share * 100.0).ceil();
            let message =
                format!("the subject hides {percent}% of the text. Move the text, or make it wider");
            Warning::new(WarningKind::Subject, message)
        })
    }
}

/// Returns the share of the letters' ink within `canvas` that lies under `cover`. Large letters are filled at a fraction of
/// their size, and the cover is read at the centres of those coarse pixels.
fn hidden_share(text: &TextInfo, cover: &Coverage, canvas: Region) -> Result<f64> {
    let step = (text.size / SAMPLES_PER_EM).max(1.0);
    let on_canvas = |coarse: i32| ((f64::from(coarse) + 0.5) * step).floor() as i32;
    let mut whole = 0_u64;
    let mut hidden = 0_u64;
    for letter in text.outlines.iter() {
        let region = Region::around(letter.bounds).intersect(canvas).scale(1.0 / step);
        if region.is_empty() {
            continue;
        }
        let ink = fill(&letter.outline()?.transformed(Affine::scale(1.0 / step)).edges(), region);
        if !budget::charge(rates::SCALAR_PIXEL * region.area()) {
            continue;
        }
        for y in region.rows() {
            for (x, &level) in (region.x0..).zip(ink.row(y)).filter(|(_, level)| **level > 0) {
                whole += u64::from(level) * 255;
                hidden += u64::from(level) * u64::from(cover.get(on_canvas(x), on_canvas(y)));
            }
        }
    }
    Ok(hidden as f64 / whole.max(1) as f64)
}
