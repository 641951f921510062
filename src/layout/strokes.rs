//! Measures the room that a layer's outer strokes take in a stack, so that gaps lie between strokes.

use super::frame::{Frame, FrameContent};
use super::layer::{Container, Layout};
use super::mitres::ink_with_tips;
use crate::effect::EffectSpecs;
use crate::error::Result;
use crate::geometry::{Rect, enclosing};
use crate::mask::{Offset, Outline};
use crate::tree::Node;

impl Layout<'_> {
    /// Lays out one layer of a stack, and notes in its frame how far its strokes reach.
    pub(super) fn stacked_frame<'a>(&self, node: &'a Node, container: &Container) -> Result<Frame<'a>> {
        let mut frame = self.frame(node, container)?;
        let stroked = self.stroke_bounds(&frame).map_err(|error| node.path.blame(error))?;
        if let (Some(extent), Some(stroked)) = (frame.extent(), stroked) {
            frame.strokes = stroked.union(extent) - extent;
        }
        Ok(frame)
    }

    /// Returns a rectangle in the parent's coordinates that holds the outer strokes of a layer and of the layers
    /// within it, or `None` if there are none.
    fn stroke_bounds(&self, frame: &Frame<'_>) -> Result<Option<Rect>> {
        let effects = match &frame.content {
            FrameContent::Text(text, _) => text.effects_in_use(&frame.node.effects),
            _ => vec![frame.node.effects.clone()],
        };
        let strokes: Vec<_> = effects.iter().flat_map(|list| list.strokes(frame.em())).collect();
        let width = EffectSpecs::outset(&effects, frame.em()).stroke;
        // Strokes are drawn after the layer's geometry, and so keep their width. An outline is changed before it.
        let reach = frame.node.outline.reach_at(frame.em());
        let stroked = |content: Rect| frame.map().bounds(content.inflate(reach, reach)).inflate(width, width);
        match &frame.content {
            _ if frame.node.clip => Ok(None),
            FrameContent::Group(layers, _) => {
                let mut within = Vec::new();
                for layer in layers {
                    within.extend(self.stroke_bounds(layer)?);
                }
                within.extend(frame.content_rect().filter(|_| !strokes.is_empty()));
                Ok(enclosing(within).map(stroked))
            }
            FrameContent::Adjustment => Ok(None),
            _ if strokes.is_empty() && reach == 0.0 => Ok(None),
            FrameContent::Text(_, layout) => {
                let Some(ink) = layout.ink() else { return Ok(None) };
                let tips = ink_with_tips(layout, &effects, self.scale, self.budget)?;
                Ok(Some(tips.map_or(stroked(ink), |tips| stroked(ink).union(frame.map().bounds(tips)))))
            }
            FrameContent::Path(path, _) if strokes.iter().any(|stroke| stroke.has_mitres()) => {
                let outline = Outline::flatten_within(path, self.limits)?.united_within(self.budget)?;
                let tips_of = |stroke: &Offset| Some(frame.map().bounds(stroke.tips(&outline)?));
                Ok(enclosing(strokes.iter().filter_map(tips_of).chain([stroked(frame.rect)])))
            }
            FrameContent::Path(..) | FrameContent::Picture(_) => Ok(Some(stroked(frame.rect))),
        }
    }
}
