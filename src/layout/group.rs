//! Lays out a group's layers, and the plate that hugs them.

use super::frame::{Frame, FrameContent, Plate};
use super::layer::{Container, Layout};
use super::shaped_plate::shaped_plate;
use super::stacked::{Arranged, SLACK, is_flexible};
use crate::budget::rates;
use crate::error::{Result, Under};
use crate::geometry::{Rect, Size, Vec2, denoised, enclosing};
use crate::keys::{Em, Resolve};
use crate::marks::PlateShape;
use crate::tree::{GroupNode, Node, Place, PlateNode};

/// Text whose advances leave their box by more than this share of its width overflows, and is not fitted again.
const MAX_OVERHANG_SHARE: f64 = 1.0 / 8.0;

impl Layout<'_> {
    pub(super) fn group<'a>(
        &self,
        node: &'a Node,
        group: &'a GroupNode,
        container: &Container,
    ) -> Result<Frame<'a>> {
        let outer = if node.place == Place::Inherited || container.clearing.is_some() {
            Container { clearing: None, ..*container }
        } else {
            Container::of(node.place.own_box())
        };
        let is_moved = matches!(node.place, Place::At(..)) || group.stack.is_some() || node.geometry.moves();
        let obstacles = if is_moved { &self.obstacles.for_moved_group() } else { self.obstacles };
        let inner = group.plate.as_ref().map_or(outer, |plate| {
            let inset = |area: Rect| self.within_padding(area, plate);
            Container { text_box: outer.text_box.map(inset), whole: outer.whole.map(inset), ..outer }
        });
        let within = Layout { obstacles, ..*self };
        let mut arranged = within.layers_within_plate(group, &inner)?;
        if let Some(area) = outer.text_box
            && group.plate.as_ref().is_some_and(|plate| plate.form.shape != PlateShape::Rect)
        {
            arranged = within.with_room_for_shape(group, area, inner, arranged)?;
        }
        let Arranged { frames: layers, overflow } = arranged;
        let (plate_rect, plate) = self.plate(group.plate.as_ref(), &layers)?.unzip();
        let rect = plate_rect
            .or_else(|| enclosing(layers.iter().filter_map(Frame::extent)))
            // Adjustments take no room, but geometry needs a frame to turn about.
            .or_else(|| enclosing(layers.iter().filter(|_| node.geometry.deforms()).map(|layer| layer.rect)))
            .unwrap_or(Rect::from_origin_size(inner.centre(), Size::ZERO));
        let offset = match node.place {
            Place::At(..) => container.offset(node.place, rect, rect),
            // A stack with no box is centred, on whole pixels so that its pictures stay sharp.
            _ if group.stack.is_some() && inner.text_box.is_none() => {
                denoised(container.offset(node.place, rect, rect)).round()
            }
            _ => Vec2::ZERO,
        };
        let frame = Frame::new(node, FrameContent::Group(layers, plate), rect, offset);
        Ok(Frame { warnings: Vec::from_iter(overflow), ..frame })
    }

    /// Text is fitted by its ink, but a plate hugs the text's advances, which may be wider. If the plate would then
    /// leave the group's box, the layers are laid out again in a narrower container.
    fn layers_within_plate<'a>(&self, group: &'a GroupNode, container: &Container) -> Result<Arranged<'a>> {
        let arranged = self.layers(group, container)?;
        let Some(area) = container.text_box else { return Ok(arranged) };
        if group.plate.is_none() || arranged.overflow.is_some() {
            return Ok(arranged);
        }
        let fitted = arranged.frames.iter().filter(|frame| is_flexible(frame.node));
        let hugged = enclosing(fitted.filter_map(Frame::placed_rect));
        let overhang = hugged.map_or(0.0, |rect| (area.x0 - rect.x0).max(rect.x1 - area.x1));
        if overhang > SLACK * self.scale / 2.0 && overhang < area.width() * MAX_OVERHANG_SHARE {
            return self
                .layers(group, &Container { text_box: Some(area.inflate(-overhang, 0.0)), ..*container });
        }
        Ok(arranged)
    }

    pub(super) fn layers<'a>(&self, group: &'a GroupNode, container: &Container) -> Result<Arranged<'a>> {
        if let Some(stack) = &group.stack {
            return self.stack(stack, &group.layers, container.text_box);
        }
        Ok(Arranged { frames: self.frames(&group.layers, container)?, overflow: None })
    }

    /// Returns the most room that layers can take if their plate is to stay in `area`.
    fn within_padding(&self, area: Rect, plate: &PlateNode) -> Rect {
        let [across, down] = plate.padding;
        // An em of padding is the layers' height, so this solves height + 2 × (pixels + ems × height) = area's height.
        let height = ((area.height() - 2.0 * down.pixels) / (1.0 + 2.0 * down.ems)).max(0.0);
        let width = area.width() - 2.0 * across.at(height);
        let min_size = area.size().min(Size::new(self.scale, self.scale));
        Rect::from_center_size(area.center(), Size::new(width, height).max(min_size))
    }

    /// Returns the plate round the layers, and its rectangle. Layers that take no room get no plate.
    pub(super) fn plate<'a>(
        &self,
        keys: Option<&'a PlateNode>,
        layers: &[Frame<'_>],
    ) -> Result<Option<(Rect, Plate<'a>)>> {
        let Some(keys) = keys else { return Ok(None) };
        let Some(hugged) = enclosing(layers.iter().filter_map(Frame::placed_rect)) else { return Ok(None) };
        let padding = keys.padding.resolve(Em::new(hugged.height(), self.limits)).under("padding")?;
        let rect = hugged.inflate(padding.x, padding.y);
        let radius = keys.radius.resolve(Em::new(rect.height(), self.limits)).under("radius")?;
        let is_shaped = keys.form.shape != PlateShape::Rect;
        let (frame, shaped) = is_shaped.then(|| shaped_plate(keys, layers, rect, padding)).unzip();
        if is_shaped {
            self.budget.meter(rates::SHAPED_PLATE * layers.len(), "laying out this scene")?;
        }
        let plate = Plate { radius, paint: keys.paint.as_ref(), form: &keys.form, shaped, padding };
        Ok(Some((frame.unwrap_or(rect), plate)))
    }
}
