//! Wrapping and aligning text within the ellipse in its box.
//!
//! A block of n lines is centred, which gives each line its height and so its room: the ellipse's chord at whichever
//! edge of the line is farther from the middle. The counts are tried from the least up, and the first that fits is taken.
//!
//! ```text
//!         .-"  It is a  "-.
//!       /  far, far better  \        room = 2a · √(1 − (y / b)²)
//!       \  thing that I do  /
//!         '-.  than I  .-'
//! ```
//!
//! Balanced lines minimise Σ width² / goal by dynamic programming, which makes each width proportional to its goal. The
//! goals are the chords of an ellipse that just holds the block, so that even a small text has the shape of one.
//!
//! The rooms are only estimates. Whether text fits is decided by its letters' boxes.

use std::cmp::Reverse;

use super::breaks::Break;
use super::choices::{Overflow, Wrap};
use super::endings::Ending;
use super::fit::Fitter;
use super::justify::justify_line;
use super::leading::USUAL_LINE_HEIGHT;
use super::lines::{Breaker, Line, MAX_BALANCED_STOPS, Stops};
use super::place::Placement;
use crate::budget::rates;
use crate::geometry::{Rect, Vec2};
use crate::platform::assume_full_module;

/// Ink may leave the ellipse by this share of its radii, which is more than rounding can add.
const TOLERANCE: f64 = 1e-9;
/// The cost of a break counts for this share of what it does in a rectangle, since here the lines' shape matters more.
const BREAK_WEIGHT: f64 = 0.4;
/// Text slides towards a side until it is within this many halvings of touching the ellipse.
const SLIDING_STEPS: usize = 12;

