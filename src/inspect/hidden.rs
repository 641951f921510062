//! Measures how much of a text lies behind the subjects of pictures.

use crate::budget::{self, rates};
use crate::cpu::simd::vectorised;
use crate::display::{Item, Subjects};
use crate::error::Result;
use crate::geometry::Region;
use crate::mask::{Coverage, multiply};
use crate::render::RenderContext;
use crate::warning::{Warning, WarningKind};

/// A reader can still make out a word of which this share of the ink is hidden.
const MAX_HIDDEN_SHARE: f64 = 0.4;

/// What the subjects hide of one text.
#[derive(Default)]
pub(super) struct Hidden {
    pub cover: Coverage,
    /// This share of the letters' ink on the canvas is hidden, from 0 to 1.
    share: f64,
}

impl Hidden {
    pub fn of(text: &Item, subjects: &Subjects, canvas: Region, context: &RenderContext<'_>) -> Result<Self> {
        let region = text.bounds.shape.intersect(canvas);
        context.budget.draw(false, || {
            let cover = context.subject_cover(subjects, region)?;
            if cover.region().is_empty() {
                return Ok(Self::default());
            }
            let ink = context.silhouette(text, region)?.coverage(region)?;
            let share = total(&multiply(&cover, &ink), region) / total(&ink, region).max(1.0);
            Ok(Self { cover, share })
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

/// Adds up a plane's levels within `region`.
fn total(plane: &Coverage, region: Region) -> f64 {
    let region = region.intersect(plane.region());
    if !budget::charge(rates::pass(region, 1)) {
        return 0.0;
    }
    let of_row = |y: i32| {
        let levels = &plane.row(y)[(region.x0 - plane.region().x0) as usize..][..region.width()];
        f64::from(vectorised!(levels.iter().map(|&level| u32::from(level)).sum::<u32>()))
    };
    region.rows().map(of_row).sum()
}
