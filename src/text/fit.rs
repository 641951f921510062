//! Choosing size and line breaks together, and dealing with what does not fit.

use super::breaks::{Break, breaks};
use super::lines::{Breaker, Ending, Line, Totals};
use super::options::{LayoutOptions, Overflow, Wrap};
use super::place::Placement;
use super::shape::Shaped;
use crate::error::{Error, ErrorKind, Result};
use crate::geometry::{Point, Rect, Size, Vec2};
use crate::warning::{Warning, WarningKind};

/// Overflow of less than this many pixels is not worth a word.
const SLACK: f64 = 0.5;

#[derive(Clone, Copy)]
pub(crate) enum Sizing {
    Fixed(f64),
    Fit { least: f64, most: f64 },
}

/// Text that has been laid out.
pub(crate) struct TextLayout {
    pub(super) shaped: Shaped,
    pub(super) options: LayoutOptions,
    pub(super) placement: Placement,
}

struct Fitter<'a> {
    shaped: &'a Shaped,
    options: &'a LayoutOptions,
    totals: Totals,
    breaks: Vec<Break>,
}

impl TextLayout {
    pub fn new(mut shaped: Shaped, options: LayoutOptions, sizing: Sizing) -> Result<Self> {
        let breaks =
            if options.room.is_some() { breaks(&shaped) } else { vec![Break::Never; shaped.clusters.len()] };
        let fitter = Fitter { shaped: &shaped, options: &options, totals: Totals::new(&shaped), breaks };
        let (placement, problem) = match (sizing, options.room) {
            (Sizing::Fit { least, most }, Some(room))
                if shaped.clusters.iter().any(|cluster| cluster.ink.is_some()) =>
            {
                fitter
                    .largest(least, most, room)
                    .map_or_else(|| fitter.at_size(least, true), |placement| (placement, None))
            }
            (Sizing::Fixed(size) | Sizing::Fit { least: size, .. }, _) => fitter.at_size(size, false),
        };
        if let Some(problem) = problem {
            let (smaller, size) =
                (if matches!(sizing, Sizing::Fit { .. }) { "min_size" } else { "size" }, placement.size);
            let message = format!(
                "the text does not fit at size {size}: {problem}. Shorten it, enlarge the box, lower {smaller}, or set overflow to \"ellipsis\""
            );
            if options.overflow == Overflow::Error {
                return Err(Error::new(ErrorKind::Overflow, message));
            }
            let cut = "the text does not fit, and is cut with an ellipsis";
            let is_cut = placement.rows.iter().any(|row| row.line.ending == Some(Ending::Ellipsis));
            shaped.warnings.push(Warning::new(
                WarningKind::Overflow,
                if is_cut { format!("{cut}, but {problem}") } else { message },
            ));
        }
        Ok(Self { shaped, options, placement })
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

    /// Around the letters and their plates.
    pub fn ink_and_plates(&self) -> Option<Rect> {
        let plates = self.placement.plates(&self.shaped, &self.options);
        crate::geometry::enclosing(
            plates.iter().filter_map(|(_, bar)| self.placement.outline(bar).bounds()).chain(self.ink()),
        )
    }

    pub fn warnings(&self) -> &[Warning] {
        &self.shaped.warnings
    }

    /// Each line's text, the left end of its baseline, and its width.
    pub fn lines(&self) -> impl Iterator<Item = (String, Point, f64)> {
        self.placement.rows.iter().map(|row| {
            let clusters = &self.shaped.clusters[row.line.clusters.clone()];
            let own = clusters
                .first()
                .zip(clusters.last())
                .map_or("", |(first, last)| &self.shaped.text[first.bytes.start..last.bytes.end]);
            let ending = row.line.ending.map_or("", |ending| ["-", "…"][ending as usize]);
            (
                own.replace(super::shape::SOFT_HYPHEN, "") + ending,
                Point::new(row.x, row.baseline) + self.placement.offset,
                row.width,
            )
        })
    }

    /// The families that draw something, in order of first use.
    pub fn fonts(&self) -> Vec<String> {
        let mut families: Vec<String> = Vec::new();
        for cluster in
            self.placement.rows.iter().flat_map(|row| &self.shaped.clusters[row.line.clusters.clone()])
        {
            if cluster.ink.is_some() && !families.contains(&cluster.face.family) {
                families.push(cluster.face.family.clone());
            }
        }
        families
    }
}

impl Fitter<'_> {
    fn breaker(&self, size: f64) -> Breaker<'_> {
        Breaker { shaped: self.shaped, options: self.options, totals: &self.totals, size }
    }

    fn wrapped(&self, breaker: &Breaker<'_>, stops: &[Vec<usize>]) -> Vec<Line> {
        if self.options.wrap == Wrap::Balance {
            breaker.balanced(stops, &self.breaks)
        } else {
            breaker.greedy(stops)
        }
    }

    fn place(&self, lines: &[Line], size: f64) -> Placement {
        Placement::new(self.shaped, self.options, lines, size)
    }

    /// Bisects the bits of an f32, so that the size prints exactly and doubles exactly with the scene.
    fn largest(&self, least: f64, most: f64, room: Size) -> Option<Placement> {
        let smallest = self.breaker(least);
        let stops = smallest.stops(&self.breaks, Break::Awkward, smallest.room());
        let attempt = |bits: u32| self.attempt(f32::from_bits(bits).into(), &stops, room);
        let (mut fitting, mut too_large) = ((least as f32).to_bits(), (most as f32).to_bits() + 1);
        let mut best = attempt(fitting)?;
        while too_large - fitting > 1 {
            let middle = fitting.midpoint(too_large);
            match attempt(middle) {
                Some(placement) => (fitting, best) = (middle, placement),
                None => too_large = middle,
            }
        }
        Some(best)
    }

    fn attempt(&self, size: f64, stops: &[Vec<usize>], room: Size) -> Option<Placement> {
        let breaker = self.breaker(size);
        let lines = self.wrapped(&breaker, stops);
        if lines.len() > self.options.max_lines {
            return None;
        }
        let placement = self.nudged(self.place(&lines, size), room);
        let inside =
            placement.extent.is_none_or(|extent| room.to_rect().inflate(1e-6, 1e-6).contains_rect(extent));
        inside.then_some(placement)
    }

    /// Text set against a side of the box would poke out of it at any size, so it is moved in. Centred text
    /// stays where it is.
    fn nudged(&self, mut placement: Placement, room: Size) -> Placement {
        let Some(extent) = placement.extent else { return placement };
        let inwards = |share: f64, low: f64, high: f64, room: f64| {
            if share == 0.5 { 0.0 } else { (-low).max(0.0) - (high - room).max(0.0) }
        };
        let across = self.options.align.share(self.shaped.paragraphs[0].right_to_left);
        placement.shift(Vec2::new(
            inwards(across, extent.x0, extent.x1, room.width),
            inwards(self.options.valign.share(), extent.y0, extent.y1, room.height),
        ));
        placement
    }

    /// Lays out at one size, and says what is wrong with the result. `fitted` text keeps its strokes in the box.
    fn at_size(&self, size: f64, fitted: bool) -> (Placement, Option<String>) {
        let (breaker, room) =
            (self.breaker(size), self.options.room.unwrap_or(Size::new(f64::INFINITY, f64::INFINITY)));
        let cuts = self.options.overflow == Overflow::Ellipsis;
        let settle = |lines: &[Line]| {
            if fitted { self.nudged(self.place(lines, size), room) } else { self.place(lines, size) }
        };
        let measured = |placement: &Placement| {
            if fitted || cuts { placement.extent } else { placement.ink }.unwrap_or_default()
        };
        let width = if fitted { breaker.room() } else { room.width } + SLACK;
        let stops = breaker.stops(&self.breaks, if cuts { Break::Awkward } else { Break::Forced }, width);
        let mut lines = self.wrapped(&breaker, &stops);

        let too_tall = |placement: &Placement| {
            let centred = cuts && self.options.valign.share() == 0.5 && self.options.room.is_some();
            let ink = measured(placement);
            ink.height() > room.height + SLACK
                || (centred && (ink.y0 < -SLACK || ink.y1 > room.height + SLACK))
        };
        if cuts {
            if lines.len() > self.options.max_lines || too_tall(&settle(&lines)) {
                lines = breaker.greedy(&stops);
                let counts: Vec<_> = (1..=lines.len().min(self.options.max_lines)).collect();
                let kept = counts.partition_point(|&count| !too_tall(&settle(&lines[..count]))).max(1);
                if kept < lines.len() {
                    lines.truncate(kept);
                    lines[kept - 1] = breaker.cut(&lines[kept - 1], &self.breaks);
                }
            }
            lines
                .iter_mut()
                .filter(|line| breaker.width(line) > width)
                .for_each(|line| *line = breaker.cut(line, &self.breaks));
        }
        let placement = settle(&lines);
        let ink = if fitted { placement.extent } else { placement.ink }.unwrap_or_default();
        let splits =
            |line: &Line| !line.clusters.is_empty() && self.breaks[line.clusters.start] == Break::Forced;
        let problem = if lines.len() > self.options.max_lines {
            Some(format!("it takes {} lines, and max_lines is {}", lines.len(), self.options.max_lines))
        } else if ink.width() > room.width + SLACK || ink.height() > room.height + SLACK {
            Some(format!(
                "it takes {:.0} × {:.0} px, and the box is {:.0} × {:.0}",
                ink.width(),
                ink.height(),
                room.width,
                room.height
            ))
        } else {
            lines.iter().any(splits).then(|| "a word is wider than the box, and is split".to_owned())
        };
        (placement, problem)
    }
}
