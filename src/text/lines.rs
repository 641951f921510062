//! Line breaking: cutting paragraphs into lines, at one size and for one width.
//!
//! [`super::breaks`] rates every place between two clusters. The caller picks from those the *stops* at which
//! lines may start, and this file chooses among the stops in one of two ways.
//!
//! ```text
//!     greedy                         balanced
//!     |The quick brown fox  |        |The quick brown      |
//!     |jumps                |        |fox jumps            |
//! ```
//!
//! Greedy breaking is first fit. Balanced breaking is a shortest path over the stops by dynamic programming,
//! as in Knuth and Plass's algorithm, and runs twice. Both passes first avoid splitting words, and then take
//! the fewest lines.
//!
//! 1. The first pass finds W, the least possible width of the widest line.
//! 2. The second pass keeps every line within W, and minimises Σ (width² + W² · the cost of the line's
//!    break). A sum of squares is least when the lines are even.
//!
//! The result depends on the room only through the number of lines, which is why a larger box never gives
//! smaller text.

use std::ops::Range;

use super::breaks::Break;
use super::choices::Wrap;
use super::cluster::{Cluster, SOFT_HYPHEN};
use super::endings::Ending;
use super::options::{LayoutOptions, Plate};
use super::shape::{Paragraph, Shaped};
use super::work::Work;
use crate::budget::rates;
use crate::keys::Dimension;

/// A paragraph with more stops than this is broken greedily. Balancing takes time by the square of the count,
/// and only titles need it.
pub(super) const MAX_BALANCED_STOPS: usize = 200;
/// Lengths that differ by less than this share count as equal, so that rounding decides no break.
pub(super) const ROUNDING: f64 = 1e-9;
/// These marks would look stranded before an ellipsis, and are dropped there.
const DROPPED_BEFORE_ELLIPSIS: &str = ",.;:，。、；：（(《“";

/// The contents of one line, which has no size or position yet.
#[derive(Clone)]
pub(super) struct Line {
    /// The indices of the line's clusters. Spaces at a wrap belong to no line.
    pub clusters: Range<usize>,
    /// The hyphen or ellipsis that layout adds after the clusters.
    pub ending: Option<Ending>,
    /// The index of the line's paragraph.
    pub paragraph: usize,
}

/// For each paragraph, the indices of the clusters at which its lines may start, and then the index of its end.
pub(super) type Stops = Vec<Vec<usize>>;

/// Prefix sums of the clusters' widths, so that measuring any line takes two subtractions.
pub(super) struct RunningWidths {
    /// The total of the advances and the letter spacing before each cluster, and then of the whole text.
    before: Vec<Dimension>,
    /// Whether any letter spacing is in pixels, and so does not scale with the size.
    has_pixels: bool,
}

impl RunningWidths {
    pub fn new(shaped: &Shaped) -> Self {
        let mut total = Dimension::default();
        let mut before = Vec::with_capacity(shaped.clusters.len() + 1);
        before.push(total);
        for cluster in &shaped.clusters {
            let spacing = shaped.spacing_after(cluster);
            total.ems = total.ems + cluster.advance + spacing.ems;
            total.pixels += spacing.pixels;
            before.push(total);
        }
        let has_pixels = shaped.styles.iter().any(|style| style.letter_spacing.pixels != 0.0);
        Self { before, has_pixels }
    }
}

/// Measures and breaks the lines of one text, at one size and for one width.
#[derive(Clone, Copy)]
pub(super) struct Breaker<'a> {
    pub shaped: &'a Shaped,
    pub options: &'a LayoutOptions,
    pub widths: &'a RunningWidths,
    pub work: &'a Work<'a>,
    /// The font size in pixels, or 1 to measure in em.
    pub size: f64,
    /// Whether spans' plates count, and letter spacing and indents in pixels. They cannot while measuring in em.
    pub counts_pixels: bool,
    /// The width that a line may have, in the same unit as the size.
    pub room: f64,
    /// This many pixels are free beyond each end of the room.
    pub margin: f64,
}

/// The best way that has been found to break a paragraph as far as one stop.
#[derive(Clone, Copy, Default)]
struct Route {
    /// The total [`Break::split_weight`] of its breaks.
    splits: u32,
    line_count: u32,
    cost: f64,
    /// The index of the stop at which its last line starts.
    previous_stop: usize,
}

impl Route {
    /// Compares by splits, then by lines, and then by cost. Costs that differ only by rounding count as equal.
    fn is_better_than(&self, other: &Self) -> bool {
        let cost = self.cost + self.cost.abs() * ROUNDING;
        (self.splits, self.line_count, cost) < (other.splits, other.line_count, other.cost)
    }
}

