//! Laid-out text, and what can be asked of it.

use super::breaks::{Break, breaks};
use super::curved::follow;
use super::decorations::plates;
use super::endings::Ending;
use super::fit::Fitter;
use super::options::{Guide, LayoutOptions, Overflow};
use super::overflow::Overflowing;
use super::place::Placement;
use super::placed_line::PlacedLine;
use super::shape::Shaped;
use super::sizes::Sizing;
use super::work::{BENT_GLYPHS, Work};
use crate::budget::Budget;
use crate::error::{Error, ErrorKind, Result};
use crate::geometry::{Point, Rect, Size, enclosing};
use crate::mask::FLATNESS;
use crate::warning::{Warning, WarningKind};

/// Text that has been laid out.
pub(crate) struct TextLayout {
    pub(super) shaped: Shaped,
    pub(super) options: LayoutOptions,
    pub(super) placement: Placement,
    /// Before each cluster. They also say where words end.
    pub(super) breaks: Vec<Break>,
}

impl TextLayout {
    pub fn new(mut shaped: Shaped, options: LayoutOptions, sizing: Sizing, budget: &Budget) -> Result<Self> {
        let work = Work::new(budget);
        let fitter = Fitter::new(&shaped, &options, &work);
        let (placement, problem, remedy) = match options.guide {
            Guide::Path(..) | Guide::Circle(_) => {
                let (placement, problem) = follow(&fitter, sizing);
                (placement, problem, "give it more room")
            }
            _ => {
                let (placement, problem) = in_box(&fitter, sizing);
                (placement, problem, "enlarge the box")
            }
        };
        if !placement.track.is_straight() {
            work.add(shaped.clusters.iter().filter(|cluster| cluster.joined).count() as f64 * BENT_GLYPHS);
        }
        let breaks = if options.may_break() { fitter.breaks } else { breaks(&shaped) };
        work.finish()?;
        if let Some(problem) = problem {
            let (smaller, size) =
                (if matches!(sizing, Sizing::Fit { .. }) { "min_size" } else { "size" }, placement.size);
            let message = format!(
                "the text does not fit at size {size}: {problem}. Shorten it, {remedy}, lower {smaller}, or set overflow to \"ellipsis\""
            );
            if options.overflow == Overflow::Error {
                return Err(Error::new(ErrorKind::Overflow, message));
            }
            let cut = "the text does not fit, and is cut with an ellipsis";
            shaped.warnings.push(Warning::new(
                WarningKind::Overflow,
                if placement.is_cut() { format!("{cut}, but {problem}") } else { message },
            ));
        }
        Ok(Self { shaped, options, placement, breaks })
    }

    pub fn size(&self) -> f64 {
        self.placement.size
    }

    /// From the first line's cap height to the last baseline, and as wide as the advances.
    pub fn frame(&self) -> Rect {
        self.placement.frame
    }

    pub fn ink(&self) -> Option<Rect> {
        self.placement.ink
    }

    /// Around each letter and rule.
    pub fn letter_boxes(&self) -> Vec<Rect> {
        self.placement.letter_boxes(&self.shaped, &self.options)
    }

    /// Whether all of it shows, with its ink within `slack` of the box. A side that it is set against does not count,
    /// since ink may cross that at any size.
    pub fn stays_in_box(&self, slack: f64) -> bool {
        let shares = self.options.shares(self.shaped.paragraphs[0].right_to_left);
        let within = |share: f64, low: f64, high: f64, room: f64| {
            (share == 0.0 || low >= -slack) && (share == 1.0 || high <= room + slack)
        };
        // Breaking has seen to the length of the lines.
        let holds = |(ink, room): (Rect, Size)| match self.options.is_vertical() {
            true => within(shares.x, ink.x0, ink.x1, room.width),
            false => within(shares.y, ink.y0, ink.y1, room.height),
        };
        !self.placement.is_cut()
            && self.warnings().iter().all(|warning| warning.kind() != WarningKind::Overflow)
            && self.ink().zip(self.options.room).is_none_or(holds)
    }

    /// Around the letters and their plates.
    pub fn ink_and_plates(&self) -> Option<Rect> {
        let Self { shaped, options, placement, .. } = self;
        let plates = plates(shaped, options, &placement.lines, placement.size);
        enclosing(
            plates.iter().filter_map(|(_, bar)| placement.outline(bar, FLATNESS).bounds()).chain(self.ink()),
        )
    }

    pub fn warnings(&self) -> &[Warning] {
        &self.shaped.warnings
    }

    /// The point at this share of the way along the first baseline, or down the middle of the first column.
    pub fn on_first_line(&self, share: f64) -> Point {
        let Placement { lines: placed_lines, track, .. } = &self.placement;
        let on_line = |placed: &PlacedLine| {
            track.unbent(Point::new(placed.x + placed.width * share, placed.baseline), placed.spine)
        };
        placed_lines.first().map(on_line).unwrap_or_default()
    }

    /// Each line's text, the left end of its baseline, and its width. A column starts at the middle of its top.
    pub fn lines(&self) -> impl Iterator<Item = (String, Point, f64)> {
        self.placement.lines.iter().map(|placed| {
            let clusters = &self.shaped.clusters[placed.line.clusters.clone()];
            let own = clusters
                .first()
                .zip(clusters.last())
                .map_or("", |(first, last)| &self.shaped.text[first.bytes.start..last.bytes.end]);
            let ending = placed.line.ending.map_or("", Ending::text);
            (
                own.replace(super::cluster::SOFT_HYPHEN, "") + ending,
                self.placement.track.unbent(Point::new(placed.x, placed.baseline), placed.spine),
                placed.width,
            )
        })
    }

    /// The families that draw something, in order of first use.
    pub fn fonts(&self) -> Vec<String> {
        let mut families: Vec<String> = Vec::new();
        for cluster in
            self.placement.lines.iter().flat_map(|placed| &self.shaped.clusters[placed.line.clusters.clone()])
        {
            if cluster.ink.is_some() && !families.contains(&cluster.face.family) {
                families.push(cluster.face.family.clone());
            }
        }
        families
    }
}

/// The text, and what is wrong with it.
fn in_box(fitter: &Fitter<'_>, sizing: Sizing) -> (Placement, Option<String>) {
    let room = fitter.options.room;
    let (fitting, size, fitted) = match sizing {
        Sizing::Fit { least, most } if fitter.shaped.has_ink() && room.is_some() => {
            (fitter.largest(least, most), least, true)
        }
        Sizing::Fixed(size) | Sizing::Fit { least: size, .. } => {
            (room.and_then(|_| fitter.fitting(size)), size, false)
        }
    };
    match fitting {
        Some(placement) => (placement, None),
        None => Overflowing { fitter, size, fitted }.lay_out(),
    }
}
