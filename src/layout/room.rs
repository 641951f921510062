//! Fits text that stands on a point into its `room`, by shrinking it, wrapping it and moving it across its lines.
//!
//! ```text
//!   +------------------------------+      +------------------------------+
//!   |                              |      |   Longer words wrap, and     |
//!   |       Planned words          |  ->  |   keep the middle of the     |
//!   |             ^ at             |      |   planned ones               |
//!   +------------------------------+      +------------------------------+
//! ```
//!
//! The text is fitted twice: with only its typed line breaks, and wrapped. The larger result wins, but a design
//! for one line gives up that line only for a large gain. Lines never leave their point along their own direction.

use super::frame::{Frame, FrameContent};
use super::shrink::{SLACK, bisect};
use crate::error::{Error, ErrorKind, Result};
use crate::geometry::{Affine, Point, Rect, Size, Vec2, enclosing};
use crate::platform::require_full_module;
use crate::scene::Anchor;
use crate::text::{Align, Overflow, TextLayout, USUAL_LINE_HEIGHT, Writing};
use crate::tree::TextNode;
use crate::warning::{Warning, WarningKind};

/// Text that was planned as one line wraps only if it becomes this many times as large.
const MIN_GAIN_FOR_ONE_LINE: f64 = 1.4;
/// Other text wraps for any gain that can be seen.
const MIN_GAIN: f64 = 1.01;

/// One text's room. Lengths are pixels in *line space*, where x runs along the lines and y from each line to the
/// next. That is the parent's space for horizontal text.
pub(super) struct Room<'t> {
    text: &'t TextNode,
    /// This takes the parent's coordinates to line space.
    to_lines: Affine,
    area: Rect,
    /// The lines have this share of their length before their point.
    share_along: f64,
    /// The text moves this far along its lines, to reach a room that does not hold its point.
    move_along: f64,
    /// No line may be longer than this.
    line_length: f64,
    /// The number of lines that the point was chosen for, if the point lies on the first of them.
    planned_lines: usize,
    is_on_baseline: bool,
    min_size: f64,
    full_size: f64,
    slack: f64,
}

impl<'t> Room<'t> {
    pub fn new(
        area: Rect,
        text: &'t TextNode,
        planned_lines: usize,
        (point, anchor): (Point, Anchor),
        (min_size, full_size): (f64, f64),
        scale: f64,
    ) -> Self {
        let to_lines = match text.shaping.writing {
            Writing::Horizontal => Affine::IDENTITY,
            Writing::VerticalLr => Affine::new([0.0, 1.0, 1.0, 0.0, 0.0, 0.0]),
            _ => Affine::new([0.0, -1.0, 1.0, 0.0, 0.0, 0.0]),
        };
        let area = to_lines.transform_rect_bbox(area);
        let is_on_baseline =
            matches!(anchor, Anchor::BaselineLeft | Anchor::BaselineCenter | Anchor::BaselineRight);
        let unit = Rect::new(0.0, 0.0, 1.0, 1.0);
        let shares = anchor.on(unit, unit);
        let share_along = if is_on_baseline { shares.x } else { (to_lines * shares).x };

        let given = (to_lines * point).x;
        let length_at = |x: f64| {
            let by_start = if share_along > 0.0 { (x - area.x0) / share_along } else { f64::INFINITY };
            let by_end = if share_along < 1.0 { (area.x1 - x) / (1.0 - share_along) } else { f64::INFINITY };
            by_start.min(by_end)
        };
        let slack = SLACK * scale;
        let holds_point = (area.x0 - slack..=area.x1 + slack).contains(&given) && length_at(given) > 0.0;
        let x = if holds_point { given } else { area.x0 + share_along * area.width() };
        Self {
            text,
            to_lines,
            area,
            share_along,
            move_along: x - given,
            line_length: length_at(x),
            planned_lines,
            is_on_baseline,
            min_size,
            full_size,
            slack,
        }
    }

