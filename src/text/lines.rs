//! Breaking paragraphs into lines at one size.

use std::ops::Range;

use super::breaks::Break;
use super::cluster::{Cluster, SOFT_HYPHEN};
use super::endings::Ending;
use super::options::{LayoutOptions, Wrap};
use super::shape::{Paragraph, Shaped};
use super::work::{LINE_WIDTH, Work};
use crate::keys::Dimension;

/// Balancing takes time by the square of this, and only titles need it.
const MAX_BALANCED: usize = 200;
/// Lengths that differ by less than this share count as equal, so that rounding decides no break.
pub(super) const ROUNDING: f64 = 1e-9;

#[derive(Clone)]
pub(super) struct Line {
    pub clusters: Range<usize>,
    pub ending: Option<Ending>,
    pub paragraph: usize,
}

/// For each paragraph, the clusters at which its lines may start, and then its end.
pub(super) type Stops = Vec<Vec<usize>>;

/// Running totals, so that any line's width takes two subtractions.
pub(super) struct Totals {
    /// Up to each cluster: the advances and letter spacing in em, and the letter spacing in pixels.
    sums: Vec<(f64, f64)>,
    has_pixels: bool,
}

impl Totals {
    pub fn new(shaped: &Shaped) -> Self {
        let running = shaped.clusters.iter().scan((0.0, 0.0), |sum, cluster| {
            let spacing = shaped.spacing_after(cluster);
            *sum = (sum.0 + cluster.advance + spacing.ems, sum.1 + spacing.pixels);
            Some(*sum)
        });
        let has_pixels = shaped.styles.iter().any(|style| style.letter_spacing.pixels != 0.0);
        Self { sums: [(0.0, 0.0)].into_iter().chain(running).collect(), has_pixels }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Breaker<'a> {
    pub shaped: &'a Shaped,
    pub options: &'a LayoutOptions,
    pub totals: &'a Totals,
    pub work: &'a Work<'a>,
    pub size: f64,
    /// Whether letter spacing in pixels counts. It does not while the size is only a unit.
    pub counts_pixels: bool,
    /// The width that lines have.
    pub room: f64,
}

impl Shaped {
    /// How far a line is set in, given its paragraph's `indent`.
    pub(super) fn indent_of(&self, line: &Line, indent: f64) -> f64 {
        let is_first = line.clusters.start == self.paragraphs[line.paragraph].clusters.start;
        if is_first { indent.max(0.0) } else { (-indent).max(0.0) }
    }

    pub(super) fn ending_of(&self, line: &Line) -> Option<&Cluster> {
        let (ending, last) = (line.ending?, self.clusters[line.clusters.clone()].last());
        self.endings.get(last.map_or(self.paragraphs[line.paragraph].ending_context, |last| last.ending_context), ending)
    }
}

impl Breaker<'_> {
    /// The paragraphs in lines that start at their `stops`.
    pub fn wrap(&self, stops: &[Vec<usize>], breaks: &[Break]) -> Vec<Line> {
        if self.options.wrap == Wrap::Balance { self.balanced(stops, breaks) } else { self.greedy(stops) }
    }

    /// The lines filled greedily, if [`Self::wrap`] depends on nothing but how many each paragraph then has.
    pub fn decided_by_count(&self, stops: &Stops) -> Option<Vec<Line>> {
        let is_balanced =
            self.options.wrap == Wrap::Balance && stops.iter().all(|stops| stops.len() <= MAX_BALANCED);
        let keeps_proportions = !self.totals.has_pixels && self.options.indent.pixels == 0.0;
        (is_balanced && keeps_proportions)
            .then(|| self.greedy(stops))
            .filter(|lines| self.widest(lines) <= self.room)
    }

    pub fn widest(&self, lines: &[Line]) -> f64 {
        lines.iter().map(|line| self.width(line)).fold(0.0, f64::max)
    }

