//! Setting a group's layers one after another.
//!
//! All is written for a vertical stack, with x across it and y along it. `Stacker::turned` converts.

use super::frame::Frame;
use super::layer::{Container, Layout};
use super::row::RowMetrics;
use super::stacked::{SLACK, has_max_size, is_flexible, is_text, overflow, shift};
use super::wrap::Flow;
use crate::error::{ErrorKind, Result, Under};
use crate::geometry::{Rect, Size, Vec2};
use crate::keys::{Em, Resolve};
use crate::scene::{Gap, Stack};
use crate::text::Valign;
use crate::tree::{Node, Place, StackNode};
use crate::warning::{Warning, WarningKind};

/// Before `scale`: what an automatic gap keeps between layers that would otherwise take all the room.
const LEAST_AUTOMATIC_GAP: f64 = 24.0;
/// A layer could use more room if this much more makes it grow.
const PROBE: f64 = 1.02;

struct Stacker<'a, 'l> {
    layout: &'l Layout<'l>,
    keys: &'l StackNode,
    gap: f64,
    area: Option<Rect>,
    /// Each with its index, in the order in which they were laid out.
    frames: Vec<(usize, Frame<'a>)>,
    /// By those frames, with a gap after each.
    used: f64,
}

impl Layout<'_> {
    /// A layer's own box gives it only a size here. The warning is about the stack itself.
    pub(super) fn stack<'a>(
        &self,
        keys: &StackNode,
        layers: &'a [Node],
        area: Option<Rect>,
    ) -> Result<(Vec<Frame<'a>>, Option<Warning>)> {
        let gap = match keys.gap {
            Gap::Fixed(gap) => {
                gap.resolve(Em::new(area.map(|area| area.height()), self.limits)).under("gap")?
            }
            Gap::Auto if keys.direction == Stack::Wrap || layers.iter().any(is_flexible) => {
                LEAST_AUTOMATIC_GAP * self.scale
            }
            Gap::Auto => 0.0,
        };
        if let (Stack::Wrap, Some(area)) = (keys.direction, area) {
            return Flow { layout: self, keys, gap, area }.lay_out(layers);
        }
        let mut stacker = Stacker { layout: self, keys, gap, area, frames: Vec::new(), used: 0.0 };
        let mut layers: Vec<_> = layers.iter().enumerate().collect();
        // Text with a `max_size` goes before text without, since it may leave some of its share.
        layers.sort_by_key(|(_, node)| !has_max_size(node));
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
    fn turned(&self, v: Vec2) -> Vec2 {
        if self.keys.direction == Stack::Vertical { v } else { Vec2::new(v.y, v.x) }
    }

    fn room(&self) -> Option<Vec2> {
        self.area.map(|area| self.turned(area.size().to_vec2()))
    }

    /// The length that each of `count` more layers would get.
    fn share(&self, count: usize) -> f64 {
        let count = count as f64;
        (self.room().unwrap_or_default().y - self.used - self.gap * (count - 1.0)) / count
    }

    fn length(&self, frame: &Frame<'_>) -> Option<f64> {
        frame.extent().map(|extent| self.turned(extent.size().to_vec2()).y)
    }

    fn lay_out(&self, node: &'a Node, length: f64) -> Result<Frame<'a>> {
        let least = Size::new(1.0, 1.0) * self.layout.scale;
        let slot = |room: Vec2| self.turned(Vec2::new(room.x, length)).to_size().max(least).to_rect();
        let container = Container { align: self.keys.align, ..Container::of(self.room().map(slot)) };
        self.layout.frame(node, &container).map_err(|error| match self.area {
            Some(area) if error.kind() == ErrorKind::Overflow && node.place == Place::Inherited => error
                .adding(&format!(
                    ". That box is its share of a stack of {:.0} × {:.0}",
                    area.width(),
                    area.height()
                )),
            _ => error,
        })
    }

    /// Text is fitted by its ink, but takes the room of its advances, which may be more.
    fn lay_out_within(&self, node: &'a Node, length: f64) -> Result<Frame<'a>> {
        let frame = self.lay_out(node, length)?;
        let slack = SLACK * self.layout.scale / 2.0;
        match self.length(&frame).filter(|&taken| length > 0.0 && taken > length + slack) {
            Some(taken) if frame.warnings.iter().all(|warning| warning.kind() != WarningKind::Overflow) => {
                self.lay_out(node, length * length / taken)
            }
            _ => Ok(frame),
        }
    }

    fn push(&mut self, index: usize, frame: Frame<'a>) {
        self.used += self.length(&frame).map_or(0.0, |length| length + self.gap);
        self.frames.push((index, frame));
    }

    /// Max-min fair shares: layers that cannot use an equal share go first, shortest first, and leave the rest
    /// to the others.
    fn divide_among(&mut self, mut waiting: Vec<(usize, &'a Node)>) -> Result<()> {
        while waiting.len() > 1 {
            let (share, mut content) = (self.share(waiting.len()), Vec::new());
            for &(index, node) in &waiting {
                content
                    .extend(self.if_content_with(node, share)?.map(|(length, frame)| (length, index, frame)));
            }
            if content.is_empty() {
                break;
            }
            // The longer half may still gain a line from what the shorter half leaves.
            content.sort_by(|a, b| a.0.total_cmp(&b.0));
            content.truncate(content.len().div_ceil(2));
            for (_, index, frame) in content {
                waiting.retain(|&(other, _)| other != index);
                self.push(index, frame);
            }
        }
        for (done, &(index, node)) in waiting.iter().enumerate() {
            self.push(index, self.lay_out_within(node, self.share(waiting.len() - done))?);
        }
        Ok(())
    }

    /// The layer's length and frame in `share`, if it fits there and a little more room would not enlarge it.
    fn if_content_with(&self, node: &'a Node, share: f64) -> Result<Option<(f64, Frame<'a>)>> {
        let fitting = |length: f64| match self.lay_out(node, length) {
            Err(error) if error.kind() == ErrorKind::Overflow => Ok(None),
            frame => frame.map(|frame| Some((self.length(&frame).unwrap_or(0.0), frame))),
        };
        let Some((length, frame)) = fitting(share)?.filter(|(length, _)| *length < share) else {
            return Ok(None);
        };
        let grows = fitting(share * PROBE)?.is_none_or(|(longer, _)| longer > length * (1.0 + 1e-4));
        Ok((!grows).then_some((length, frame)))
    }

    /// Moves each frame to its place, and warns if they do not fit.
    fn arrange(mut self) -> (Vec<Frame<'a>>, Option<Warning>) {
        self.frames.sort_by_key(|(index, _)| *index);
        let mut frames: Vec<_> = self.frames.drain(..).map(|(_, frame)| frame).collect();
        let sizes: Vec<_> = frames
            .iter()
            .filter_map(Frame::extent)
            .map(|extent| self.turned(extent.size().to_vec2()))
            .collect();
        let row = (self.keys.valign == Valign::Baseline).then(|| RowMetrics::of(&frames, Valign::Baseline));
        let breadth =
            row.map_or_else(|| sizes.iter().map(|size| size.x).fold(0.0, f64::max), RowMetrics::height);
        let length = self.used - self.gap;
        let room = self.room().unwrap_or(Vec2::new(breadth, length));
        let shares = self.turned(Vec2::new(self.keys.align.share(false), self.keys.valign.share()));
        let corner = self.area.map_or(Vec2::ZERO, |area| area.origin().to_vec2());
        let (mut along, gap) = self.keys.spaced(self.gap, room.y - length, sizes.len(), shares.y);
        for frame in &mut frames {
            let Some(extent) = frame.extent() else { continue };
            let (start, size) =
                (self.turned(extent.origin().to_vec2()), self.turned(extent.size().to_vec2()));
            // Text has aligned itself across the stack's box already.
            let aligned = self.keys.direction == Stack::Vertical
                && self.area.is_some()
                && is_text(frame, &|place| place == Place::Inherited);
            let across = match row {
                Some(row) => (room.x - breadth) * shares.x + row.drop(frame),
                None if aligned => 0.0,
                None => (room.x - size.x) * shares.x - start.x,
            };
            shift(frame, corner + self.turned(Vec2::new(across, along - start.y)), row.is_some());
            along += size.y + gap;
        }
        let way = if self.keys.direction == Stack::Vertical { "tall" } else { "wide" };
        let overfull = overflow(&mut frames, [length, room.y], way, self.layout.scale).or_else(|| {
            row.and_then(|_| overflow(&mut frames, [breadth, room.x], "tall", self.layout.scale))
        });
        (frames, overfull)
    }
}
