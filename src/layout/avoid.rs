//! Moves a text or a group to the clearing of its box in which its text is largest.
//!
//! A matte's outline leaves dozens of clearings, and each takes a whole layout to try. So the search is by branch and
//! bound. Text that has the size s in one clearing has at most k · s in another whose sides are at most k times as long.
//! The clearing with the highest such bound is tried next, until no bound beats the best size so far.

use super::clearings::clearings;
use super::frame::{Frame, FrameContent};
use super::layer::{Container, Layout};
use crate::budget::rates;
use crate::error::{Error, ErrorKind, Result};
use crate::geometry::{Rect, enclosing};
use crate::platform::require_full_module;
use crate::text::Sizing;
use crate::tree::Node;
use crate::warning::{Warning, WarningKind};

/// A layer stays this far from a subject, as a share of the side of a square that has the area of the layer's box.
const CLEARANCE: f64 = 0.025;
/// A clearing is of no use if the text there is smaller than both this share of that side, and the second share of the
/// size that the text has in the whole box.
const MIN_SIZE_SHARE: f64 = 0.06;
const MIN_SHRINKAGE: f64 = 0.5;
/// A clearing is worth trying only if it may make the text this many times as large.
const MIN_GAIN: f64 = 1.03;
const MAX_TRIALS: usize = 10;
/// No text's size is more than this multiple of its box's shorter side, since letters are at least half an em tall.
const MAX_SIZE_PER_SIDE: f64 = 2.0;
/// If no clearing is of use, the layer may cover the first of these shares of each subject that gives it room, from the foot
/// up. The first spares the mouth in a close-up, and the last the head of a bust.
const COVERED_SHARES: [f64; 2] = [0.25, 0.45];

/// The search for one layer's place.
struct Search<'a, 'l> {
    layout: &'l Layout<'l>,
    node: &'a Node,
    container: &'l Container,
    area: Rect,
    /// The layer stays this many pixels from a subject.
    clearance: f64,
    /// The text has this many pixels to the em in the whole box.
    full_size: f64,
    /// Smaller text is of no use.
    min_size: f64,
}

impl Layout<'_> {
    /// Lays out a layer that has `avoid`. If the layer is clear of the subjects as it is, it stays there.
    pub(super) fn avoiding<'a>(&self, node: &'a Node, container: &Container) -> Result<Frame<'a>> {
        require_full_module("subjects")?;
        let subjects = &self.obstacles.subjects;
        if let Some(advice) = self.obstacles.unplaced.filter(|_| subjects.is_empty()) {
            return Err(Error::invalid(advice).under("avoid"));
        }
        let whole = self.frame_as_offered(node, container)?;
        let (Some(area), Some(extent)) = (node.place.area(container.text_box), whole.extent()) else {
            return Ok(whole);
        };
        let parts = subjects.concat();
        self.budget.meter(rates::SUBJECT_PART * parts.len(), "avoiding subjects")?;
        let side = area.area().sqrt();
        let clearance = CLEARANCE * side;
        if !parts.iter().any(|part| part.inflate(clearance, clearance).overlaps(extent)) {
            return Ok(whole);
        }

        let full_size = text_size(&whole);
        let min_size = (MIN_SIZE_SHARE * side).min(MIN_SHRINKAGE * full_size);
        let search = Search { layout: self, node, container, area, clearance, full_size, min_size };
        if let Some(frame) = search.best_clear_of(&parts)? {
            return Ok(frame);
        }
        let mut frame = whole;
        for covered in COVERED_SHARES {
            let heads: Vec<_> = subjects.iter().flat_map(|parts| upper_parts(parts, covered)).collect();
            if let Some(lower) = search.best_clear_of(&heads)? {
                frame = lower;
                break;
            }
        }
        frame.warnings.push(Warning::new(
            WarningKind::Subject,
            "no usable part of the box is clear of the subject, so the layer lies on it. Enlarge the box, or shorten the text",
        ));
        Ok(frame)
    }
}