impl Fitter<'_> {
    /// Returns whether all letters and rules, with their strokes and plates, lie in the ellipse once they are moved `by`.
    pub(super) fn is_in_ellipse(&self, placement: &Placement, by: Vec2) -> bool {
        assume_full_module();
        let radii = self.room.to_vec2() / 2.0;
        let is_inside = |rect: &Rect| {
            let Rect { x0, y0, x1, y1 } = *rect + (by - radii);
            Vec2::new(x1.max(-x0) / radii.x, y1.max(-y0) / radii.y).hypot2() <= 1.0 + TOLERANCE
        };
        self.work.add(self.shaped.clusters.len() as f64 * rates::MAPPED_CLUSTER.work);
        placement.drawn_boxes(self.shaped, self.options).iter().all(is_inside)
    }

    /// Places straight text in the fewest lines that fit the ellipse, if any do.
    pub(super) fn wrap_in_ellipse(&self, stops: &Stops, size: f64) -> Option<Placement> {
        assume_full_module();
        let breaker = self.breaker(size, self.options.reach(size));
        let max_count = stops.iter().map(|stops| stops.len() - 1).sum::<usize>();
        let wrapped = |rooms: &[f64]| Some(self.place(&self.lines_within(breaker, stops, rooms)?, size));
        for rooms in self.estimated_rooms(breaker).skip(stops.len() - 1).take(max_count + 1 - stops.len()) {
            let Some(placement) = wrapped(&rooms) else { continue };
            if self.fits(&placement) {
                return Some(placement);
            }
            // Descenders, larger spans and readings take more room than the estimate gave them.
            let second = wrapped(&self.measured_rooms(breaker, &placement));
            if let Some(placement) = second.filter(|placement| self.fits(placement)) {
                return Some(placement);
            }
        }
        None
    }

    /// Places text that fits in no wrapping of whole words. It takes the lesser breaks too, or else is cut if it may be.
    pub(super) fn squeeze_into_ellipse(&self, size: f64) -> Option<Placement> {
        let breaker = self.breaker(size, self.options.reach(size));
        let is_stop = |cluster: usize| self.breaks[cluster] <= Break::Syllable;
        let stops = breaker.with_more_stops(&breaker.word_stops(&self.breaks), 0.0, is_stop);
        let whole = self.wrap_in_ellipse(&stops, size);
        if whole.is_some() || self.options.overflow != Overflow::Ellipsis {
            return whole;
        }
        let cut = |rooms: &[f64]| {
            let mut lines = fill(breaker, &stops, rooms);
            let is_all = lines.last().is_some_and(|last| self.is_last(last));
            let count = lines.len();
            for (index, (line, &room)) in lines.iter_mut().zip(rooms).enumerate() {
                if breaker.width(line) > room || (index + 1 == count && !is_all) {
                    *line = Breaker { room, ..breaker }.cut(line, &self.breaks);
                }
            }
            self.place(&lines, size)
        };
        let blocks =
            self.estimated_rooms(breaker).take(stops.iter().map(Vec::len).sum()).filter_map(|rooms| {
                let first = cut(&rooms);
                let second = cut(&self.measured_rooms(breaker, &first));
                [first, second].into_iter().find(|placement| self.fits(placement))
            });
        // The best block cuts the fewest lines above its last, and then shows the most.
        let merit = |placement: &Placement| {
            let lines = placement.lines.iter().map(|placed| &placed.line);
            let cuts =
                lines.clone().rev().skip(1).filter(|line| line.ending == Some(Ending::Ellipsis)).count();
            (Reverse(cuts), lines.map(|line| line.clusters.len()).sum::<usize>())
        };
        blocks.reduce(|best, block| if merit(&block) > merit(&best) { block } else { best })
    }

    /// Yields the rooms of a block of one line, of two, and so on while the block is lower than the ellipse. Each line
    /// is taken to be of the text's smallest capitals, so that no room is too small.
    fn estimated_rooms(&self, breaker: Breaker<'_>) -> impl Iterator<Item = Vec<f64>> {
        let Self { shaped, options, .. } = self;
        let em = breaker.size
            * shaped.clusters.iter().map(|cluster| shaped.styles[cluster.style].size).fold(1.0, f64::min);
        let pitch = options.line_height.unwrap_or(USUAL_LINE_HEIGHT) * em;
        let (top, bottom) = options.band(shaped.styles[0].fonts.primary());
        let half_band = (bottom - top) * em / 2.0;
        let blocks = (1..=options.max_lines).take_while(|_| !self.work.is_spent()).map(move |count| {
            let room = |line: usize| {
                self.chord(breaker, (line as f64 - (count - 1) as f64 / 2.0).abs() * pitch + half_band)
            };
            self.work.add(count as f64 * rates::MEASURED_LINE.work);
            (0..count).map(room).collect::<Vec<_>>()
        });
        blocks.take_while(|rooms| rooms[0] > 0.0)
    }

    /// Returns the room of each line where it lies in a placement, by the top and the bottom of its ink.
    fn measured_rooms(&self, breaker: Breaker<'_>, placement: &Placement) -> Vec<f64> {
        let middle = placement.track.straight().inverse() * self.room.to_rect().center();
        let paddings = self.options.plates.iter().map(|plate| self.options.padding(plate, breaker.size)[1]);
        let beyond_ink = paddings.fold(self.options.reach(breaker.size), f64::max);
        let rooms = placement.lines.iter().map(|placed| {
            let ink = placed.ink.unwrap_or_default() + Vec2::new(0.0, placed.baseline - middle.y);
            self.chord(breaker, ink.y1.max(-ink.y0) + beyond_ink)
        });
        rooms.collect()
    }

    /// Returns the room along a line at this distance from the ellipse's middle. It is not above 0 outside the ellipse.
    fn chord(&self, breaker: Breaker<'_>, distance: f64) -> f64 {
        let (length, thickness) = self.options.along_and_across(self.room.width, self.room.height);
        let share = 2.0 * distance / thickness;
        length * (1.0 - share * share).max(0.0).sqrt() - 2.0 * breaker.margin
    }

    fn is_last(&self, line: &Line) -> bool {
        let paragraphs = &self.shaped.paragraphs;
        line.paragraph + 1 == paragraphs.len() && line.clusters.end == paragraphs[line.paragraph].clusters.end
    }

    /// Breaks all of the text into lines that each have one of these rooms, if it can.
    fn lines_within(&self, breaker: Breaker<'_>, stops: &Stops, rooms: &[f64]) -> Option<Vec<Line>> {
        let full = fill(breaker, stops, rooms);
        let has_room = |(line, &room): (&Line, &f64)| line.clusters.is_empty() || breaker.width(line) <= room;
        if !full.last().is_some_and(|last| self.is_last(last)) || !full.iter().zip(rooms).all(has_room) {
            return None;
        }
        let is_balanced = self.options.wrap == Wrap::Balance
            && stops.iter().map(Vec::len).sum::<usize>() <= MAX_BALANCED_STOPS;
        is_balanced.then(|| balance(breaker, stops, &self.breaks, rooms)).flatten().or(Some(full))
    }

    /// Takes centred text as far towards the sides that `align` and `valign` name as the ellipse lets it go. Each line
    /// then follows the ellipse's edge.
    pub(super) fn aligned_in_ellipse(&self, centred: Placement) -> Placement {
        let Self { shaped, options, .. } = self;
        let shares = options.given_shares(shaped.paragraphs[0].right_to_left) - Vec2::splat(0.5);
        if shares == Vec2::ZERO && !options.justify {
            return centred;
        }
        let lines: Vec<_> = centred.lines.iter().map(|placed| placed.line.clone()).collect();
        let size = centred.size;
        let breaker = self.breaker(size, options.reach(size));
        let across = if options.is_vertical() {
            Vec2::new(shares.x * self.room.width, 0.0)
        } else {
            Vec2::new(0.0, shares.y * self.room.height)
        };
        let slid = |share: f64| {
            let mut placement = self.place(&lines, size);
            placement.shift(across * share);
            placement
        };
        let share_across = self.farthest(&slid);
        let rooms = self.measured_rooms(breaker, &slid(share_across));
        let spread = |share: f64| {
            let mut placement = slid(share_across);
            for (index, (placed, room)) in placement.lines.iter_mut().zip(&rooms).enumerate() {
                let spare = (room - breaker.width(&placed.line)).max(0.0) * share;
                let wraps = lines.get(index + 1).is_some_and(|next| next.paragraph == placed.line.paragraph);
                let width = placed.width;
                if options.justify && wraps {
                    justify_line(shaped, placed, spare);
                }
                let added = placed.width - width;
                let own = options.given_shares(shaped.paragraphs[placed.line.paragraph].right_to_left);
                placed.x += (spare - added) * (options.along_and_across(own.x, own.y).0 - 0.5) - added / 2.0;
            }
            placement.measure_again(shaped, options);
            placement
        };
        spread(self.farthest(&spread))
    }

    /// Returns the largest share from 0 to 1 at which a placement fits, by bisection.
    fn farthest(&self, at_share: &dyn Fn(f64) -> Placement) -> f64 {
        if self.fits(&at_share(1.0)) {
            return 1.0;
        }
        let (mut low, mut high) = (0.0, 1.0);
        for _ in 0..SLIDING_STEPS {
            let middle = f64::midpoint(low, high);
            if self.fits(&at_share(middle)) {
                low = middle;
            } else {
                high = middle;
            }
        }
        low
    }
}

