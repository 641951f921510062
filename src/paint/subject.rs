//! A picture's subject, and the crop that keeps it in view.
//!
//! Each axis is cropped on its own. If the subject fits, the spare room is shared out on its two sides as the photographer
//! shared it, but never more unevenly than by thirds. A subject that is too tall keeps its top, where the head is. One
//! that is too wide keeps the part in which most of it lies, with more weight on what is higher up.

use std::sync::Arc;

use super::framing::{Fit, FramedPicture};
use super::subject_keys::{MatteSpec, SubjectSpec};
use crate::budget::rates;
use crate::error::{Result, Under};
use crate::geometry::{Point, Rect, Size, enclosing, rect_to_rect};
use crate::keys::Reader;
use crate::picture::{StoredPicture, WHOLE};
use crate::platform::assume_full_module;

/// Each side of a subject gets at least this share of the spare room, if the picture has that much there.
const MIN_SIDE_SHARE: f64 = 1.0 / 3.0;
/// This share of the crop's height lies above a subject that is too tall for it.
const HEADROOM: f64 = 0.06;
/// For a subject that is too wide, this many crops are tried on each side of the middle one.
const TRIALS: i32 = 16;
/// A crop that is farther from the middle must hold this multiple of the best one so far, so that ties go to the middle.
const MIN_GAIN: f64 = 1.001;

/// Where a picture's subject is.
pub(crate) struct PictureSubject {
    /// These rectangles cover the subject, in shares of the picture as it is trimmed. There are none if it is absent.
    parts: Vec<Rect>,
    /// This is a white picture that lies just as the real one does, and whose alpha is the subject's matte.
    matte: Option<StoredPicture>,
}

impl PictureSubject {
    /// Reads the subject of `source`, which is trimmed already. It is the `given` one, or else the picture's `matte`.
    pub fn read(
        source: &StoredPicture,
        given: Option<SubjectSpec>,
        matte: Option<MatteSpec>,
        reader: &Reader<'_>,
    ) -> Result<Option<Arc<Self>>> {
        let Reader { pictures, limits, .. } = *reader;
        let budget = reader.access.budget();
        let (parts, matte) = match (given, matte) {
            (Some(SubjectSpec::Boxes(boxes)), matte) if !boxes.is_empty() => {
                let size = pictures.size(&source.whole(), limits)?;
                (boxes.iter().map(|one| one.within(size)).collect::<Result<_>>().under("subject")?, matte)
            }
            (Some(SubjectSpec::Matte(matte)), _) | (_, Some(matte)) => (matte.footprint.clone(), Some(matte)),
            (_, None) => return Ok(None),
        };
        budget.meter(rates::SUBJECT_PART * parts.len(), "placing subjects").under("subject")?;
        let trimmed = pictures.share_of_whole(source, pictures.size(source, limits)?.to_rect(), limits)?;
        let parts = shown_in(&parts, trimmed, WHOLE);
        Ok(Some(Arc::new(Self { parts, matte: matte.map(|matte| source.showing_only(&matte.picture)) })))
    }

    /// Returns the centre of the crop that keeps the subject in view. Both it and the crop's size, `kept`, are in shares
    /// of the picture. The crop may still have to be moved into the picture.
    pub(super) fn crop_centre(&self, kept: Size) -> Option<Point> {
        assume_full_module();
        let bounds = enclosing(self.parts.iter().copied())?;
        let left = if bounds.width() <= kept.width {
            start_round(bounds.x0, bounds.x1, kept.width)
        } else {
            self.fullest_start(bounds, kept.width)
        };
        let top = if bounds.height() <= kept.height {
            start_round(bounds.y0, bounds.y1, kept.height)
        } else {
            // The headroom grows from nothing, so that the crop does not jump as the subject stops fitting.
            bounds.y0 - (HEADROOM * kept.height).min(bounds.height() - kept.height)
        };
        Some(Point::new(left, top) + kept.to_vec2() / 2.0)
    }

    /// Returns the left side of the crop of this `width` that holds most of a subject, whose `bounds` are wider.
    fn fullest_start(&self, bounds: Rect, width: f64) -> f64 {
        // The weight across is the parabola 1 − t², with t from −1 to 1, so that a head is centred and not just let in.
        // The weight down is the cube of the height above the subject's foot. These are their integrals.
        let across = |x: f64, start: f64| {
            let t = (2.0 * (x - start) / width - 1.0).clamp(-1.0, 1.0);
            t - t * t * t / 3.0
        };
        let down = |y: f64| -(bounds.y1 - y).powi(4);
        let held = |start: f64| -> f64 {
            let of_part = |part: &Rect| {
                (across(part.x1, start) - across(part.x0, start)) * (down(part.y1) - down(part.y0))
            };
            self.parts.iter().map(of_part).sum()
        };
        // A crop may pass the subject's sides by a little, so that a face at one side has some room too.
        let reach = (bounds.width() - width) / 2.0;
        let step = (reach + reach.min(width / 4.0)) / f64::from(TRIALS);
        let middle = bounds.center().x - width / 2.0;
        let mut best = (middle, held(middle));
        for trial in (1..=TRIALS).flat_map(|distance| [-distance, distance]) {
            let start = (middle + step * f64::from(trial)).clamp(0.0, 1.0 - width);
            let weight = held(start);
            if weight > best.1 * MIN_GAIN {
                best = (start, weight);
            }
        }
        best.0
    }
}

/// Returns where a crop of this `length` starts, to hold all from `low` to `high`. All are shares of the picture's side.
fn start_round(low: f64, high: f64, length: f64) -> f64 {
    let beside = low + (1.0 - high);
    let share_before = if beside > 0.0 { low / beside } else { 0.5 };
    low - (length - (high - low)) * share_before.clamp(MIN_SIDE_SHARE, 1.0 - MIN_SIDE_SHARE)
}

/// Cuts `parts` to `crop`, and moves them as if that were stretched over `frame`.
fn shown_in(parts: &[Rect], crop: Rect, frame: Rect) -> Vec<Rect> {
    let to_frame = rect_to_rect(crop, frame);
    let cut = parts.iter().map(|part| part.intersect(crop)).filter(|part| !part.is_zero_area());
    cut.map(|part| to_frame.transform_rect_bbox(part)).collect()
}

impl<Length, Chain> FramedPicture<Length, Chain> {
    /// Returns rectangles that cover what shows of the subject, if the picture has this `size` and is fitted to `frame`.
    pub fn subject_parts(&self, size: Size, frame: Rect) -> Vec<Rect> {
        assume_full_module();
        let Some(subject) = self.subject.as_ref().filter(|subject| !subject.parts.is_empty()) else {
            return Vec::new();
        };
        // Tiles repeat their subject all over the frame.
        if self.fit == Fit::Tile {
            return vec![frame];
        }
        let (shown, crop) = self.placement(size, frame);
        shown_in(&subject.parts, rect_to_rect(size.to_rect(), WHOLE).transform_rect_bbox(crop), shown)
    }
}

impl FramedPicture {
    /// Returns the subject's matte, if there is one. It is framed, blurred and displaced just as the picture is.
    pub fn subject_matte(&self) -> Option<Self> {
        let source = self.subject.as_ref()?.matte.clone()?;
        Some(Self { source, darken: 0.0, filters: self.filters.spatial(), ..self.clone() })
    }
}
