//! Choosing size and line breaks together.
//!
//! Text fits at a size if some wrapping of it, once placed and mapped, lies in the box. Fitted text and text of
//! a given size both take the first such wrapping, which is why the reported size gives the same lines.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;

use super::breaks::{Break, breaks};
use super::lines::{Breaker, Line, ROUNDING, Stops, Totals};
use super::options::LayoutOptions;
use super::place::Placement;
use super::shape::Shaped;
use super::sizes::Sizes;
use super::work::Work;
use crate::geometry::{Rect, Size, Vec2};

/// Text may leave its box by this many pixels, which is more than rounding can add.
const UNSEEN: f64 = 1e-6;

pub(super) struct Fitter<'a> {
    pub shaped: &'a Shaped,
    pub options: &'a LayoutOptions,
    pub work: &'a Work<'a>,
    pub breaks: Vec<Break>,
    /// The box, which may be endless.
    pub room: Size,
    totals: Totals,
    /// With whole words, and then with the hyphens of long words too, if there are any.
    tiers: Vec<Tier>,
}

/// The wrappings that some stops allow.
#[derive(Default)]
struct Tier {
    stops: Stops,
    /// See [`Fitter::candidates`].
    candidates: OnceCell<Vec<Vec<Line>>>,
    /// Balanced wrappings so far, by the paragraph of each line. Most sizes that are tried share a few.
    balanced: RefCell<BTreeMap<Vec<usize>, Vec<Line>>>,
}

impl Tier {
    fn wrap(&self, breaker: &Breaker<'_>, breaks: &[Break]) -> Vec<Line> {
        let Some(filled) = breaker.decided_by_count(&self.stops) else {
            return breaker.wrap(&self.stops, breaks);
        };
        let counts = filled.iter().map(|line| line.paragraph).collect();
        self.balanced.borrow_mut().entry(counts).or_insert_with(|| breaker.wrap(&self.stops, breaks)).clone()
    }
}

impl<'a> Fitter<'a> {
    pub fn new(shaped: &'a Shaped, options: &'a LayoutOptions, work: &'a Work<'a>) -> Self {
        let breaks =
            if options.may_break() { breaks(shaped) } else { vec![Break::Never; shaped.clusters.len()] };
        let (room, totals) = (options.room.unwrap_or(Size::INFINITY), Totals::new(shaped));
        let mut fitter = Self { shaped, options, work, breaks, room, totals, tiers: Vec::new() };
        let whole = fitter.in_em().stops(&fitter.breaks);
        let hyphenated = fitter.with_long_words_opened(&whole);
        let tiers = [whole].into_iter().chain(hyphenated);
        fitter.tiers = tiers.map(|stops| Tier { stops, ..Tier::default() }).collect();
        fitter
    }

    /// A word may break at its hyphens if keeping it whole could cost over a third of the size. The box has
    /// no say in this: if it had, a larger one could close a word and so give smaller text.
    fn with_long_words_opened(&self, whole: &Stops) -> Option<Stops> {
        /// In em. Lines as short as this are large enough already.
        const SHORT_LINE: f64 = 6.0;
        const MIN_GAIN: f64 = 1.5;
        if !self.breaks.contains(&Break::Hyphen) {
            return None;
        }
        let (breaker, at_hyphen) = (self.in_em(), |cluster: usize| self.breaks[cluster] == Break::Hyphen);
        let pieces = Breaker { room: 0.0, ..breaker }.greedy(&breaker.opened(whole, 0.0, at_hyphen));
        let longest = MIN_GAIN * breaker.widest(&pieces).max(SHORT_LINE);
        Some(breaker.opened(whole, longest, at_hyphen)).filter(|opened| opened != whole)
    }

