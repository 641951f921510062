//! Fitting: choosing the font size and the line breaks together.
//!
//! Text *fits* at a size if some wrapping of it lies in the box, once it is placed and mapped. [`Sizes`]
//! bisects for the largest such size. Each trial goes through the wrappings in a fixed order, and takes the
//! first that fits:
//!
//! ```text
//! for each tier: whole words, and then long words broken at their hyphens
//!     the wrapping for the box's width
//!     ever narrower wrappings, while those could help
//!     for curved or warped text: every wrapping, from the fewest lines to the most
//! ```
//!
//! Text of a given size takes the first wrapping in the same order, which is why the size that fitting
//! reports gives the same lines again. If nothing fits, [`super::overflow`] takes over.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;

use super::breaks::{Break, breaks};
use super::lines::{Breaker, Line, ROUNDING, RunningWidths, Stops};
use super::options::LayoutOptions;
use super::place::Placement;
use super::shape::Shaped;
use super::sizes::{Sizes, Sizing};
use super::work::Work;
use crate::geometry::{Rect, Size, Vec2};
use crate::sort::CompactSort;

/// Text may leave its box by this many pixels, which is more than rounding can add.
const TOLERANCE: f64 = 1e-6;

/// One text and its box, with all that the trials at different sizes share.
pub(super) struct Fitter<'a> {
    pub shaped: &'a Shaped,
    pub options: &'a LayoutOptions,
    pub work: &'a Work<'a>,
    /// The kind of break before each cluster.
    pub breaks: Vec<Break>,
    /// The size of the box, which is infinite for text that has none.
    pub room: Size,
    /// Whether the user gave the size. Such text stays where it is aligned, and is not moved into its box.
    is_size_given: bool,
    widths: RunningWidths,
    /// The first tier keeps words whole. A second one, if there is any, also breaks long words at their hyphens.
    tiers: Vec<Tier>,
}

/// A set of places where lines may break, and the wrappings that have been found for it.
#[derive(Default)]
struct Tier {
    stops: Stops,
    /// This caches [`Fitter::all_wrappings`].
    all_wrappings: OnceCell<Vec<Vec<Line>>>,
    /// The balanced wrappings so far. A key lists the paragraph of each line, and so says how many lines each
    /// paragraph has. Most trial sizes share a few such keys.
    balanced: RefCell<BTreeMap<Vec<usize>, Vec<Line>>>,
}

impl Tier {
    /// Wraps the text as [`Breaker::wrap`] does, but balances only once for each count of lines.
    fn wrap(&self, breaker: &Breaker<'_>, breaks: &[Break]) -> Vec<Line> {
        let Some(greedy) = breaker.greedy_if_count_decides(&self.stops) else {
            return breaker.wrap(&self.stops, breaks);
        };
        let key = greedy.iter().map(|line| line.paragraph).collect();
        self.balanced.borrow_mut().entry(key).or_insert_with(|| breaker.wrap(&self.stops, breaks)).clone()
    }
}

impl<'a> Fitter<'a> {
    pub fn new(shaped: &'a Shaped, options: &'a LayoutOptions, sizing: Sizing, work: &'a Work<'a>) -> Self {
        let breaks =
            if options.may_break() { breaks(shaped) } else { vec![Break::Never; shaped.clusters.len()] };
        let room = options.room.unwrap_or(Size::INFINITY);
        let widths = RunningWidths::new(shaped);
        let is_size_given = matches!(sizing, Sizing::Fixed(_));
        let mut fitter =
            Self { shaped, options, work, breaks, room, is_size_given, widths, tiers: Vec::new() };
        let word_stops = fitter.breaker_in_em().word_stops(&fitter.breaks);
        let hyphen_stops = fitter.stops_in_long_words(&word_stops);
        let tiers = [word_stops].into_iter().chain(hyphen_stops);
        fitter.tiers = tiers.map(|stops| Tier { stops, ..Tier::default() }).collect();
        fitter
    }

