//! Laying out text that fits in none of its usual wrappings, and saying what is still wrong.
//!
//! The size can no longer change, so the remedies are tried from the mildest on:
//!
//! 1. A word that is too long for a line is broken, at the best kind of break that is enough.
//! 2. Any word may break at its hyphens, if the text then fits.
//! 3. If the options allow an ellipsis, lines are dropped and cut, and words are never split.

use super::breaks::Break;
use super::choices::Overflow;
use super::fit::Fitter;
use super::lines::{Breaker, Line, Stops};
use super::place::Placement;
use crate::geometry::Rect;

/// Text may overflow by this many of the scene's pixels without a warning.
const SLACK: f64 = 0.5;

/// Placed text, and what is wrong with it.
pub(super) struct Attempt {
    pub placement: Placement,
    /// The reason why the text does not fit, as a clause for a message to the user.
    pub problem: Option<String>,
}

impl Attempt {
    /// Returns whether all of the text shows, and fits.
    fn is_perfect(&self) -> bool {
        self.problem.is_none() && !self.placement.is_cut()
    }

    fn clusters_shown(&self) -> usize {
        self.placement.lines.iter().map(|placed| placed.slots.len()).sum()
    }
}

/// Text at a size that cannot change.
pub(super) struct Overflowing<'a> {
    pub fitter: &'a Fitter<'a>,
    pub size: f64,
    /// Whether the size is the smallest that fitting may choose, as opposed to one that the user gave. Only
    /// fitted text must keep its effects and its mapped shape in the box.
    pub was_fitted: bool,
}

