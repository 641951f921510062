//! The rules that stacks in one line share with stacks that wrap.

use super::frame::{Frame, FrameContent};
use crate::geometry::{Vec2, denoised};
use crate::scene::Gap;
use crate::text::Sizing;
use crate::tree::{Content, Node, Place, ShapeNode, StackNode};
use crate::warning::{Warning, WarningKind};

/// Overflow of less than this many pixels, before `scale`, is not worth a word.
pub(super) const SLACK: f64 = 1.0;

/// A group's layers in their places.
pub(super) struct Arranged<'a> {
    pub frames: Vec<Frame<'a>>,
    /// A stack whose layers do not fit its box has this warning.
    pub overflow: Option<Warning>,
}

/// Returns whether a layer's size follows the box that it is given. Such layers share the room that the others leave.
pub(super) fn is_flexible(node: &Node) -> bool {
    node.place == Place::Inherited
        && match &node.content {
            Content::Text(text) => {
                matches!(text.sizing, Sizing::Fit { .. })
                    && text.pieces.iter().any(|piece| !piece.text.trim().is_empty())
            }
            Content::StoredText { .. } | Content::Adjustment => false,
            Content::Picture(picture) => picture.fills_box,
            Content::Shape(shape, ..) => !matches!(shape, ShapeNode::Path { .. }),
            Content::Group(group) => group.layers.iter().any(is_flexible),
        }
}

/// Returns whether a layer is text with a `max_size`, or a plain group of nothing else.
pub(super) fn has_max_size(node: &Node) -> bool {
    match &node.content {
        Content::Text(text) => text.has_max_size,
        Content::Group(group) => group.stack.is_none() && group.layers.iter().all(has_max_size),
        _ => false,
    }
}

/// Returns whether a layer is text whose place passes the test, or a plain group of nothing else.
pub(super) fn is_text(frame: &Frame<'_>, placed: &impl Fn(Place) -> bool) -> bool {
    placed(frame.node.place)
        && match (&frame.content, &frame.node.content) {
            (FrameContent::Group(frames, None), Content::Group(group)) => {
                group.stack.is_none() && frames.iter().all(|frame| is_text(frame, placed))
            }
            (content, _) => matches!(content, FrameContent::Text(..)),
        }
}

/// Drops the warnings of layers that overflow only because the stack has squeezed them.
fn forget_overflow(frame: &mut Frame<'_>) {
    if frame.node.place == Place::Inherited {
        frame.warnings.retain(|warning| warning.kind() != WarningKind::Overflow);
        if let FrameContent::Group(frames, _) = &mut frame.content {
            frames.iter_mut().for_each(forget_overflow);
        }
    }
}

/// Warns if the layers need more pixels than the stack has room for, and then drops the layers' own warnings of
/// overflow. `adjective` names the axis, and is "tall" or "wide".
pub(super) fn check_overflow(
    frames: &mut [Frame<'_>],
    [needed, room]: [f64; 2],
    adjective: &str,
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
        "the stack does not fit: its layers are {needed:.0} px {adjective} together, and its box is {room:.0}. {advice}"
    );
    Some(Warning::new(WarningKind::Overflow, message))
}

/// Moves a layer to its place in a stack. Text moves exactly. Other layers move by whole pixels so that they stay
/// sharp, unless that would take the baseline of text within them off the row's.
pub(super) fn shift(frame: &mut Frame<'_>, by: Vec2, keeps_baseline: bool) {
    // A half is rounded up on both sides of zero, so that the stack looks the same wherever it lies.
    let rounded = (denoised(by) + Vec2::new(0.5, 0.5)).floor();
    frame.offset += if is_text(frame, &|_| true) {
        by
    } else if keeps_baseline && frame.first_baseline().is_some() {
        Vec2::new(rounded.x, by.y)
    } else {
        rounded
    };
}

impl StackNode {
    /// Returns where the first of `count` layers or rows starts, and the gap between them. With `gap` between them
    /// they leave `spare` pixels. An automatic gap takes those up, and otherwise the `share` of them goes in front.
    pub(super) fn spaced(&self, gap: f64, spare: f64, count: usize, share: f64) -> (f64, f64) {
        match self.gap {
            Gap::Auto if count > 1 && spare > 0.0 => (0.0, gap + spare / (count - 1) as f64),
            _ => (spare * share, gap),
        }
    }
}