    /// Adds stops at the hyphens of each word that could cost over a third of the size if it were kept whole.
    /// Returns `None` if there is no such word.
    ///
    /// The box has no say in this. If it had, a larger box could make a word whole again, and so give smaller text.
    fn stops_in_long_words(&self, word_stops: &Stops) -> Option<Stops> {
        /// A line of this many em is short enough for large text already.
        const SHORT_LINE: f64 = 6.0;
        /// A word is broken if it is this many times as wide as the widest piece that cannot be broken.
        const MIN_GAIN: f64 = 1.5;
        if !self.breaks.contains(&Break::Hyphen) {
            return None;
        }
        let breaker = self.breaker_in_em();
        let at_hyphen = |cluster: usize| self.breaks[cluster] == Break::Hyphen;
        let all_stops = breaker.with_more_stops(word_stops, 0.0, at_hyphen);
        let pieces = Breaker { room: 0.0, ..breaker }.greedy(&all_stops);
        let max_whole_width = MIN_GAIN * breaker.widest(&pieces).max(SHORT_LINE);
        let stops = breaker.with_more_stops(word_stops, max_whole_width, at_hyphen);
        (stops != *word_stops).then_some(stops)
    }

    /// Returns a breaker for the box at this size. It leaves room for plates, or for effects that `reach`
    /// beyond the letters.
    pub fn breaker(&self, size: f64, reach: f64) -> Breaker<'_> {
        let margin = self.options.end_margin(size, reach);
        let room = self.box_length() * (1.0 + ROUNDING) - 2.0 * margin;
        Breaker { size, counts_pixels: true, room, margin, ..self.breaker_in_em() }
    }

    /// Returns the length of the box's side along the lines.
    pub fn box_length(&self) -> f64 {
        self.options.along_and_across(self.room.width, self.room.height).0
    }

    /// Returns a breaker that measures in em, and knows nothing of the size or the box.
    fn breaker_in_em(&self) -> Breaker<'_> {
        let Self { shaped, options, widths, work, .. } = self;
        Breaker {
            shaped,
            options,
            widths,
            work,
            size: 1.0,
            counts_pixels: false,
            room: f64::INFINITY,
            margin: 0.0,
        }
    }

    pub fn place(&self, lines: &[Line], size: f64) -> Placement {
        Placement::new(self.shaped, self.options, lines, size, self.work)
    }

    /// Places the text at the largest size from `min` to `max` at which it fits, if there is one.
    pub fn largest(&self, min: f64, max: f64) -> Option<Placement> {
        let sizes = Sizes::new(min, max, self.options.scale);
        if self.options.equal_lines.is_some() {
            return self.largest_block(sizes).map(|placement| self.moved_into_box(placement));
        }
        let step = if self.options.is_mapped() {
            self.largest_mapped(sizes)?
        } else {
            sizes.largest(|size| self.fit_at(size).is_some())?
        };
        let place_at = |step: u32| sizes.printable(step).find_map(|size| self.fit_at(size));
        let largest = place_at(step)?;
        // Two lines of the same words differ in width by rounding, so the last step may be won by breaking just one.
        let just_smaller =
            if largest.lines.len() > 2 { sizes.just_below(step).and_then(place_at) } else { None };
        let simpler = just_smaller.filter(|smaller| smaller.lines.len() < largest.lines.len());
        Some(self.moved_into_box(simpler.unwrap_or(largest)))
    }

    /// Fits each wrapping as a block of equally wide lines, and returns the block that covers the largest
    /// area. Text with typed line breaks keeps just those lines.
    fn largest_block(&self, sizes: Sizes) -> Option<Placement> {
        /// More lines win only if they cover this many times the area of fewer lines.
        const MIN_GAIN: f64 = 1.001;
        let wrapping_count = if self.shaped.paragraphs.len() > 1 { 1 } else { usize::MAX };
        let wrappings = self.narrowing_wrappings(&self.tiers[0], self.breaker_in_em()).take(wrapping_count);
        let blocks = wrappings.filter_map(|lines| {
            let step = sizes.largest(|size| self.fits(&self.place(&lines, size)))?;
            sizes.printable(step).map(|size| self.place(&lines, size)).find(|block| self.fits(block))
        });
        blocks.reduce(
            |best, block| if block.frame.area() > MIN_GAIN * best.frame.area() { block } else { best },
        )
    }

    /// Returns the largest step at which any wrapping of curved or warped text fits. Each wrapping is
    /// bisected by itself, above the best step so far. The likeliest go first, so that most of the others
    /// take only one trial to rule out.
    fn largest_mapped(&self, mut sizes: Sizes) -> Option<u32> {
        let trial_size = self.room.min_side() / 4.0;
        let room_to_grow = |lines: &[Line]| {
            let extent = self.place(lines, trial_size).extent.unwrap_or_default();
            (self.room.width / extent.width()).min(self.room.height / extent.height())
        };
        let wrappings = self.tiers.iter().flat_map(|tier| self.all_wrappings(tier));
        let mut ranked: Vec<_> = wrappings.map(|lines| (room_to_grow(lines), lines)).collect();
        ranked.compact_sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut best = None;
        for (_, lines) in ranked {
            if let Some(step) = sizes.largest(|size| self.fits(&self.place(lines, size))) {
                best = Some(step);
                sizes = sizes.above(step);
            }
        }
        best
    }

    /// Places the first wrapping that fits at this size, if any does.
    pub fn fit_at(&self, size: f64) -> Option<Placement> {
        self.tiers.iter().find_map(|tier| self.fit_tier_at(tier, size))
    }

    fn fit_tier_at(&self, tier: &Tier, size: f64) -> Option<Placement> {
        if self.options.is_in_ellipse && !self.options.is_mapped() {
            return self.wrap_in_ellipse(&tier.stops, size);
        }
        for lines in self.narrowing_wrappings(tier, self.breaker(size, self.options.reach(size))) {
            let placement = self.place(&lines, size);
            let overshoot = self.overshoot(&placement);
            if overshoot == Vec2::ZERO && self.keeps_to_shape(&placement) {
                return Some(placement);
            }
            // A narrower wrapping may still fit in two cases. These lines may only stick out at their ends,
            // which the breaker can misjudge. Or they may be too tall only because they were moved apart to
            // keep their ink from touching.
            let (_, overshoot_across) = self.options.along_and_across(overshoot.x, overshoot.y);
            if self.options.is_mapped() || overshoot_across > placement.extra_leading {
                break;
            }
        }
        if !self.options.is_mapped() {
            return None;
        }
        self.all_wrappings(tier)
            .iter()
            .map(|lines| self.place(lines, size))
            .find(|placement| self.fits(placement))
    }

    /// Returns every wrapping, from the fewest lines to the most. A curve or a warp may favour any of them.
    fn all_wrappings<'t>(&self, tier: &'t Tier) -> &'t [Vec<Line>] {
        tier.all_wrappings.get_or_init(|| self.narrowing_wrappings(tier, self.breaker_in_em()).collect())
    }

    /// Yields the breaker's own wrapping, and then ever narrower ones. It stops when the text can get no
    /// narrower, or takes more than `max_lines`.
    fn narrowing_wrappings(&self, tier: &Tier, mut breaker: Breaker<'a>) -> impl Iterator<Item = Vec<Line>> {
        /// Text with more stops than this has too many wrappings to try, and they differ little. Its room
        /// shrinks by a tenth each time, and that of shorter text by just enough to force a change.
        const MANY_STOPS: usize = 64;
        let is_long = tier.stops.iter().map(Vec::len).sum::<usize>() > MANY_STOPS;
        let shrink = if is_long { 0.9 } else { 1.0 - 1e3 * ROUNDING };
        let mut is_first = true;
        std::iter::from_fn(move || {
            if self.work.is_spent() {
                return None;
            }
            let lines = tier.wrap(&breaker, &self.breaks);
            let widest = breaker.widest(&lines);
            let is_new = is_first || (widest <= breaker.room && widest > 0.0);
            is_first = false;
            breaker.room = widest * shrink;
            (is_new && lines.len() <= self.options.max_lines).then_some(lines)
        })
    }

    /// Returns whether the text's extent lies in the box, after [`Self::moved_into_box`].
    pub fn fits(&self, placement: &Placement) -> bool {
        self.overshoot(placement) == Vec2::ZERO && self.keeps_to_shape(placement)
    }

    /// Returns whether the text lies in the ellipse in its box if it must, after [`Self::moved_into_box`].
    pub fn keeps_to_shape(&self, placement: &Placement) -> bool {
        !self.options.is_in_ellipse || self.is_in_ellipse(placement, self.correction(placement))
    }

    /// Returns how many pixels the text would leave the box by, along x and y, after [`Self::moved_into_box`].
    fn overshoot(&self, placement: &Placement) -> Vec2 {
        let Some(extent) = self.counted_extent(placement) else { return Vec2::ZERO };
        let Rect { x0, y0, x1, y1 } = extent + self.correction(placement);
        let beyond = |low: f64, high: f64, room: f64| ((-low).max(high - room) - TOLERANCE).max(0.0);
        Vec2::new(beyond(x0, x1, self.room.width), beyond(y0, y1, self.room.height))
    }

    /// Returns the extent that must lie in the box. At a given size, a span's plate may hang over the side that the
    /// lines are set against. No wrapping would bring it in, so it must not make the other lines wrap.
    fn counted_extent(&self, placement: &Placement) -> Option<Rect> {
        let extent = placement.extent?;
        let Some(of_lines) = placement.extent_of_lines.filter(|_| self.is_size_given) else {
            return Some(extent);
        };
        let share = self.options.share_along(self.shaped.paragraphs[0].right_to_left);
        Some(match (share, self.options.is_vertical()) {
            (0.0, false) => Rect { x0: of_lines.x0, ..extent },
            (1.0, false) => Rect { x1: of_lines.x1, ..extent },
            (0.0, true) => Rect { y0: of_lines.y0, ..extent },
            (1.0, true) => Rect { y1: of_lines.y1, ..extent },
            _ => extent,
        })
    }

    /// Moves fitted text from where its frame is aligned to where it is drawn.
    pub fn moved_into_box(&self, mut placement: Placement) -> Placement {
        placement.shift(self.correction(&placement));
        placement
    }

    /// Returns the move for [`Self::moved_into_box`].
    ///
    /// Text that is set against a side of the box would poke out at any size, by its overhangs and strokes,
    /// so it is moved in. Centred text stays where it is. With a mapping, it is the mapped text that is
    /// aligned.
    fn correction(&self, placement: &Placement) -> Vec2 {
        let Some(extent) = self.counted_extent(placement) else { return Vec2::ZERO };
        let shares = self.options.shares(self.shaped.paragraphs[0].right_to_left);
        let Some(mapping) = &self.options.mapping else {
            let move_in = |share: f64, low: f64, high: f64, room: f64| {
                if share == 0.5 { 0.0 } else { (-low).max(0.0) - (high - room).max(0.0) }
            };
            return Vec2::new(
                move_in(shares.x, extent.x0, extent.x1, self.room.width),
                move_in(shares.y, extent.y0, extent.y1, self.room.height),
            );
        };
        // A slant or a bend takes the ink of unequal lines far from the middle of their frame.
        let middle = if mapping.deforms { extent.center() } else { placement.frame.center() };
        let align = |share: f64, low: f64, high: f64, room: f64, middle: f64| {
            if share == 0.5 { room / 2.0 - middle } else { (room - (high - low)) * share - low }
        };
        Vec2::new(
            align(shares.x, extent.x0, extent.x1, self.room.width, middle.x),
            align(shares.y, extent.y0, extent.y1, self.room.height, middle.y),
        )
    }
}
