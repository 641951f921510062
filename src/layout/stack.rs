//! Sets a group's layers one after another, in a column or in a row.
//!
//! Rigid layers have a size of their own, and are laid out first. Flexible layers then divide the room that is left.
//! The code is written for a vertical stack, with x across the stack and y along it. `Stacker::turned` swaps the
//! axes for a horizontal stack.

use super::frame::Frame;
use super::layer::{Container, Layout};
use super::row::RowMetrics;
use super::stacked::{Arranged, SLACK, check_overflow, has_max_size, is_flexible, is_text, shift};
use super::wrap::Flow;
use crate::error::{ErrorKind, Result, Under};
use crate::geometry::{Insets, Rect, Size, Vec2};
use crate::keys::{Em, Resolve};
use crate::scene::{Gap, Stack};
use crate::sort::CompactSort;
use crate::text::Valign;
use crate::tree::{Node, Place, StackNode};

/// An automatic gap keeps this many of the scene's pixels between layers that would otherwise take all the room.
const MIN_AUTOMATIC_GAP: f64 = 24.0;
/// A layer could use more room if it grows when it is offered this multiple of its share.
const PROBE_FACTOR: f64 = 1.02;
/// A layer has grown if its length is more than this multiple of what it was. Less is rounding.
const MIN_GROWTH: f64 = 1.0 + 1e-4;

/// A stack that is being laid out.
struct Stacker<'a, 'l> {
    layout: &'l Layout<'l>,
    keys: &'l StackNode,
    gap: f64,
    /// A stack with no box takes the size of its layers.
    area: Option<Rect>,
    /// The frames are in the order in which they were laid out, each with its layer's index in the group.
    frames: Vec<(usize, Frame<'a>)>,
    /// Those frames take this length along the stack, with a gap after each.
    used: f64,
}

impl Layout<'_> {
    /// In a stack, a layer's own box gives it only a size, and no place.
    pub(super) fn stack<'a>(
        &self,
        keys: &StackNode,
        layers: &'a [Node],
        area: Option<Rect>,
    ) -> Result<Arranged<'a>> {
        let gap = match keys.gap {
            Gap::Fixed(gap) => {
                gap.resolve(Em::new(area.map(|area| area.height()), self.limits)).under("gap")?
            }
            Gap::Auto if keys.direction == Stack::Wrap || layers.iter().any(is_flexible) => {
                MIN_AUTOMATIC_GAP * self.scale
            }
            Gap::Auto => 0.0,
        };
        if let (Stack::Wrap, Some(area)) = (keys.direction, area) {
            return Flow { layout: self, keys, gap, area }.lay_out(layers);
        }
        let mut stacker = Stacker { layout: self, keys, gap, area, frames: Vec::new(), used: 0.0 };
        let mut layers: Vec<_> = layers.iter().enumerate().collect();
        // Text with a `max_size` goes before text without, since it may leave some of its share.
        layers.compact_sort_by_key(|(_, node)| !has_max_size(node));
        let (flexible, rigid): (Vec<_>, Vec<_>) =
            layers.into_iter().partition(|(_, node)| area.is_some() && is_flexible(node));
        for (index, node) in rigid {
            stacker.push(index, stacker.lay_out(node, stacker.share(1))?);
        }
        stacker.divide_among(flexible)?;
        Ok(stacker.arrange())
    }
}

