//! What every kind of stack needs to know of its layers.

use super::frame::{Frame, FrameContent};
use crate::geometry::{Vec2, denoised};
use crate::scene::Gap;
use crate::text::Sizing;
use crate::tree::{Content, Node, Place, ShapeNode, StackNode};
use crate::warning::{Warning, WarningKind};

/// Overflow of less than this many pixels, before `scale`, is not worth a word.
pub(super) const SLACK: f64 = 1.0;

/// Whether its size follows the box that it is given, so that it shares what room the other layers leave.
pub(super) fn is_flexible(node: &Node) -> bool {
    node.place == Place::Inherited
        && match &node.content {
            Content::Text(text) => {
                matches!(text.sizing, Sizing::Fit { .. })
                    && text.pieces.iter().any(|piece| !piece.text.trim().is_empty())
            }
            Content::StoredText { .. } => false,
            Content::Picture(picture) => picture.fills_box,
            Content::Shape(shape, _) => !matches!(shape, ShapeNode::Path { .. }),
            Content::Group(group) => group.layers.iter().any(is_flexible),
        }
}

pub(super) fn has_max_size(node: &Node) -> bool {
    match &node.content {
        Content::Text(text) => text.has_max_size,
        Content::Group(group) => group.stack.is_none() && group.layers.iter().all(has_max_size),
        _ => false,
    }
}

/// Whether it is text in a place that passes the test, or a plain group of nothing else.
pub(super) fn is_text(frame: &Frame<'_>, placed: &impl Fn(Place) -> bool) -> bool {
    placed(frame.node.place)
        && match (&frame.content, &frame.node.content) {
            (FrameContent::Group(frames, None), Content::Group(group)) => {
                group.stack.is_none() && frames.iter().all(|frame| is_text(frame, placed))
            }
            (content, _) => matches!(content, FrameContent::Text(..)),
        }
}

/// Drops the complaints of layers that the stack has squeezed.
fn forget_overflow(frame: &mut Frame<'_>) {
    if frame.node.place == Place::Inherited {
        frame.warnings.retain(|warning| warning.kind() != WarningKind::Overflow);
        if let FrameContent::Group(frames, _) = &mut frame.content {
            frames.iter_mut().for_each(forget_overflow);
        }
    }
}

/// The warning for layers that take `needed` of a stack's `room`, which stands for their own. `way` is "tall" or "wide".
pub(super) fn overflow(
    frames: &mut [Frame<'_>],
    [needed, room]: [f64; 2],
    way: &str,
    scale: f64,
) -> Option<Warning> {
    let has_text =
        frames.iter().any(|frame| frame.node.any(&|node| matches!(node.content, Content::Text(_))));
    if !has_text || needed <= room + SLACK * scale {
        return None;
    }
    frames.iter_mut().for_each(forget_overflow);
    let advice = "Shorten the text, enlarge the box, or lower the gap or the layers' sizes";
    let message = format!(
        "the stack does not fit: its layers are {needed:.0} px {way} together, and its box is {room:.0}. {advice}"
    );
    Some(Warning::new(WarningKind::Overflow, message))
}

/// Pictures and shapes stay sharp on whole pixels, unless that would take a baseline in them off its line.
pub(super) fn shift(frame: &mut Frame<'_>, by: Vec2, keeps_baseline: bool) {
    frame.offset += match is_text(frame, &|_| true) {
        true => by,
        false if keeps_baseline && frame.first_baseline().is_some() => {
            Vec2::new(denoised(by).x.round(), by.y)
        }
        false => denoised(by).round(),
    };
}

impl StackNode {
    /// Where the first of `count` things starts, and the gap between them. With `gap`, they leave `spare` room, of
    /// which `share` goes before them unless the gap is automatic.
    pub(super) fn spaced(&self, gap: f64, spare: f64, count: usize, share: f64) -> (f64, f64) {
        match self.gap {
            Gap::Auto if count > 1 && spare > 0.0 => (0.0, gap + spare / (count - 1) as f64),
            _ => (spare * share, gap),
        }
    }
}