    /// Returns the largest text that fits. `lay_out` sets the text on its point at a size, wrapped in a box if
    /// it is given one.
    pub fn fit<'a>(&self, lay_out: impl Fn(f64, Option<Rect>) -> Result<Frame<'a>>) -> Result<Frame<'a>> {
        require_full_module("rooms")?;
        let largest = |min_size: f64, text_box: Option<Rect>| {
            let fitting = |size| match lay_out(size, text_box) {
                Err(error) if error.kind() == ErrorKind::Overflow => Ok(None),
                frame => Ok(Some(self.placed(frame?)).filter(|frame| self.holds(frame))),
            };
            match fitting(self.full_size)? {
                None => bisect(min_size, self.full_size, fitting),
                frame => Ok(frame),
            }
        };
        let unwrapped = largest(self.min_size, None)?;
        let min_gain = if self.planned_lines == 1 { MIN_GAIN_FOR_ONE_LINE } else { MIN_GAIN };
        let min_wrapped = unwrapped.as_ref().map_or(self.min_size, |frame| frame.em() * min_gain);
        let wrapped = if min_wrapped <= self.full_size {
            // The box limits only the length of the lines. Whether they are too deep is judged once they are placed.
            largest(min_wrapped, Some(self.text_box(2.0 * (self.area.height() + self.full_size))))?
        } else {
            None
        };
        match wrapped.or(unwrapped) {
            Some(frame) => Ok(frame),
            None => self.overflowing(lay_out(self.min_size, Some(self.text_box(self.area.height())))?),
        }
    }

    /// Returns a box for the longest lines, which is `depth` pixels across them.
    fn text_box(&self, depth: f64) -> Rect {
        self.to_lines.inverse().transform_rect_bbox(Size::new(self.line_length, depth).to_rect())
    }

    /// Takes the text at its smallest size, and warns or fails as `overflow` asks if even that does not fit.
    fn overflowing<'a>(&self, frame: Frame<'a>) -> Result<Frame<'a>> {
        let mut frame = self.placed(frame);
        let overflow = self.text.paragraph.overflow;
        if self.holds(&frame) || overflow == Overflow::Ellipsis {
            return Ok(frame);
        }
        let message = format!(
            "the text does not fit its room even at size {:.1}. Shorten it, enlarge the room, or lower min_size",
            self.min_size
        );
        if overflow == Overflow::Error {
            return Err(Error::new(ErrorKind::Overflow, message));
        }
        // Layout's own warning speaks of a box, which the user never gave.
        frame.warnings.retain(|warning| warning.kind() != WarningKind::Overflow);
        frame.warnings.push(Warning::new(WarningKind::Overflow, message));
        Ok(frame)
    }

    /// Moves the text across its lines: first to where the planned lines were, and then into the room.
    fn placed<'a>(&self, mut frame: Frame<'a>) -> Frame<'a> {
        let FrameContent::Text(_, layout) = &frame.content else { return frame };
        let to_plan = Vec2::new(self.move_along, self.move_to_plan(layout));
        let in_parent = |by: Vec2| (self.to_lines.inverse() * by.to_point()).to_vec2();
        frame.offset += in_parent(to_plan);
        if let Some(ink) = self.ink(&frame) {
            let above = self.area.y0 - ink.y0;
            let below = ink.y1 - self.area.y1;
            if above.max(below) > self.slack {
                frame.offset += in_parent(Vec2::new(0.0, above.max(0.0) - below.max(0.0)));
            }
        }
        frame
    }

    /// Returns how far the text must move across its lines to share its top, its middle or its bottom with the
    /// planned lines. Words that keep their size and need no more lines keep their baseline instead.
    fn move_to_plan(&self, layout: &TextLayout) -> f64 {
        let paragraph = &self.text.paragraph;
        let baselines: Vec<_> = layout.lines().map(|(_, start, _)| (self.to_lines * start).y).collect();
        let (Some(first), Some(last)) = (baselines.first(), baselines.last()) else { return 0.0 };
        let share = match self.text.shaping.writing {
            Writing::Horizontal => paragraph.valign.share(),
            Writing::VerticalLr => paragraph.align.unwrap_or(Align::Center).share(false),
            _ => 1.0 - paragraph.align.unwrap_or(Align::Center).share(true),
        };
        let growth = self.full_size / layout.size();
        let is_as_planned = growth <= 1.0 && baselines.len() <= self.planned_lines;
        // A smaller line stays on the baseline of whatever stands beside it, unless it is meant to be centred.
        let keeps_baseline = baselines.len() == 1 && self.planned_lines == 1 && share != 0.5;
        if !self.is_on_baseline || is_as_planned || keeps_baseline {
            return 0.0;
        }
        // These are distances from the first baseline, which the two sets of lines share before the move.
        let frame = self.to_lines.transform_rect_bbox(layout.frame());
        let (top, bottom) = (frame.y0 - first, frame.y1 - first);
        let pitch = paragraph.line_height.unwrap_or(USUAL_LINE_HEIGHT) * self.full_size
            + paragraph.paragraph_spacing.at(self.full_size);
        let planned_top = top * growth;
        let planned_bottom = (self.planned_lines - 1) as f64 * pitch + (frame.y1 - last) * growth;
        (planned_top - top) * (1.0 - share) + (planned_bottom - bottom) * share
    }

    /// Returns the bounds of the letters once they are warped.
    fn ink(&self, frame: &Frame<'_>) -> Option<Rect> {
        let FrameContent::Text(_, layout) = &frame.content else { return None };
        let map = frame.node.geometry.only_warp().map(frame.rect, frame.em(), frame.offset, None);
        let ink = enclosing(layout.letter_boxes().into_iter().map(|letter| map.bounds(letter)))?;
        Some(self.to_lines.transform_rect_bbox(ink))
    }

    /// Returns whether all of the text shows, with whole words, in the room. The side that the lines are set
    /// against does not count, because ink may cross that side at any size.
    fn holds(&self, frame: &Frame<'_>) -> bool {
        let is_whole = match &frame.content {
            FrameContent::Text(_, layout) => layout.is_whole(),
            _ => true,
        };
        let area = self.area.inflate(self.slack, self.slack);
        let is_inside = |ink: Rect| {
            (self.share_along == 0.0 || ink.x0 >= area.x0)
                && (self.share_along == 1.0 || ink.x1 <= area.x1)
                && ink.y0 >= area.y0
                && ink.y1 <= area.y1
        };
        is_whole && self.ink(frame).is_none_or(is_inside)
    }
}
