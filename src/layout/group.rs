//! Laying out a group: its layers, and the plate that hugs them.

use super::frame::{Frame, FrameContent, Plate};
use super::layer::{Container, Layout};
use super::stacked::{SLACK, is_flexible};
use crate::error::{Result, Under};
use crate::geometry::{Rect, Size, Vec2, denoised, enclosing};
use crate::keys::{Em, Resolve};
use crate::tree::{GroupNode, Node, Place, PlateNode};
use crate::warning::Warning;

impl Layout<'_> {
    pub(super) fn group<'a>(
        &self,
        node: &'a Node,
        group: &'a GroupNode,
        container: &Container,
    ) -> Result<Frame<'a>> {
        let outer =
            if node.place == Place::Inherited { *container } else { Container::of(node.place.own_box()) };
        let inner = group.plate.as_ref().map_or(outer, |plate| {
            let inset = |area: Rect| self.within_padding(area, plate);
            Container { text_box: outer.text_box.map(inset), whole: outer.whole.map(inset), ..outer }
        });
        let (mut layers, mut overfull) = self.layers(group, &inner)?;
        // Text is fitted by its ink, and the plate hugs its advances, which may be wider.
        if let Some(area) = inner.text_box.filter(|_| group.plate.is_some() && overfull.is_none()) {
            let fitted = layers.iter().filter(|frame| is_flexible(frame.node)).filter_map(Frame::placed_rect);
            let beyond = enclosing(fitted).map_or(0.0, |rect| (area.x0 - rect.x0).max(rect.x1 - area.x1));
            if beyond > SLACK * self.scale / 2.0 && beyond < area.width() / 8.0 {
                (layers, overfull) =
                    self.layers(group, &Container { text_box: Some(area.inflate(-beyond, 0.0)), ..inner })?;
            }
        }
        let (plate_rect, plate) = self.plate(group.plate.as_ref(), &layers)?.unzip();
        let rect = plate_rect
            .or_else(|| enclosing(layers.iter().filter_map(Frame::extent)))
            .unwrap_or(Rect::from_origin_size(inner.centre(), Size::ZERO));
        let offset = match node.place {
            Place::At(..) => container.offset(node.place, rect, rect),
            _ if group.stack.is_some() && inner.text_box.is_none() => {
                denoised(container.offset(node.place, rect, rect)).round()
            }
            _ => Vec2::ZERO,
        };
        let frame = Frame::new(node, FrameContent::Group(layers, plate), rect, offset);
        Ok(Frame { warnings: Vec::from_iter(overfull), ..frame })
    }

    /// With the warning that a stack is overfull.
    fn layers<'a>(
        &self,
        group: &'a GroupNode,
        container: &Container,
    ) -> Result<(Vec<Frame<'a>>, Option<Warning>)> {
        match &group.stack {
            Some(stack) => self.stack(stack, &group.layers, container.text_box),
            None => Ok((
                group.layers.iter().map(|layer| self.frame(layer, container)).collect::<Result<_>>()?,
                None,
            )),
        }
    }

    /// The most room that layers can take for their plate to stay in `area`.
    fn within_padding(&self, area: Rect, PlateNode { padding: [across, down], .. }: &PlateNode) -> Rect {
        let height = ((area.height() - 2.0 * down.pixels) / (1.0 + 2.0 * down.ems)).max(0.0);
        let least = area.size().min(Size::new(self.scale, self.scale));
        Rect::from_center_size(
            area.center(),
            Size::new(area.width() - 2.0 * across.at(height), height).max(least),
        )
    }

    /// There is none round nothing.
    fn plate<'a>(
        &self,
        keys: Option<&'a PlateNode>,
        layers: &[Frame<'_>],
    ) -> Result<Option<(Rect, Plate<'a>)>> {
        let Some(keys) = keys else { return Ok(None) };
        let Some(hugged) = enclosing(layers.iter().filter_map(Frame::placed_rect)) else { return Ok(None) };
        let padding = keys.padding.resolve(Em::new(hugged.height(), self.limits)).under("padding")?;
        let rect = hugged.inflate(padding.x, padding.y);
        let radius = keys.radius.resolve(Em::new(rect.height(), self.limits)).under("radius")?;
        Ok(Some((rect, Plate { radius, paint: keys.paint.as_ref() })))
    }
}
