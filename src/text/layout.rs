//! [`TextLayout`], the result of laying text out, and what can be asked of it.

use super::breaks::{Break, breaks};
use super::choices::Overflow;
use super::cluster::SOFT_HYPHEN;
use super::curved::lay_out_on_curve;
use super::endings::Ending;
use super::fit::Fitter;
use super::options::LayoutOptions;
use super::overflow::{Attempt, Overflowing};
use super::place::Placement;
use super::placed_line::PlacedLine;
use super::shape::Shaped;
use super::sizes::Sizing;
use super::top_alignment::align_tops;
use super::work::Work;
use crate::budget::{Budget, rates};
use crate::error::{Error, ErrorKind, Result};
use crate::geometry::{Point, Rect, Size, enclosing};
use crate::mask::FLATNESS;
use crate::warning::{Warning, WarningKind};

/// Text that has been laid out. Lengths are in pixels, from the top left corner of its box if it has one.
pub(crate) struct TextLayout {
    pub(super) shaped: Shaped,
    pub(super) options: LayoutOptions,
    pub(super) placement: Placement,
    /// The kind of break before each cluster. These also tell where words end.
    pub(super) breaks: Vec<Break>,
}

impl TextLayout {
    /// Breaks, fits and places the text. Text that does not fit gets a warning, or an error if the options
    /// ask for one.
    pub fn new(mut shaped: Shaped, options: LayoutOptions, sizing: Sizing, budget: &Budget) -> Result<Self> {
        let work = Work::new(budget);
        if shaped.styles.iter().any(|style| style.aligns_top) {
            // A raised span's height depends on its line, so a trial finds the lines, with whole paragraphs as a guess.
            let paragraphs = shaped.paragraphs.iter().map(|paragraph| paragraph.clusters.clone()).collect();
            align_tops(&mut shaped, &options, paragraphs);
            let trial = lay_out(&Fitter::new(&shaped, &options, sizing, &work), sizing).placement;
            align_tops(
                &mut shaped,
                &options,
                trial.lines.into_iter().map(|placed| placed.line.clusters).collect(),
            );
        }
        let fitter = Fitter::new(&shaped, &options, sizing, &work);
        let is_on_curve = options.is_on_curve();
        let Attempt { placement, problem } = lay_out(&fitter, sizing);
        if !placement.track.is_straight() {
            work.add(
                shaped.clusters.iter().filter(|cluster| cluster.joined).count() as f64
                    * rates::BENT_CLUSTER.work,
            );
        }
        let breaks = if options.may_break() { fitter.breaks } else { breaks(&shaped) };
        work.finish()?;
        if let Some(problem) = problem {
            let size = placement.size;
            let remedy = if is_on_curve { "give it more room" } else { "enlarge the box" };
            let size_key = if matches!(sizing, Sizing::Fit { .. }) { "min_size" } else { "size" };
            let mut message = format!(
                "the text does not fit at size {size}: {problem}. Shorten it, {remedy}, lower {size_key}, or set overflow to \"ellipsis\""
            );
            if options.overflow == Overflow::Error {
                return Err(Error::new(ErrorKind::Overflow, message));
            }
            if placement.is_cut() {
                message = format!("the text does not fit, and is cut with an ellipsis, but {problem}");
            }
            shaped.warnings.push(Warning::new(WarningKind::Overflow, message));
        }
        Ok(Self { shaped, options, placement, breaks })
    }

    /// Returns the font size that was given or chosen, in pixels.
    pub fn size(&self) -> f64 {
        self.placement.size
    }

    /// Returns the frame, which runs from the first line's cap height to the last baseline and is as wide as
    /// the advances.
    pub fn frame(&self) -> Rect {
        self.placement.frame
    }

    /// Returns the bounds of the letters and their rules, or `None` if nothing is drawn.
    pub fn ink(&self) -> Option<Rect> {
        self.placement.ink
    }

    /// Returns the bounds of each letter and of each rule.
    pub fn letter_boxes(&self) -> Vec<Rect> {
        self.placement.letter_boxes(&self.shaped, &self.options)
    }

    /// Returns whether all of the text shows, with its ink at most `slack` pixels outside the box. A side
    /// that the text is set against does not count, because ink may cross that side at any size.
    pub fn stays_in_box(&self, slack: f64) -> bool {
        let shares = self.options.shares(self.shaped.paragraphs[0].right_to_left);
        let within = |share: f64, low: f64, high: f64, room: f64| {
            (share == 0.0 || low >= -slack) && (share == 1.0 || high <= room + slack)
        };
        // Breaking has already seen to the length of the lines, so only the axis across them is tested.
        let holds = |(ink, room): (Rect, Size)| {
            if self.options.is_vertical() {
                within(shares.x, ink.x0, ink.x1, room.width)
            } else {
                within(shares.y, ink.y0, ink.y1, room.height)
            }
        };
        self.is_whole() && self.ink().zip(self.options.room).is_none_or(holds)
    }

