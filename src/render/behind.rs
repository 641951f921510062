//! Draws a layer behind the subjects of the pictures below it.
//!
//! The layer is drawn as usual, and the backdrop is then put back through the subjects' mattes. A subject thus keeps the
//! look that it has on the canvas, with its filters and with whatever was laid over it meanwhile.

use super::context::RenderContext;
use crate::display::{PlacedSubject, Subjects};
use crate::error::{Result, Under};
use crate::geometry::Region;
use crate::mask::{Coverage, Sample, fill, multiply};
use crate::paint::PaintSource;
use crate::picture::{ALPHA, Canvas};
use crate::platform::require_full_module;

impl RenderContext<'_> {
    /// Calls `draw`, which paints within `visible`, and undoes its work where the subjects are.
    pub(super) fn draw_behind(
        &self,
        subjects: &Subjects,
        visible: Region,
        canvas: &mut Canvas,
        draw: impl FnOnce(&mut Canvas) -> Result<()>,
    ) -> Result<()> {
        let cover = self.subject_cover(subjects, visible).under("behind")?;
        let hidden = cover.region().intersect(canvas.region());
        if hidden.is_empty() {
            return draw(canvas);
        }
        let shown = cover.map(hidden, |level: u8| !level);
        let before = canvas.snapshot_under(&shown);
        draw(canvas)?;
        canvas.restore(&before, &shown);
        Ok(())
    }

    /// Returns how much the subjects together hide of each pixel in `region`. The plane may be smaller than that.
    pub fn subject_cover(&self, subjects: &Subjects, region: Region) -> Result<Coverage> {
        let mut all = Coverage::default();
        for subject in &subjects.0 {
            let part = region.intersect(subject.visibility.bounds);
            if part.is_empty() {
                continue;
            }
            let own = self.cover_of(subject, part)?;
            all = if all.region().is_empty() {
                own
            } else {
                // Two mattes of one subject must not hide its soft edge twice.
                all.zip(&own, all.region().union(part), |below: u8, above: u8| below.max(above))
            };
        }
        Ok(all)
    }

    fn cover_of(&self, subject: &PlacedSubject, region: Region) -> Result<Coverage> {
        require_full_module("subjects")?;
        let PlacedSubject { matte, paint_box, visibility, .. } = subject;
        self.budget.limits().check_region("a matte", region)?;
        let mut cover = match self.paints(paint_box).source(matte, region)? {
            PaintSource::Pixels(pixels) => pixels.channel_within(ALPHA, region),
            other => other.to_canvas(region).finish().channel(ALPHA),
        };
        if let Some(edge) = &visibility.edge {
            cover = multiply(&cover, &fill(&edge.edges(), region));
        }
        for mask in &visibility.masks {
            cover = multiply(&cover, &self.mask_alpha(mask, region)?);
        }
        for shape in &visibility.shapes {
            cover = multiply(&cover, &*self.silhouette(shape, region)?.coverage(region)?);
        }
        if visibility.presence < 1.0 {
            let presence = visibility.presence as f32;
            cover = cover.map(region, move |level| u8::from_float(level.float() * presence));
        }
        Ok(cover)
    }
}