impl Overflowing<'_> {
    pub fn lay_out(&self) -> Attempt {
        /// For mapped text, at most this many lengths of line are tried, each this share of the one before.
        const MAX_LENGTHS: usize = 32;
        const SHRINK: f64 = 0.92;
        let Fitter { options, room, .. } = self.fitter;
        let reach =
            if self.was_fitted { options.reach(self.size) } else { (options.outset)(self.size).stroke };
        let breaker = self.fitter.breaker(self.size, reach);
        let mut best = self.wrap(breaker);
        if !(self.was_fitted && options.is_mapped()) {
            return best;
        }
        // The box does not say how long mapped lines may be, so lengths from its diagonal downwards are
        // tried. The one that shows the most text without a problem wins.
        let lengths = std::iter::successors(Some(room.to_vec2().hypot()), |length| Some(length * SHRINK));
        for length in lengths.take_while(|&length| length > self.size).take(MAX_LENGTHS) {
            let attempt = self.wrap(Breaker { room: length, ..breaker });
            let shows_more = self.may_cut() && attempt.clusters_shown() > best.clusters_shown();
            if attempt.problem.is_none() && (best.problem.is_some() || shows_more) {
                best = attempt;
            }
        }
        best
    }

    fn may_cut(&self) -> bool {
        self.fitter.options.overflow == Overflow::Ellipsis
    }

    /// Returns [`SLACK`] in pixels of the canvas.
    fn slack(&self) -> f64 {
        SLACK * self.fitter.options.scale
    }

    fn place(&self, lines: &[Line]) -> Placement {
        let placement = self.fitter.place(lines, self.size);
        if self.was_fitted { self.fitter.moved_into_box(placement) } else { placement }
    }

    /// Keeps whole the words that fit on a line, and allows ever worse breaks inside those that do not.
    fn wrap(&self, breaker: Breaker<'_>) -> Attempt {
        let breaks = &self.fitter.breaks;
        let length = if self.was_fitted { breaker.room } else { self.fitter.box_length() };
        let max_width = length + self.slack();
        let mut stops = breaker.word_stops(breaks);
        for kind in Break::LAST_RESORTS {
            // An ellipsis cuts a word that would otherwise be split.
            if !(self.may_cut() && kind.splits_word()) {
                stops = breaker.with_more_stops(&stops, max_width, |cluster| breaks[cluster] <= kind);
            }
        }
        let attempt = self.wrap_at(breaker, &stops, max_width);
        if attempt.is_perfect() || !breaks.contains(&Break::Hyphen) {
            return attempt;
        }
        // Breaking a short word at its hyphen is still better than overflowing.
        let stops = breaker.with_more_stops(&stops, 0.0, |cluster| breaks[cluster] == Break::Hyphen);
        let hyphenated = self.wrap_at(breaker, &stops, max_width);
        if hyphenated.is_perfect() { hyphenated } else { attempt }
    }

    /// Wraps the text at these stops. If it may be cut, it loses its surplus lines and the ends of lines
    /// wider than `max_width`.
    fn wrap_at(&self, breaker: Breaker<'_>, stops: &Stops, max_width: f64) -> Attempt {
        let Fitter { options, breaks, .. } = self.fitter;
        let mut lines = breaker.wrap(stops, breaks);
        if self.may_cut() {
            if lines.len() > options.max_lines || self.has_too_many(&lines) {
                lines = self.lines_that_fit(breaker, stops);
            }
            for line in lines.iter_mut().filter(|line| breaker.width(line) > max_width) {
                *line = breaker.cut(line, breaks);
            }
        }
        let placement = self.place(&lines);
        let problem = self.problem(&placement);
        Attempt { placement, problem }
    }

    /// Returns as many full lines as the box holds, and at least one. If any are dropped, the last one ends
    /// in an ellipsis.
    fn lines_that_fit(&self, breaker: Breaker<'_>, stops: &Stops) -> Vec<Line> {
        let mut lines = breaker.greedy(stops);
        let counts: Vec<_> = (1..=lines.len().min(self.fitter.options.max_lines)).collect();
        let kept = counts.partition_point(|&count| !self.has_too_many(&lines[..count])).max(1);
        if kept < lines.len() {
            lines.truncate(kept);
            lines[kept - 1] = breaker.cut(&lines[kept - 1], &self.fitter.breaks);
        }
        lines
    }

    /// Returns whether these lines leave the box in a way that dropping some of them could mend.
    fn has_too_many(&self, lines: &[Line]) -> bool {
        let Fitter { options, room, .. } = self.fitter;
        let placement = self.place(lines);
        if !self.fitter.keeps_to_shape(&placement) {
            return true;
        }
        let extent = match options.mapping {
            Some(_) if self.was_fitted => return !self.fitter.fits(&placement),
            Some(_) => placement.ink,
            None => placement.extent,
        };
        let Rect { x0, y0, x1, y1 } = extent.unwrap_or_default();
        let shares = options.shares(false);
        let (_, (low, high, side, share)) =
            options.along_and_across((x0, x1, room.width, shares.x), (y0, y1, room.height, shares.y));
        let is_centred = share == 0.5 && options.room.is_some();
        let slack = self.slack();
        high - low > side + slack || (is_centred && (low < -slack || high > side + slack))
    }

    fn problem(&self, placement: &Placement) -> Option<String> {
        let Fitter { options, breaks, room, .. } = self.fitter;
        let bounds = if self.was_fitted { placement.extent } else { placement.ink };
        let taken = bounds.unwrap_or_default().size();
        let starts_in_word =
            |line: &Line| !line.clusters.is_empty() && breaks[line.clusters.start].splits_word();
        if placement.lines.len() > options.max_lines {
            Some(format!("it takes {} lines, and max_lines is {}", placement.lines.len(), options.max_lines))
        } else if taken.width > room.width + self.slack() || taken.height > room.height + self.slack() {
            Some(format!(
                "it takes {:.0} × {:.0} px, and the box is {:.0} × {:.0}",
                taken.width, taken.height, room.width, room.height
            ))
        } else if placement.lines.iter().any(|placed| starts_in_word(&placed.line)) {
            Some("a word is wider than the box, and is split".to_owned())
        } else if !self.fitter.keeps_to_shape(placement) {
            Some("it leaves the ellipse in its box".to_owned())
        } else {
            None
        }
    }
}