    /// Returns whether all of the text shows, with no word split and no more lines than it may have.
    pub fn is_whole(&self) -> bool {
        !self.placement.is_cut()
            && self.warnings().iter().all(|warning| warning.kind() != WarningKind::Overflow)
    }

    /// Returns the bounds of the letters and their plates.
    pub fn ink_and_plates(&self) -> Option<Rect> {
        let Self { shaped, options, placement, .. } = self;
        let plates = placement.plates(shaped, options);
        let plate_bounds = plates.iter().filter_map(|(_, bar)| placement.bounds(bar, FLATNESS));
        enclosing(plate_bounds.chain(self.ink()))
    }

    /// Returns rectangles that together enclose the lines and their plates, for another plate to hold.
    pub fn held_boxes(&self) -> Vec<Rect> {
        let Self { shaped, options, placement, .. } = self;
        let plates = placement.plates(shaped, options);
        let mut boxes = placement.line_boxes(shaped, options);
        boxes.extend(plates.iter().filter_map(|(_, bar)| placement.bounds(bar, FLATNESS)));
        boxes
    }

    pub fn warnings(&self) -> &[Warning] {
        &self.shaped.warnings
    }

    /// Returns the point at this share of the way along the first baseline, or down the middle of the first column.
    pub fn on_first_line(&self, share: f64) -> Point {
        self.placement
            .lines
            .first()
            .map_or(Point::ZERO, |first| self.on_baseline(first, first.x + first.width * share))
    }

    fn on_baseline(&self, placed: &PlacedLine, x: f64) -> Point {
        self.placement.track.unbent(Point::new(x, placed.baseline), placed.spine)
    }

    /// Returns each line's text, the left end of its baseline, and its width. A column starts at the middle
    /// of its top.
    pub fn lines(&self) -> impl Iterator<Item = (String, Point, f64)> {
        self.placement.lines.iter().map(|placed| {
            let typed = self.shaped.text_of(placed.line.clusters.clone());
            let text = typed.replace(SOFT_HYPHEN, "") + placed.line.ending.map_or("", Ending::text);
            (text, self.on_baseline(placed, placed.x), placed.width)
        })
    }

    /// Returns the font families that draw something, in the order of their first use.
    pub fn fonts(&self) -> Vec<String> {
        let mut families: Vec<String> = Vec::new();
        for placed in &self.placement.lines {
            for cluster in &self.shaped.clusters[placed.line.clusters.clone()] {
                let readings = cluster.annotations.iter().flat_map(|annotations| &annotations.readings);
                for cluster in [cluster].into_iter().chain(readings.map(|(reading, _)| reading)) {
                    if cluster.letter_ink().is_some() && !families.contains(&cluster.face.family) {
                        families.push(cluster.face.family.clone());
                    }
                }
            }
        }
        families
    }
}

fn lay_out(fitter: &Fitter<'_>, sizing: Sizing) -> Attempt {
    if fitter.options.is_on_curve() {
        lay_out_on_curve(fitter, sizing)
    } else {
        lay_out_in_box(fitter, sizing)
    }
}

/// Lays out straight or arched text. If no ordinary wrapping fits, it falls back on [`Overflowing`] at the
/// smallest size allowed.
fn lay_out_in_box(fitter: &Fitter<'_>, sizing: Sizing) -> Attempt {
    let has_box = fitter.options.room.is_some();
    let size = sizing.smallest();
    let (placement, was_fitted) = match sizing {
        Sizing::Fit { least, most } if has_box && fitter.shaped.has_ink() => {
            (fitter.largest(least, most), true)
        }
        _ if has_box => (fitter.fit_at(size), false),
        _ => (None, false),
    };
    let follows_ellipse =
        fitter.options.is_in_ellipse && !fitter.options.is_mapped() && fitter.options.equal_lines.is_none();
    let placement = if follows_ellipse {
        placement
            .or_else(|| fitter.squeeze_into_ellipse(size))
            .map(|centred| fitter.aligned_in_ellipse(centred))
    } else {
        placement
    };
    match placement {
        Some(placement) => Attempt { placement, problem: None },
        None => Overflowing { fitter, size, was_fitted }.lay_out(),
    }
}
