//! Doing the best for text whose usual wrappings do not fit, and saying what is still wrong.

use super::breaks::Break;
use super::fit::Fitter;
use super::lines::{Breaker, Line, Stops};
use super::options::Overflow;
use super::place::Placement;
use crate::geometry::Rect;

/// Overflow of less than this many of the scene's pixels is not worth a word.
const SLACK: f64 = 0.5;

/// Text at a size that cannot change.
pub(super) struct Overflowing<'a> {
    pub fitter: &'a Fitter<'a>,
    pub size: f64,
    /// The size is the least that fitting may choose, so effects and the mapping count.
    pub fitted: bool,
}

impl Overflowing<'_> {
    /// The text, and what is wrong with it.
    pub fn lay_out(&self) -> (Placement, Option<String>) {
        let Fitter { options, room, .. } = self.fitter;
        let reach = if self.fitted { options.reach(self.size) } else { (options.outset)(self.size).stroke };
        let breaker = self.fitter.breaker(self.size, reach);
        let plain = self.wrapped(breaker);
        if !(self.fitted && options.is_mapped()) {
            return plain;
        }
        // The box does not say how long mapped lines may be. The length that shows the most text wins.
        let lengths = std::iter::successors(Some(room.to_vec2().hypot()), |length| Some(length * 0.92));
        let others = lengths.take_while(|&length| length > self.size).take(32);
        let others = others.map(|room| self.wrapped(Breaker { room, ..breaker }));
        let shown =
            |placement: &Placement| placement.lines.iter().map(|placed| placed.slots.len()).sum::<usize>();
        others.fold(plain, |best, other| {
            let is_better = best.1.is_some() || (self.cuts() && shown(&other.0) > shown(&best.0));
            if other.1.is_none() && is_better { other } else { best }
        })
    }

    fn cuts(&self) -> bool {
        self.fitter.options.overflow == Overflow::Ellipsis
    }

    fn slack(&self) -> f64 {
        SLACK * self.fitter.options.scale
    }

    fn place(&self, lines: &[Line]) -> Placement {
        let placement = self.fitter.place(lines, self.size);
        if self.fitted { self.fitter.settled(placement) } else { placement }
    }

    /// Whole words where they fit a line, and ever dearer breaks inside those that do not.
    fn wrapped(&self, breaker: Breaker<'_>) -> (Placement, Option<String>) {
        let breaks = &self.fitter.breaks;
        let longest = if self.fitted { breaker.room } else { self.fitter.length() } + self.slack();
        let dearer = [Break::Awkward, Break::Hyphen, Break::Syllable, Break::Separator, Break::Forced];
        // An ellipsis cuts a word that would otherwise be split.
        let allowed = dearer.into_iter().filter(|kind| !(self.cuts() && kind.splits_word()));
        let stops = allowed.fold(breaker.stops(breaks), |stops, kind| {
            breaker.opened(&stops, longest, |cluster| breaks[cluster] <= kind)
        });
        let is_sound =
            |(placement, problem): &(Placement, Option<String>)| problem.is_none() && !placement.is_cut();
        let whole = self.at_stops(breaker, &stops, longest);
        if is_sound(&whole) || !breaks.contains(&Break::Hyphen) {
            return whole;
        }
        // Breaking at a hyphen is still better than overflowing.
        let stops = breaker.opened(&stops, 0.0, |cluster| breaks[cluster] == Break::Hyphen);
        Some(self.at_stops(breaker, &stops, longest)).filter(is_sound).unwrap_or(whole)
    }

    fn at_stops(&self, breaker: Breaker<'_>, stops: &Stops, longest: f64) -> (Placement, Option<String>) {
        let Fitter { options, breaks, .. } = self.fitter;
        let mut lines = breaker.wrap(stops, breaks);
        if self.cuts() {
            if lines.len() > options.max_lines || self.too_many(&lines) {
                lines = breaker.greedy(stops);
                let counts: Vec<_> = (1..=lines.len().min(options.max_lines)).collect();
                let kept = counts.partition_point(|&count| !self.too_many(&lines[..count])).max(1);
                if kept < lines.len() {
                    lines.truncate(kept);
                    lines[kept - 1] = breaker.cut(&lines[kept - 1], breaks);
                }
            }
            for line in lines.iter_mut().filter(|line| breaker.width(line) > longest) {
                *line = breaker.cut(line, breaks);
            }
        }
        let placement = self.place(&lines);
        let problem = self.problem(&placement);
        (placement, problem)
    }

    /// Whether these lines leave the box in a way that dropping some could mend.
    fn too_many(&self, lines: &[Line]) -> bool {
        let Fitter { options, room, .. } = self.fitter;
        let (placement, slack) = (self.place(lines), self.slack());
        let extent = match options.mapping {
            Some(_) if self.fitted => return !self.fitter.fits(&placement),
            Some(_) => placement.ink,
            None => placement.extent,
        };
        let (Rect { x0, y0, x1, y1 }, shares) = (extent.unwrap_or_default(), options.shares(false));
        let (_, (low, high, side, share)) =
            options.along_and_across((x0, x1, room.width, shares.x), (y0, y1, room.height, shares.y));
        let centred = share == 0.5 && options.room.is_some();
        high - low > side + slack || (centred && (low < -slack || high > side + slack))
    }

    fn problem(&self, placement: &Placement) -> Option<String> {
        let Fitter { options, breaks, room, .. } = self.fitter;
        let taken = if self.fitted { placement.extent } else { placement.ink }.unwrap_or_default().size();
        let splits = |line: &Line| !line.clusters.is_empty() && breaks[line.clusters.start].splits_word();
        if placement.lines.len() > options.max_lines {
            Some(format!("it takes {} lines, and max_lines is {}", placement.lines.len(), options.max_lines))
        } else if taken.width > room.width + self.slack() || taken.height > room.height + self.slack() {
            Some(format!(
                "it takes {:.0} × {:.0} px, and the box is {:.0} × {:.0}",
                taken.width, taken.height, room.width, room.height
            ))
        } else {
            let is_split = placement.lines.iter().any(|placed| splits(&placed.line));
            is_split.then(|| "a word is wider than the box, and is split".to_owned())
        }
    }
}