impl Shaped {
    /// Returns how far a line is set in. A positive `indent` sets in a paragraph's first line, and a negative
    /// one sets in the others.
    pub(super) fn indent_of(&self, line: &Line, indent: f64) -> f64 {
        let is_first = line.clusters.start == self.paragraphs[line.paragraph].clusters.start;
        if is_first { indent.max(0.0) } else { (-indent).max(0.0) }
    }

    /// Returns how many pixels the plates of a line's spans reach beyond the line's left end and its right end.
    /// The result is `None` at an end that no such plate passes.
    pub(super) fn plate_overhangs(
        &self,
        options: &LayoutOptions,
        line: &Line,
        size: f64,
    ) -> [Option<f64>; 2] {
        let padding = |plate: &Plate| options.padding(plate, size)[0];
        let max_padding = options.plates.iter().map(padding).fold(0.0, f64::max);
        let overhang = |inwards: &mut dyn Iterator<Item = &Cluster>| {
            let mut overhang: Option<f64> = None;
            let mut from_end = 0.0;
            for cluster in inwards {
                if from_end > max_padding {
                    break;
                }
                let plate = self.styles[cluster.style].plate.filter(|_| !cluster.blank);
                let reach = plate.map(|plate| padding(&options.plates[plate]) - from_end);
                if reach >= Some(0.0) && reach > overhang {
                    overhang = reach;
                }
                from_end += cluster.advance * size + self.spacing_after(cluster).at(size);
            }
            overhang
        };
        let clusters = || self.clusters[line.clusters.clone()].iter().chain(self.ending_of(line));
        let (start, end) = (overhang(&mut clusters()), overhang(&mut clusters().rev()));
        if self.paragraphs[line.paragraph].right_to_left { [end, start] } else { [start, end] }
    }

    /// Returns the shaped hyphen or ellipsis that ends a line, if the line has one.
    pub(super) fn ending_of(&self, line: &Line) -> Option<&Cluster> {
        let ending = line.ending?;
        let last = self.clusters[line.clusters.clone()].last();
        let context = last.map_or(self.paragraphs[line.paragraph].ending_context, |last| last.ending_context);
        self.endings.get(context, ending)
    }
}

