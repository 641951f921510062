//! Laying out at one size, and dealing with what does not fit.

use super::breaks::Break;
use super::fit::Fitter;
use super::lines::Line;
use super::options::Overflow;
use super::place::Placement;
use crate::geometry::Size;

/// Overflow of less than this many pixels is not worth a word.
const SLACK: f64 = 0.5;

impl Fitter<'_> {
    /// Lays out at one size, and says what is wrong with the result. `fitted` text keeps its strokes in the box.
    pub fn at_size(&self, size: f64, fitted: bool) -> (Placement, Option<String>) {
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