    /// The line from one break to another.
    pub fn line(&self, paragraph: usize, start: usize, mut end: usize) -> Line {
        let (clusters, mut ending) = (&self.shaped.clusters, None);
        if end < self.shaped.paragraphs[paragraph].clusters.end {
            ending = self.shaped.text[..clusters[end].bytes.start]
                .ends_with(SOFT_HYPHEN)
                .then_some(Ending::Hyphen);
            while end > start && clusters[end - 1].blank {
                end -= 1;
            }
        }
        Line { clusters: start..end, ending, paragraph }
    }

    /// The width of box in which a line's ink stays, given how the line is aligned.
    pub fn width(&self, line: &Line) -> f64 {
        self.work.add(LINE_WIDTH);
        let Paragraph { right_to_left, .. } = self.shaped.paragraphs[line.paragraph];
        let (own, ending) = (&self.shaped.clusters[line.clusters.clone()], self.shaped.ending_of(line));
        let (Some(first), Some(last)) = (own.first().or(ending), ending.or(own.last())) else { return 0.0 };
        let (from, to) = (self.totals.sums[line.clusters.start], self.totals.sums[line.clusters.end]);
        let unused = if ending.is_none() { self.shaped.spacing_after(last) } else { Dimension::default() };
        let pixels = if self.counts_pixels { to.1 - from.1 - unused.pixels } else { 0.0 };
        let (leftmost, rightmost) = if right_to_left { (last, first) } else { (first, last) };
        // Only marks that run left to right are trimmed, and in another paragraph they are not at its ends.
        let trim = if right_to_left { [0.0; 2] } else { [leftmost.trim[0], rightmost.trim[1]] };
        let ems = to.0 - from.0 + ending.map_or(0.0, |ending| ending.advance) - trim[0] - trim[1];
        let indent =
            if self.counts_pixels { self.options.indent.at(self.size) } else { self.options.indent.ems };
        let advance = (ems - unused.ems) * self.size + pixels + self.shaped.indent_of(line, indent);
        // A cluster that runs the other way is not at the line's end, and a plate goes by advances.
        let ink = |cluster: &Cluster| {
            cluster
                .ink
                .filter(|_| (cluster.bidi_level % 2 == 1) == right_to_left && self.options.plates.is_empty())
        };
        let left = ink(leftmost).map_or(0.0, |ink| ink.x0 - trim[0]) * self.size;
        let right = ink(rightmost).map_or(0.0, |ink| rightmost.advance - trim[1] - ink.x1) * self.size;
        match self.options.share_along(right_to_left) {
            0.0 => advance - right - left.min(0.0),
            1.0 => advance - left - right.min(0.0),
            _ => advance - 2.0 * left.min(right),
        }
    }

    /// The stops between whole words.
    pub fn stops(&self, breaks: &[Break]) -> Stops {
        let ends = self
            .shaped
            .paragraphs
            .iter()
            .map(|Paragraph { clusters, .. }| vec![clusters.start, clusters.end]);
        self.opened(&ends.collect(), f64::NEG_INFINITY, |cluster| breaks[cluster] <= Break::Word)
    }

    /// `stops`, and also one before each cluster that `admits` passes, in the stretches wider than `widest`.
    pub fn opened(&self, stops: &Stops, widest: f64, admits: impl Fn(usize) -> bool) -> Stops {
        let of_paragraph = |(paragraph, stops): (usize, &Vec<usize>)| {
            let mut more = vec![stops[0]];
            for pair in stops.windows(2) {
                if self.options.wrap != Wrap::None
                    && self.width(&self.line(paragraph, pair[0], pair[1])) > widest
                {
                    more.extend((pair[0] + 1..pair[1]).filter(|&cluster| admits(cluster)));
                }
                more.push(pair[1]);
            }
            more
        };
        stops.iter().enumerate().map(of_paragraph).collect()
    }

    /// Each line as full as it can be, which also gives the fewest lines.
    pub fn greedy(&self, stops: &[Vec<usize>]) -> Vec<Line> {
        stops.iter().enumerate().flat_map(|(paragraph, stops)| self.fill(paragraph, stops)).collect()
    }