impl<'a> Stacker<'a, '_> {
    /// Converts between the canvas's axes and the stack's, in either direction.
    fn turned(&self, v: Vec2) -> Vec2 {
        if self.keys.direction == Stack::Vertical { v } else { Vec2::new(v.y, v.x) }
    }

    /// Returns the size of the stack's box, across the stack and along it.
    fn room(&self) -> Option<Vec2> {
        self.area.map(|area| self.turned(area.size().to_vec2()))
    }

    /// Returns the length that each of `count` more layers would get.
    fn share(&self, count: usize) -> f64 {
        let count = count as f64;
        (self.room().unwrap_or_default().y - self.used - self.gap * (count - 1.0)) / count
    }

    /// Returns the room that a layer takes along the stack, with its strokes.
    fn length(&self, frame: &Frame<'_>) -> Option<f64> {
        frame.stroked_extent().map(|extent| self.turned(extent.size().to_vec2()).y)
    }

    /// Lays a layer out in a slot at the origin, which has this length and the stack's breadth.
    fn lay_out(&self, node: &'a Node, length: f64) -> Result<Frame<'a>> {
        let min_size = Size::new(1.0, 1.0) * self.layout.scale;
        let slot = |room: Vec2| self.turned(Vec2::new(room.x, length)).to_size().max(min_size).to_rect();
        let container = Container { align: self.keys.align, ..Container::of(self.room().map(slot)) };
        self.layout.stacked_frame(node, &container).map_err(|error| match self.area {
            Some(area) if error.kind() == ErrorKind::Overflow && node.place == Place::Inherited => error
                .adding(&format!(
                    ". That box is its share of a stack of {:.0} × {:.0}",
                    area.width(),
                    area.height()
                )),
            _ => error,
        })
    }

    /// Text is fitted by its ink, but takes the room of its advances, which may be more. A shape fills its slot, and
    /// its strokes lie outside that. Such a layer is laid out again in a slot that is shorter in proportion.
    fn lay_out_within(&self, node: &'a Node, length: f64) -> Result<Frame<'a>> {
        let excess = |frame: &Frame<'_>| {
            let excess = self.length(frame)? - length;
            (length > 0.0 && excess > SLACK * self.layout.scale / 2.0 && !frame.overflows()).then_some(excess)
        };
        let frame = self.lay_out(node, length)?;
        let Some(first) = excess(&frame) else { return Ok(frame) };
        let slot = length * length / (length + first);
        let frame = self.lay_out(node, slot)?;
        // Strokes in pixels do not shrink with the slot. One step of the secant method allows for that.
        match excess(&frame).filter(|&second| second < first && frame.strokes != Insets::ZERO) {
            Some(second) => self.lay_out(node, slot - second * (length - slot) / (first - second)),
            None => Ok(frame),
        }
    }

    fn push(&mut self, index: usize, frame: Frame<'a>) {
        self.used += self.length(&frame).map_or(0.0, |length| length + self.gap);
        self.frames.push((index, frame));
    }

    /// Divides the room by max-min fairness. Layers that cannot use an equal share go first, shortest first, and
    /// leave the rest of their share to the others.
    fn divide_among(&mut self, mut waiting: Vec<(usize, &'a Node)>) -> Result<()> {
        while waiting.len() > 1 {
            let share = self.share(waiting.len());
            let mut satisfied = Vec::new();
            for &(index, node) in &waiting {
                if let Some((length, frame)) = self.if_satisfied_by(node, share)? {
                    satisfied.push((length, index, frame));
                }
            }
            if satisfied.is_empty() {
                break;
            }
            // The longer half may still gain a line from what the shorter half leaves.
            satisfied.compact_sort_by(|a, b| a.0.total_cmp(&b.0));
            satisfied.truncate(satisfied.len().div_ceil(2));
            for (_, index, frame) in satisfied {
                waiting.retain(|&(other, _)| other != index);
                self.push(index, frame);
            }
        }
        for (done, &(index, node)) in waiting.iter().enumerate() {
            self.push(index, self.lay_out_within(node, self.share(waiting.len() - done))?);
        }
        Ok(())
    }

    /// Returns a layer's length and frame, if it fits in `share` and a little more room would not enlarge it.
    fn if_satisfied_by(&self, node: &'a Node, share: f64) -> Result<Option<(f64, Frame<'a>)>> {
        let fitting = |length: f64| match self.lay_out(node, length) {
            Err(error) if error.kind() == ErrorKind::Overflow => Ok(None),
            frame => frame.map(|frame| Some((self.length(&frame).unwrap_or(0.0), frame))),
        };
        let Some((length, frame)) = fitting(share)?.filter(|(length, _)| *length < share) else {
            return Ok(None);
        };
        let grows = fitting(share * PROBE_FACTOR)?.is_none_or(|(longer, _)| longer > length * MIN_GROWTH);
        Ok((!grows).then_some((length, frame)))
    }

    /// Moves each frame to its place, and warns if the frames do not fit.
    fn arrange(mut self) -> Arranged<'a> {
        self.frames.compact_sort_by_key(|(index, _)| *index);
        let mut frames: Vec<_> = self.frames.drain(..).map(|(_, frame)| frame).collect();
        let is_vertical = self.keys.direction == Stack::Vertical;
        let extents = frames.iter().filter_map(Frame::extent);
        let sizes: Vec<_> = extents.map(|extent| self.turned(extent.size().to_vec2())).collect();
        let on_baseline = (self.keys.valign == Valign::Baseline)
            .then(|| RowMetrics::of(&frames, Valign::Baseline, Frame::extent));
        let breadth = match on_baseline {
            Some(row) => row.height(),
            None => sizes.iter().map(|size| size.x).fold(0.0, f64::max),
        };
        let length = self.used - self.gap;
        let room = self.room().unwrap_or(Vec2::new(breadth, length));
        // On each axis, this share of the spare room goes in front of the layers.
        let shares = self.turned(Vec2::new(self.keys.align.share(false), self.keys.valign.share()));
        let corner = self.area.map_or(Vec2::ZERO, |area| area.origin().to_vec2());
        let (mut along, gap) = self.keys.spaced(self.gap, room.y - length, sizes.len(), shares.y);
        for frame in &mut frames {
            let Some((extent, stroked)) = frame.extent().zip(frame.stroked_extent()) else { continue };
            let start = self.turned(extent.origin().to_vec2());
            let size = self.turned(extent.size().to_vec2());
            // Text that took its slot for its box has aligned itself across the stack already.
            let is_aligned =
                is_vertical && self.area.is_some() && is_text(frame, &|place| place == Place::Inherited);
            let across = match on_baseline {
                Some(row) => (room.x - breadth) * shares.x + row.shift_down(frame),
                None if is_aligned => 0.0,
                None => (room.x - size.x) * shares.x - start.x,
            };
            // Strokes count only along the stack. Across it, the layers line up by their own edges.
            let forwards = along - self.turned(stroked.origin().to_vec2()).y;
            shift(frame, corner + self.turned(Vec2::new(across, forwards)), on_baseline.is_some());
            along += self.turned(stroked.size().to_vec2()).y + gap;
        }
        let adjective = if is_vertical { "tall" } else { "wide" };
        let mut overflow = check_overflow(&mut frames, [length, room.y], adjective, self.layout.scale);
        if overflow.is_none() && on_baseline.is_some() {
            overflow = check_overflow(&mut frames, [breadth, room.x], "tall", self.layout.scale);
        }
        Arranged { frames, overflow }
    }
}
