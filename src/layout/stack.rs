//! Setting a group's layers one after another.

use super::layer::{Layout, Surroundings};
use super::placed::Placed;
use crate::error::{Error, Result, Step};
use crate::geometry::{Rect, Size, Vec2};
use crate::keys::Value;
use crate::scene::{GroupKeys, Stack};

/// Text that is fitted shares what room the other layers leave.
fn is_flexible(layer: &Value) -> bool {
    let fits = layer
        .get("size")
        .is_none_or(|size| size.text().is_some_and(|size| size.trim().eq_ignore_ascii_case("fit")));
    let has_text =
        layer.get("text").is_some_and(|text| text.text().is_none_or(|text| !text.trim().is_empty()));
    layer.get("box").is_none()
        && ((has_text && fits)
            || layer.get("stack").is_some()
                && layer
                    .get("layers")
                    .and_then(|l| l.items().ok())
                    .is_some_and(|l| l.iter().any(is_flexible)))
}

impl Layout<'_> {
    /// A layer's own box gives it only a size here.
    pub(crate) fn stack(
        &self,
        steps: &[Step],
        children: &[Value],
        keys: &GroupKeys,
        area: Option<Rect>,
    ) -> Result<Vec<Placed>> {
        let vertical = keys.stack == Some(Stack::Vertical);
        // Everything below is written for a vertical stack, and this turns it.
        let turned = |v: Vec2| if vertical { v } else { Vec2::new(v.y, v.x) };
        let room = area.map(|area| turned(area.size().to_vec2()));
        let length_of = |placed: &Placed| {
            placed.extent().map_or(0.0, |extent| turned(extent.size().to_vec2()).y + keys.gap)
        };

        let mut order: Vec<_> = children.iter().enumerate().collect();
        // Text with a `max_size` goes before text without, since it may leave some of its share.
        order.sort_by_key(|(_, child)| (is_flexible(child), child.get("max_size").is_none()));
        let (mut placed, mut used) = (Vec::new(), 0.0);
        let mut sharing = children.iter().filter(|child| is_flexible(child)).count() as f64;
        for (index, child) in order {
            if child.get("at").is_some() {
                return Err(Error::invalid("a stack places its layers itself; leave out \"at\"")
                    .under("at")
                    .under(index)
                    .under("layers"));
            }
            let share = room.map(|room| match is_flexible(child) {
                true => Vec2::new(room.x, (room.y - used - keys.gap * (sharing - 1.0)) / sharing),
                false => Vec2::new(room.x, room.y - used),
            });
            let slot = share.map(|share| turned(share).to_size().max(Size::new(1.0, 1.0)).to_rect());
            let layer = self.layer(
                steps,
                index,
                child,
                &Surroundings { align: keys.align, ..Surroundings::of(slot) },
            )?;
            sharing -= f64::from(u8::from(is_flexible(child)));
            used += length_of(&layer);
            placed.push((index, layer));
        }
        placed.sort_by_key(|(index, _)| *index);

        let extents = placed.iter().filter_map(|(_, layer)| layer.extent());
        let breadth = extents.map(|extent| turned(extent.size().to_vec2()).x).fold(0.0, f64::max);
        let room = room.unwrap_or(Vec2::new(breadth, used - keys.gap));
        let shares = turned(Vec2::new(keys.align.share(false), keys.valign.share()));
        let corner = area.map_or(Vec2::ZERO, |area| area.origin().to_vec2());
        let mut along = (room.y - (used - keys.gap)) * shares.y;
        for (index, layer) in &mut placed {
            let Some(extent) = layer.extent() else { continue };
            let (start, size) = (turned(extent.origin().to_vec2()), turned(extent.size().to_vec2()));
            // Text has aligned itself across the stack's box already.
            let aligned = vertical
                && area.is_some()
                && layer.lettering().is_some()
                && children[*index].get("box").is_none();
            let across = if aligned { 0.0 } else { (room.x - size.x) * shares.x - start.x };
            let shift = corner + turned(Vec2::new(across, along - start.y));
            layer.offset += if layer.lettering().is_some() { shift } else { shift.round() };
            along += size.y + keys.gap;
        }
        Ok(placed.into_iter().map(|(_, layer)| layer).collect())
    }
}