    /// Breaks lines to the box, less what plates take of it, or effects that `reach` beyond the letters.
    pub fn breaker(&self, size: f64, reach: f64) -> Breaker<'_> {
        let paddings = self.options.plates.iter().map(|plate| self.options.padding(plate, size)[0]);
        let room = self.length() * (1.0 + ROUNDING) - 2.0 * paddings.fold(reach, f64::max);
        Breaker { size, counts_pixels: true, room, ..self.in_em() }
    }

    /// The box's side along the lines.
    pub fn length(&self) -> f64 {
        self.options.along_and_across(self.room.width, self.room.height).0
    }

    /// Breaks lines with no regard to the size or the box.
    fn in_em(&self) -> Breaker<'_> {
        let Self { shaped, options, totals, work, .. } = self;
        Breaker { shaped, options, totals, work, size: 1.0, counts_pixels: false, room: f64::INFINITY }
    }

    pub fn place(&self, lines: &[Line], size: f64) -> Placement {
        Placement::new(self.shaped, self.options, lines, size, self.work)
    }

    /// The text at the largest size at which it fits.
    pub fn largest(&self, least: f64, most: f64) -> Option<Placement> {
        let sizes = Sizes::new(least, most, self.options.scale);
        if self.options.equal_lines.is_some() {
            return self.largest_block(sizes).map(|placement| self.settled(placement));
        }
        let step = if self.options.is_mapped() {
            self.largest_mapped(sizes)
        } else {
            sizes.largest(|size| self.fitting(size).is_some())
        };
        sizes.printable(step?).find_map(|size| self.fitting(size)).map(|placement| self.settled(placement))
    }

    /// Of the wrappings into equally wide lines, the one that covers most. Lines that were typed are kept.
    fn largest_block(&self, sizes: Sizes) -> Option<Placement> {
        /// Fewer lines win unless more cover this much more.
        const BETTER: f64 = 1.001;
        let tried = if self.shaped.paragraphs.len() > 1 { 1 } else { usize::MAX };
        let blocks = self.narrowing(&self.tiers[0], self.in_em()).take(tried).filter_map(|lines| {
            let step = sizes.largest(|size| self.fits(&self.place(&lines, size)))?;
            sizes.printable(step).map(|size| self.place(&lines, size)).find(|block| self.fits(block))
        });
        blocks
            .reduce(|best, block| if block.frame.area() > BETTER * best.frame.area() { block } else { best })
    }

    /// The likeliest candidates go first, so that most of the others take one trial to rule out.
    fn largest_mapped(&self, mut sizes: Sizes) -> Option<u32> {
        let trial_size = self.room.min_side() / 4.0;
        let promise = |lines: &[Line]| {
            let extent = self.place(lines, trial_size).extent.unwrap_or_default();
            (self.room.width / extent.width()).min(self.room.height / extent.height())
        };
        let candidates = self.tiers.iter().flat_map(|tier| self.candidates(tier));
        let mut ranked: Vec<_> = candidates.map(|lines| (promise(lines), lines)).collect();
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut best = None;
        for (_, lines) in ranked {
            if let Some(step) = sizes.largest(|size| self.fits(&self.place(lines, size))) {
                (best, sizes) = (Some(step), sizes.above(step));
            }
        }
        best
    }

    /// The first wrapping that fits at this size, if any does.
    pub fn fitting(&self, size: f64) -> Option<Placement> {
        self.tiers.iter().find_map(|tier| self.fitting_in(tier, size))
    }

    /// The box's own wrapping comes before any other.
    fn fitting_in(&self, tier: &Tier, size: f64) -> Option<Placement> {
        for lines in self.narrowing(tier, self.breaker(size, self.options.reach(size))) {
            let placement = self.place(&lines, size);
            let overshoot = self.overshoot(&placement);
            if overshoot == Vec2::ZERO {
                return Some(placement);
            }
            // Shorter lines may yet fit if these only stick out sideways, which the breaker can misjudge, or
            // are only too tall because their ink would touch.
            if self.options.is_mapped()
                || self.options.along_and_across(overshoot.x, overshoot.y).1 > placement.extra_leading
            {
                break;
            }
        }
        let others = if self.options.is_mapped() { self.candidates(tier) } else { &[] };
        others.iter().map(|lines| self.place(lines, size)).find(|placement| self.fits(placement))
    }

    /// Every wrapping, from the fewest lines to the most. A mapping may favour any of them.
    fn candidates<'t>(&self, tier: &'t Tier) -> &'t [Vec<Line>] {
        tier.candidates.get_or_init(|| self.narrowing(tier, self.in_em()).collect())
    }

    /// The breaker's wrapping, and then ever narrower ones, while no line is too long and they are few enough.
    fn narrowing(&self, tier: &Tier, mut breaker: Breaker<'a>) -> impl Iterator<Item = Vec<Line>> {
        // Long text has too many wrappings to try, and they differ little.
        let is_long = tier.stops.iter().map(Vec::len).sum::<usize>() > 64;
        let narrower = if is_long { 0.9 } else { 1.0 - 1e3 * ROUNDING };
        let mut first = true;
        std::iter::from_fn(move || {
            if self.work.is_spent() {
                return None;
            }
            let lines = tier.wrap(&breaker, &self.breaks);
            let widest = breaker.widest(&lines);
            let is_new = std::mem::take(&mut first) || widest <= breaker.room && widest > 0.0;
            breaker.room = widest * narrower;
            (is_new && lines.len() <= self.options.max_lines).then_some(lines)
        })
    }

    pub fn fits(&self, placement: &Placement) -> bool {
        self.overshoot(placement) == Vec2::ZERO
    }

    /// How far the text would leave the box, across and down, once settled.
    fn overshoot(&self, placement: &Placement) -> Vec2 {
        let Some(extent) = placement.extent else { return Vec2::ZERO };
        let Rect { x0, y0, x1, y1 } = extent + self.correction(placement);
        let beyond = |low: f64, high: f64, room: f64| ((-low).max(high - room) - UNSEEN).max(0.0);
        Vec2::new(beyond(x0, x1, self.room.width), beyond(y0, y1, self.room.height))
    }

    /// Moves fitted text from where its frame is aligned to where it is drawn.
    pub fn settled(&self, mut placement: Placement) -> Placement {
        placement.shift(self.correction(&placement));
        placement
    }

    /// Text set against a side of the box would poke out of it at any size, so it is moved in. Centred text
    /// stays where it is. With a mapping, it is what the mapping makes of the text that is aligned.
    fn correction(&self, placement: &Placement) -> Vec2 {
        let Placement { frame, extent: Some(extent), .. } = *placement else { return Vec2::ZERO };
        // A slant or a bend takes the ink of unequal lines far from the middle of their frame.
        let mapped =
            self.options.mapping.as_ref().map(|mapping| if mapping.deforms { extent } else { frame });
        let along = |share: f64, low: f64, high: f64, room: f64, middle: Option<f64>| match middle {
            None if share == 0.5 => 0.0,
            None => (-low).max(0.0) - (high - room).max(0.0),
            Some(middle) if share == 0.5 => room / 2.0 - middle,
            Some(_) => (room - (high - low)) * share - low,
        };
        let (shares, middle) =
            (self.options.shares(self.shaped.paragraphs[0].right_to_left), mapped.map(|m| m.center()));
        Vec2::new(
            along(shares.x, extent.x0, extent.x1, self.room.width, middle.map(|middle| middle.x)),
            along(shares.y, extent.y0, extent.y1, self.room.height, middle.map(|middle| middle.y)),
        )
    }
}
