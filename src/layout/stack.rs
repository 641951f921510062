//! Setting a group's layers one after another.

use super::frame::{Frame, FrameContent};
use super::layer::{Container, Layout};
use crate::error::{Result, Under};
use crate::geometry::{Rect, Size, Vec2};
use crate::keys::{Em, Resolve};
use crate::scene::Stack;
use crate::text::Sizing;
use crate::tree::{Content, Node, Place, StackNode};

/// Text that is fitted shares what room the other layers leave.
fn is_flexible(node: &Node) -> bool {
    node.place == Place::Inherited
        && match &node.content {
            Content::Text(text) => {
                matches!(text.sizing, Sizing::Fit { .. })
                    && text.pieces.iter().any(|piece| !piece.text.trim().is_empty())
            }
            Content::Group(group) => group.stack.is_some() && group.layers.iter().any(is_flexible),
            _ => false,
        }
}

fn has_max_size(node: &Node) -> bool {
    matches!(&node.content, Content::Text(text) if text.keys.max_size.is_some())
}

impl Layout<'_> {
    /// A layer's own box gives it only a size here.
    pub(super) fn stack<'a>(
        &self,
        keys: &StackNode,
        children: &'a [Node],
        area: Option<Rect>,
    ) -> Result<Vec<Frame<'a>>> {
        let vertical = keys.direction == Stack::Vertical;
        let gap = keys.gap.resolve(Em::new(area.map(|area| area.height()), self.limits)).under("gap")?;
        // Everything below is written for a vertical stack, and this turns it.
        let turned = |v: Vec2| if vertical { v } else { Vec2::new(v.y, v.x) };
        let room = area.map(|area| turned(area.size().to_vec2()));
        let length_of = |placed: &Frame<'_>| {
            placed.extent().map_or(0.0, |extent| turned(extent.size().to_vec2()).y + gap)
        };

        let mut order: Vec<_> = children.iter().enumerate().collect();
        // Text with a `max_size` goes before text without, since it may leave some of its share.
        order.sort_by_key(|(_, child)| (is_flexible(child), !has_max_size(child)));
        let (mut placed, mut used) = (Vec::new(), 0.0);
        let mut sharing = children.iter().filter(|child| is_flexible(child)).count() as f64;
        for (index, child) in order {
            let share = room.map(|room| match is_flexible(child) {
                true => Vec2::new(room.x, (room.y - used - gap * (sharing - 1.0)) / sharing),
                false => Vec2::new(room.x, room.y - used),
            });
            let slot = share.map(|share| turned(share).to_size().max(Size::new(1.0, 1.0)).to_rect());
            let layer = self.frame(child, &Container { align: keys.align, ..Container::of(slot) })?;
            sharing -= f64::from(u8::from(is_flexible(child)));
            used += length_of(&layer);
            placed.push((index, layer));
        }
        placed.sort_by_key(|(index, _)| *index);

        let extents = placed.iter().filter_map(|(_, layer)| layer.extent());
        let breadth = extents.map(|extent| turned(extent.size().to_vec2()).x).fold(0.0, f64::max);
        let room = room.unwrap_or(Vec2::new(breadth, used - gap));
        let shares = turned(Vec2::new(keys.align.share(false), keys.valign.share()));
        let corner = area.map_or(Vec2::ZERO, |area| area.origin().to_vec2());
        let mut along = (room.y - (used - gap)) * shares.y;
        for (index, layer) in &mut placed {
            let Some(extent) = layer.extent() else { continue };
            let (start, size) = (turned(extent.origin().to_vec2()), turned(extent.size().to_vec2()));
            // Text has aligned itself across the stack's box already.
            let aligned = vertical
                && area.is_some()
                && matches!(layer.content, FrameContent::Text(..))
                && children[*index].place == Place::Inherited;
            let across = if aligned { 0.0 } else { (room.x - size.x) * shares.x - start.x };
            let shift = corner + turned(Vec2::new(across, along - start.y));
            layer.offset +=
                if matches!(layer.content, FrameContent::Text(..)) { shift } else { shift.round() };
            along += size.y + gap;
        }
        Ok(placed.into_iter().map(|(_, layer)| layer).collect())
    }
}