impl Breaker<'_> {
    /// Breaks all the paragraphs at some of their `stops`, in the way that the options ask for.
    pub fn wrap(&self, stops: &[Vec<usize>], breaks: &[Break]) -> Vec<Line> {
        if self.options.wrap == Wrap::Balance { self.balanced(stops, breaks) } else { self.greedy(stops) }
    }

    /// Returns the greedy lines, if the result of [`Self::wrap`] depends on nothing but how many of them each
    /// paragraph has. That holds when every paragraph is balanced, all widths scale with the size, and no
    /// line is too long.
    pub fn greedy_if_count_decides(&self, stops: &Stops) -> Option<Vec<Line>> {
        let is_balanced =
            self.options.wrap == Wrap::Balance && stops.iter().all(|stops| stops.len() <= MAX_BALANCED_STOPS);
        let widths_scale =
            !self.widths.has_pixels && self.options.indent.pixels == 0.0 && !self.options.has_span_plates();
        if !is_balanced || !widths_scale {
            return None;
        }
        let lines = self.greedy(stops);
        (self.widest(&lines) <= self.room).then_some(lines)
    }

    /// Returns the width of the widest of these lines.
    pub fn widest(&self, lines: &[Line]) -> f64 {
        lines.iter().map(|line| self.width(line)).fold(0.0, f64::max)
    }

    /// Returns the line from the cluster `start` to just before the cluster `end`. A line that is wrapped
    /// loses its last spaces, and gains a hyphen if it ends at a soft hyphen.
    pub fn line(&self, paragraph: usize, start: usize, mut end: usize) -> Line {
        let clusters = &self.shaped.clusters;
        let mut ending = None;
        if end < self.shaped.paragraphs[paragraph].clusters.end {
            if self.shaped.text[..clusters[end].bytes.start].ends_with(SOFT_HYPHEN) {
                ending = Some(Ending::Hyphen);
            }
            while end > start && clusters[end - 1].blank {
                end -= 1;
            }
        }
        Line { clusters: start..end, ending, paragraph }
    }

    /// Returns the width of the narrowest box that holds a line's ink, given that the line is aligned by its
    /// advances.
    pub fn width(&self, line: &Line) -> f64 {
        self.work.add(rates::MEASURED_LINE.work);
        let Paragraph { right_to_left, .. } = self.shaped.paragraphs[line.paragraph];
        let clusters = &self.shaped.clusters[line.clusters.clone()];
        let ending = self.shaped.ending_of(line);
        let (Some(first), Some(last)) = (clusters.first().or(ending), ending.or(clusters.last())) else {
            return 0.0;
        };
        let (leftmost, rightmost) = if right_to_left { (last, first) } else { (first, last) };
        // Only marks that run left to right are trimmed, and in a right-to-left paragraph they are not at the
        // line's ends.
        let (left_trim, right_trim) =
            if right_to_left { (0.0, 0.0) } else { (leftmost.trim[0], rightmost.trim[1]) };

        // Add up the advances. No letter spacing follows the line's last cluster.
        let (from, to) = (self.widths.before[line.clusters.start], self.widths.before[line.clusters.end]);
        let last_spacing =
            if ending.is_none() { self.shaped.spacing_after(last) } else { Dimension::default() };
        let ems = to.ems - from.ems + ending.map_or(0.0, |ending| ending.advance) - left_trim - right_trim;
        let pixels = if self.counts_pixels { to.pixels - from.pixels - last_spacing.pixels } else { 0.0 };
        let indent =
            if self.counts_pixels { self.options.indent.at(self.size) } else { self.options.indent.ems };
        let advance = (ems - last_spacing.ems) * self.size + pixels + self.shaped.indent_of(line, indent);

        // Find the side bearings, which are negative where ink overhangs. They are ignored for a cluster that
        // runs against its paragraph, which is not drawn at the line's end, and for a line on a plate, which
        // goes by advances.
        let is_on_plate = self.options.plates.iter().any(|plate| plate.whole_lines);
        let ink = |cluster: &Cluster| {
            cluster.ink.filter(|_| cluster.is_right_to_left() == right_to_left && !is_on_plate)
        };
        let mut left = ink(leftmost).map_or(0.0, |ink| ink.x0 - left_trim) * self.size;
        let mut right = ink(rightmost).map_or(0.0, |ink| rightmost.advance - right_trim - ink.x1) * self.size;
        if self.counts_pixels && self.options.has_span_plates() {
            let overhangs = self.shaped.plate_overhangs(self.options, line, self.size);
            let [by_left, by_right] =
                overhangs.map(|reach| reach.map_or(f64::INFINITY, |reach| self.margin - reach));
            left = left.min(by_left);
            right = right.min(by_right);
        }
        // A bearing on the side that the line is set against stays as empty room. A centred line needs the
        // same room on both sides.
        match self.options.share_along(right_to_left) {
            0.0 => advance - right - left.min(0.0),
            1.0 => advance - left - right.min(0.0),
            _ => advance - 2.0 * left.min(right),
        }
    }

    /// Returns the stops between whole words.
    pub fn word_stops(&self, breaks: &[Break]) -> Stops {
        let ends = |paragraph: &Paragraph| vec![paragraph.clusters.start, paragraph.clusters.end];
        let paragraph_ends = self.shaped.paragraphs.iter().map(ends).collect();
        self.with_more_stops(&paragraph_ends, f64::NEG_INFINITY, |cluster| breaks[cluster] <= Break::Word)
    }

    /// Adds to `stops` within each stretch between two of them that is wider than `max_width`. Such a stretch
    /// gets a stop before each cluster for which `is_stop` is true.
    pub fn with_more_stops(&self, stops: &Stops, max_width: f64, is_stop: impl Fn(usize) -> bool) -> Stops {
        let of_paragraph = |(paragraph, stops): (usize, &Vec<usize>)| {
            let mut more = vec![stops[0]];
            for pair in stops.windows(2) {
                let (start, end) = (pair[0], pair[1]);
                if self.options.wrap != Wrap::None
                    && self.width(&self.line(paragraph, start, end)) > max_width
                {
                    more.extend((start + 1..end).filter(|&cluster| is_stop(cluster)));
                }
                more.push(end);
            }
            more
        };
        stops.iter().enumerate().map(of_paragraph).collect()
    }

    /// Makes each line as full as it can be, which also gives the fewest lines.
    pub fn greedy(&self, stops: &[Vec<usize>]) -> Vec<Line> {
        stops
            .iter()
            .enumerate()
            .flat_map(|(paragraph, stops)| self.greedy_paragraph(paragraph, stops))
            .collect()
    }

    fn greedy_paragraph(&self, paragraph: usize, stops: &[usize]) -> Vec<Line> {
        let mut lines = Vec::new();
        let mut from = 0;
        while from + 1 < stops.len() {
            let line_to = |to: usize| self.line(paragraph, stops[from], stops[to]);
            // A line always reaches the next stop, even if it is then too long.
            let mut to = from + 1;
            while to + 1 < stops.len() && self.width(&line_to(to + 1)) <= self.room {
                to += 1;
            }
            lines.push(line_to(to));
            from = to;
        }
        lines
    }

    fn balanced(&self, stops: &[Vec<usize>], breaks: &[Break]) -> Vec<Line> {
        let paragraphs = stops.iter().enumerate();
        paragraphs.flat_map(|(paragraph, stops)| self.balanced_paragraph(paragraph, stops, breaks)).collect()
    }

    /// Runs the two passes that the top of this file describes.
    fn balanced_paragraph(&self, paragraph: usize, stops: &[usize], breaks: &[Break]) -> Vec<Line> {
        let greedy = self.greedy_paragraph(paragraph, stops);
        if greedy.len() < 2 || stops.len() > MAX_BALANCED_STOPS || self.work.is_spent() {
            return greedy;
        }
        let widest_line = |widest: f64, width: f64, _: usize| widest.max(width);
        let (narrowest, _) = self.best_lines(paragraph, stops, breaks, self.room, widest_line);
        let unevenness = |sum: f64, width: f64, end: usize| {
            sum + width * width + breaks.get(end).map_or(0.0, |end| end.cost()) * narrowest * narrowest
        };
        let room = (narrowest * (1.0 + ROUNDING)).min(self.room);
        let (_, lines) = self.best_lines(paragraph, stops, breaks, room, unevenness);
        lines
    }

    /// Returns the cost and the lines of the best [`Route`] through a paragraph, with lines of at most
    /// `room`. `add_line(cost, width, end)` gives a route's cost once it gains a line of that width, which
    /// ends before the cluster `end`.
    fn best_lines(
        &self,
        paragraph: usize,
        stops: &[usize],
        breaks: &[Break],
        room: f64,
        add_line: impl Fn(f64, f64, usize) -> f64,
    ) -> (f64, Vec<Line>) {
        let last_stop = stops.len() - 1;
        let mut routes = vec![Route::default()];
        for to in 1..=last_stop {
            let split = if to < last_stop { breaks[stops[to]].split_weight() } else { 0 };
            let mut best: Option<Route> = None;
            // Short last lines are tried first, so that a tie leaves the upper line the longer.
            for from in (0..to).rev() {
                let width = self.width(&self.line(paragraph, stops[from], stops[to]));
                let is_allowed = width <= room || from + 1 == to;
                if !is_allowed {
                    break;
                }
                let route = Route {
                    splits: routes[from].splits + split,
                    line_count: routes[from].line_count + 1,
                    cost: add_line(routes[from].cost, width, stops[to]),
                    previous_stop: from,
                };
                if best.is_none_or(|best| route.is_better_than(&best)) {
                    best = Some(route);
                }
            }
            routes.extend(best);
        }

        let mut lines = Vec::new();
        let mut to = last_stop;
        while to > 0 {
            let from = routes[to].previous_stop;
            lines.push(self.line(paragraph, stops[from], stops[to]));
            to = from;
        }
        lines.reverse();
        (routes[last_stop].cost, lines)
    }

    /// Shortens a line until it fits with an ellipsis. The line is cut between words if that keeps at least
    /// two thirds of the clusters that would fit.
    pub fn cut(&self, line: &Line, breaks: &[Break]) -> Line {
        let Range { start, end } = line.clusters;
        let fits =
            |end: usize| self.width(&self.with_ellipsis(line, end)) <= self.room || self.work.is_spent();
        let may_end = |&index: &usize| index == end || !self.shaped.clusters[index].continues_base;
        let Some(longest) = (start..=end).rev().filter(may_end).find(|&end| fits(end)) else {
            return self.with_ellipsis(line, start);
        };
        let ends_word = |&index: &usize| {
            index == end || breaks[index] <= Break::Word || self.shaped.clusters[index].blank
        };
        let keeps_enough = |&index: &usize| (index - start) * 3 >= (longest - start) * 2;
        let at_word = (start..=longest).rev().filter(may_end).find(ends_word).filter(keeps_enough);
        self.with_ellipsis(line, at_word.unwrap_or(longest))
    }

    /// Returns a line as far as the cluster `end`, with an ellipsis in place of any last spaces and stranded marks.
    fn with_ellipsis(&self, line: &Line, mut end: usize) -> Line {
        let start = line.clusters.start;
        let is_dropped = |cluster: &Cluster| {
            cluster.blank || DROPPED_BEFORE_ELLIPSIS.contains(&self.shaped.text[cluster.bytes.clone()])
        };
        while end > start && is_dropped(&self.shaped.clusters[end - 1]) {
            self.work.add(rates::MEASURED_LINE.work);
            end -= 1;
        }
        Line { clusters: start..end, ending: Some(Ending::Ellipsis), paragraph: line.paragraph }
    }
}