impl<'a> Search<'a, '_> {
    /// Returns the layer in its best clearing among these obstacles, if any clearing is of use.
    fn best_clear_of(&self, obstacles: &[Rect]) -> Result<Option<Frame<'a>>> {
        self.layout.budget.meter(rates::CLEARING_SEARCH, "avoiding subjects")?;
        let obstacles = obstacles.iter().map(|part| part.inflate(self.clearance, self.clearance));
        // Each clearing that has not been tried comes with the bound on its text's size.
        let mut waiting: Vec<_> = clearings(self.area, obstacles)
            .into_iter()
            .map(|room| (room, self.full_size.min(MAX_SIZE_PER_SIDE * room.size().min_side())))
            .collect();
        let mut best = None;
        let mut size_to_beat = self.min_size;
        for trial in 0..MAX_TRIALS {
            // The largest clearing goes first, and so wins if the text has the same size in several.
            let promise = |&(room, bound): &(Rect, f64)| (if trial == 0 { 0.0 } else { bound }, room.area());
            waiting.retain(|&(_, bound)| bound >= size_to_beat);
            let next = waiting.iter().copied().reduce(|a, b| if promise(&b) > promise(&a) { b } else { a });
            let Some((room, _)) = next else { break };
            waiting.retain(|&(other, _)| other != room);
            let Some(frame) = self.laid_out_in(room)? else { continue };
            // Text that overflows would have to be smaller still, so its size gives bounds too.
            let size = text_size(&frame);
            for (other, bound) in &mut waiting {
                *bound = bound.min(size * (other.width() / room.width()).max(other.height() / room.height()));
            }
            if size >= size_to_beat && !frame.overflows() && overhang(&frame, room) <= self.clearance {
                size_to_beat = size * MIN_GAIN;
                best = Some(frame);
            }
        }
        Ok(best)
    }

    /// Lays the layer out in a clearing. There is no result if the layer overflows and has asked for an error then.
    fn laid_out_in(&self, room: Rect) -> Result<Option<Frame<'a>>> {
        let lay_out =
            |part: Rect| match self.layout.frame_as_offered(self.node, &self.container.narrowed_to(part)) {
                Err(error) if error.kind() == ErrorKind::Overflow => Ok(None),
                frame => frame.map(Some),
            };
        let Some(frame) = lay_out(room)? else { return Ok(None) };
        // A turned layer leaves its box at the corners, and is laid out again in a box that is smaller by as much.
        let inset = overhang(&frame, room);
        if frame.overflows() || inset <= self.clearance / 2.0 || 2.0 * inset >= room.size().min_side() {
            return Ok(Some(frame));
        }
        lay_out(room.inflate(-inset, -inset))
    }
}

/// Returns the most pixels by which a layer passes any side of `room`.
fn overhang(frame: &Frame<'_>, room: Rect) -> f64 {
    let beyond = frame.extent().unwrap_or(room) - room;
    beyond.x0.max(beyond.y0).max(beyond.x1).max(beyond.y1)
}

/// Returns the size of the largest fitted text in a layer, in pixels to the em. A layer with none counts as 1.
fn text_size(frame: &Frame<'_>) -> f64 {
    largest_fitted(frame).unwrap_or(1.0)
}

fn largest_fitted(frame: &Frame<'_>) -> Option<f64> {
    match &frame.content {
        FrameContent::Text(text, layout) if matches!(text.sizing, Sizing::Fit { .. }) => {
            layout.ink().map(|_| layout.size())
        }
        FrameContent::Group(layers, _) => layers.iter().filter_map(largest_fitted).reduce(f64::max),
        _ => None,
    }
}

/// Returns the parts of a subject that lie above the `covered` share of its height.
fn upper_parts(parts: &[Rect], covered: f64) -> impl Iterator<Item = Rect> {
    let bounds = enclosing(parts.iter().copied()).unwrap_or_default();
    let upper = Rect { y1: bounds.y1 - covered * bounds.height(), ..bounds };
    parts.iter().map(move |part| part.intersect(upper)).filter(|part| !part.is_zero_area())
}