/// Makes each line as full as its room lets it be, until the text or the rooms run out. A line always reaches the next
/// stop, even if it is then too long.
fn fill(breaker: Breaker<'_>, stops: &Stops, rooms: &[f64]) -> Vec<Line> {
    let mut lines = Vec::new();
    for (paragraph, stops) in stops.iter().enumerate() {
        let mut from = 0;
        while from + 1 < stops.len() {
            let Some(&room) = rooms.get(lines.len()) else { return lines };
            let line_to = |to: usize| breaker.line(paragraph, stops[from], stops[to]);
            let mut to = from + 1;
            while to + 1 < stops.len() && breaker.width(&line_to(to + 1)) <= room {
                to += 1;
            }
            lines.push(line_to(to));
            from = to;
        }
    }
    lines
}

/// Returns the best way to give the text one line in each room, if there is any.
fn balance(breaker: Breaker<'_>, stops: &Stops, breaks: &[Break], rooms: &[f64]) -> Option<Vec<Line>> {
    // A piece runs from one stop to the next, and is known by its paragraph, its start and its end.
    let of_paragraphs = stops.iter().enumerate();
    let pieces: Vec<_> = of_paragraphs
        .flat_map(|(paragraph, stops)| stops.windows(2).map(move |pair| (paragraph, pair[0], pair[1])))
        .collect();
    let line = |first: usize, last: usize| breaker.line(pieces[first].0, pieces[first].1, pieces[last].2);
    // `routes[n][k]` is the least cost of setting the first k pieces in n lines, and the first piece of the last line.
    let mut routes = vec![vec![(f64::INFINITY, 0); pieces.len() + 1]; rooms.len() + 1];
    routes[0][0].0 = 0.0;
    for (count, &room) in rooms.iter().enumerate() {
        let height = (count as f64 - (rooms.len() - 1) as f64 / 2.0) / (rooms.len() as f64 / 2.0);
        let goal = (1.0 - height * height).sqrt();
        for first in 0..pieces.len() {
            let (before, _) = routes[count][first];
            for last in (first..pieces.len())
                .take_while(|&last| before.is_finite() && pieces[last].0 == pieces[first].0)
            {
                let width = breaker.width(&line(first, last));
                if width > room {
                    break;
                }
                let wraps = pieces.get(last + 1).is_some_and(|next| next.0 == pieces[last].0);
                let penalty = if wraps { breaks[pieces[last].2].cost() } else { 0.0 };
                let cost = before + width * width / goal * (1.0 + BREAK_WEIGHT * penalty);
                // Costs that differ only by rounding count as equal.
                if cost + cost.abs() * TOLERANCE < routes[count + 1][last + 1].0 {
                    routes[count + 1][last + 1] = (cost, first);
                }
            }
        }
    }

    let mut lines = Vec::with_capacity(rooms.len());
    let mut end = pieces.len();
    for routes in routes[1..].iter().rev() {
        let (cost, first) = routes[end];
        if !cost.is_finite() {
            return None;
        }
        lines.push(line(first, end - 1));
        end = first;
    }
    lines.reverse();
    Some(lines)
}