    fn fill(&self, paragraph: usize, stops: &[usize]) -> Vec<Line> {
        let (room, mut lines, mut from) = (self.room, Vec::new(), 0);
        while from + 1 < stops.len() {
            let line = |to: usize| self.line(paragraph, stops[from], stops[to]);
            let to = (from + 2..stops.len())
                .take_while(|&to| self.width(&line(to)) <= room)
                .last()
                .unwrap_or(from + 1);
            lines.push(line(to));
            from = to;
        }
        lines
    }

    /// The fewest lines; of those ways, the narrowest; and of those, the most even and natural. The choice
    /// does not depend on spare room, which is why a larger box never gives smaller text.
    fn balanced(&self, stops: &[Vec<usize>], breaks: &[Break]) -> Vec<Line> {
        let of_paragraph = |(paragraph, stops): (usize, &Vec<usize>)| {
            let filled = self.fill(paragraph, stops);
            if filled.len() < 2 || stops.len() > MAX_BALANCED || self.work.is_spent() {
                return filled;
            }
            let (narrowest, _) =
                self.best(paragraph, stops, breaks, self.room, |widest, width, _| widest.max(width));
            let unevenness = |sum: f64, width: f64, end: usize| {
                sum + width * width + breaks.get(end).map_or(0.0, |end| end.cost()) * narrowest * narrowest
            };
            self.best(paragraph, stops, breaks, (narrowest * (1.0 + ROUNDING)).min(self.room), unevenness).1
        };
        stops.iter().enumerate().flat_map(of_paragraph).collect()
    }

    /// Among the ways in `room` that split words least and then take the fewest lines, the one of least `cost(so_far, width, end)`.
    fn best(
        &self,
        paragraph: usize,
        stops: &[usize],
        breaks: &[Break],
        room: f64,
        cost: impl Fn(f64, f64, usize) -> f64,
    ) -> (f64, Vec<Line>) {
        // For each stop: the splits and lines up to it, their cost, and the stop before.
        let mut ways = vec![((0, 0), 0.0, 0)];
        for to in 1..stops.len() {
            let split = if to + 1 < stops.len() { breaks[stops[to]].split_weight() } else { 0 };
            let widths =
                (0..to).rev().map(|from| (from, self.width(&self.line(paragraph, stops[from], stops[to]))));
            let fitting = widths.take_while(|&(from, width)| width <= room || from + 1 == to);
            let options = fitting.map(|(from, width)| {
                let ((splits, lines), so_far, _) = ways[from];
                ((splits + split, lines + 1), cost(so_far, width, stops[to]), from)
            });
            // Costs that differ only by rounding count as equal, and then the upper line is the longer.
            let best =
                options.reduce(|a, b| if (b.0, b.1 + b.1.abs() * ROUNDING) < (a.0, a.1) { b } else { a });
            ways.extend(best);
        }
        let ends =
            std::iter::successors(Some(stops.len() - 1), |&to| Some(ways[to].2)).take_while(|&to| to > 0);
        let mut lines: Vec<_> = ends.map(|to| self.line(paragraph, stops[ways[to].2], stops[to])).collect();
        lines.reverse();
        (ways[stops.len() - 1].1, lines)
    }

    /// The line with an ellipsis, shortened by whole words if it has any to spare.
    pub fn cut(&self, line: &Line, breaks: &[Break]) -> Line {
        let Range { start, end } = line.clusters;
        let shortened = |mut end: usize| {
            let dangles = |cluster: &Cluster| {
                cluster.blank || ",.;:，。、；：（(《“".contains(&self.shaped.text[cluster.bytes.clone()])
            };
            while end > start && dangles(&self.shaped.clusters[end - 1]) {
                self.work.add(LINE_WIDTH);
                end -= 1;
            }
            Line { clusters: start..end, ending: Some(Ending::Ellipsis), paragraph: line.paragraph }
        };
        let room = self.room;
        let Some(longest) =
            (start..=end).rev().find(|&end| self.width(&shortened(end)) <= room || self.work.is_spent())
        else {
            return shortened(start);
        };
        let at_word = (start..=longest)
            .rev()
            .find(|&i| i == end || breaks[i] <= Break::Word || self.shaped.clusters[i].blank);
        shortened(at_word.filter(|&i| (i - start) * 3 >= (longest - start) * 2).unwrap_or(longest))
    }
}
